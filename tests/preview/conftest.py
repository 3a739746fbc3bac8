import json
import os
import re
import signal
import subprocess
import sys
import time
from http.client import HTTPConnection
from urllib.parse import urlencode

import pytest

# Under nohup the server would ignore the closing of its terminal.
signal.signal(signal.SIGHUP, signal.SIG_DFL)

PATIENCE = 60
FILLER = "".join(f"Paragraph {number} of the long chapter.\n\n" for number in range(1, 71))
PROJECT = {
    "game.toml": """format = 1
title = "Tiny"
[documents.sheet]
kind = "handout"
content = "sheet.md"
[documents.cards]
kind = "cards"
table = "cards.csv"
[documents.zine]
kind = "zine"
content = "zine.md"
contents-page = false
[style]
css = "style.css"
""",
    "sheet.md": "# One\n\nAlpha.\n\n# Two\n\nBeta.\n\n# Three\n\nGamma.\n",
    "cards.csv": "Name,Text\nAxe,Chops\nBow,Shoots\nCup,Holds\n",
    "zine.md": f"# Short\n\nSee [the end](#end).\n\n# Long\n\n{FILLER}# End\n\nOmega.\n",
    "style.css": "p { margin-left: 0 }\n",
    "rules.py": "# No rules yet.\n",
}


class Serving:
    """`rulepress serve` in a process of its own, as a browser and an editor meet it."""

    def __init__(self, folder, files, arguments):
        self.folder, self.files, self._log = folder / "project", files, folder / "log"
        self.temporary = folder / "tmp"
        self.folder.mkdir()
        self.temporary.mkdir()
        for name, text in files.items():
            self.write(name, text)
        with self._log.open("w") as log:
            command = [sys.executable, "-m", "rulepress", "serve", *arguments, "--port", "0", "--trust"]
            names = os.environ | {"TMPDIR": str(self.temporary)}
            self.process = subprocess.Popen(command, cwd=self.folder, stderr=log, start_new_session=True, env=names)
        while not (found := re.search(r"http://127\.0\.0\.1:(\d+)/", self.said)):
            assert self.process.poll() is None, self.said
            time.sleep(0.02)
        self.url, self.port = found[0], int(found[1])
        self.setup = json.loads(self.ask("/_rulepress/setup")[1])
        self.as_the_page = {"Origin": self.url[:-1], "X-Rulepress-Token": self.setup["token"]}

    @property
    def said(self):
        return self._log.read_text()

    def ask(self, path, method="GET", body=None, **headers):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        try:
            connection.request(method, path, body, headers)
            response = connection.getresponse()
            return response.status, response.read()
        finally:
            connection.close()

    def post(self, path, body=None, **query):
        """As the page does. Gives the reason for a refusal, or else None."""
        _, answer = self.ask(f"/_rulepress/{path}?{urlencode(query)}", "POST", body, **self.as_the_page)
        return json.loads(answer).get("refusal")

    def choose(self, **changes):
        return self.post("choices", json.dumps(changes))

    def until(self, holds):
        version, deadline = 0, time.monotonic() + PATIENCE
        while not holds(state := json.loads(self.ask(f"/_rulepress/state?after={version}")[1])):
            assert time.monotonic() < deadline, (state, self.said)
            version = state["version"]
        state["pages"] = {each["name"]: each["pages"] for each in state["documents"]}
        return state

    def settled(self):
        return self.until(lambda state: not state["busy"])

    def write(self, name, text):
        """As careful editors save: to another file, which is then renamed."""
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.with_suffix(".tmp").write_text(text)
        path.with_suffix(".tmp").replace(path)

    def edit(self, name, old, new):
        """The state as soon as the edit shows."""
        edits, text = self.until(bool)["edits"], (self.folder / name).read_text()
        assert old in text
        self.write(name, text.replace(old, new))
        return self.until(lambda state: state["edits"] > edits)

    def stop(self):
        self.process.send_signal(signal.SIGINT)
        return self.process.wait(PATIENCE)


@pytest.fixture(scope="module")
def serve(tmp_path_factory):
    servers = []

    def serve(*arguments, files=PROJECT, changed=None):
        servers.append(Serving(tmp_path_factory.mktemp("preview"), files | (changed or {}), arguments))
        return servers[-1]

    yield serve
    for server in servers:
        server.stop()


@pytest.fixture(scope="module")
def shared_server(serve):
    return serve()


@pytest.fixture
def server(shared_server):
    """One server for many tests, so each edits words of its own and mends what it breaks."""
    shared_server.settled()
    shared_server.post("viewing")
    return shared_server
