"""With --players, the page can be shown to the players. secret_places.py lists every way to mark a secret."""

import json
from io import BytesIO
from urllib.parse import quote
from zipfile import ZipFile

from pdfs import texts
from private_places import planted
from rulepress.disk.manifest import digest
from secret_places import SECRET_PLACES
from unpacking import found_in


def test_no_secret_reaches_any_response_or_download(serve, write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    plot = planted(write, 1, SECRET_PLACES, ["handout"])
    write(f"lore/{plot.secret()}.md", f"---\ndraft: true\n---\n{plot.secret()}")
    server = serve(str(tmp_path), "--players", files={})
    states = []
    server.until(lambda state: states.append(state) or not state["busy"])
    # A save is answered by another process, first with a proof.
    write("page.md", (tmp_path / "page.md").read_text() + f"\n\n{plot.shown()} [{plot.secret()}]{{.secret}}\n")
    state = server.until(lambda state: states.append(state) or (state["edits"] and not state["busy"]))

    web = ZipFile(BytesIO(server.ask("/_rulepress/web.zip")[1]))
    downloads = {each["file"] for document in state["documents"] for each in document["downloads"]}
    assert "handout.pdf" in downloads <= set(web.namelist())
    assert all(server.ask(quote(f"/{name}")) == (200, web.read(name)) for name in web.namelist())
    answers = {name: web.read(name) for name in web.namelist()}
    answers["news"] = json.dumps([states, server.setup, web.namelist()]).encode()
    assert [(name, plot.secrets[word]) for name, data in answers.items() for word in found_in(data, plot.secrets)] == []
    assert [server.ask(f"/{word}.pdf")[0] for word in plot.secrets] == [404] * len(plot.secrets)
    assert "may quote a secret" in state["problems"][0]["cause"] and "has no value" in server.said

    # The pictures are of the PDFs that have been searched, and those hold all that isn't secret.
    pdfs = {name: web.read(f"{name}.pdf") for name in state["pages"]}
    assert all(digest(pdfs[name])[:16] in page for name, pages in state["pages"].items() for page in pages)
    printed = "".join(page for pdf in pdfs.values() for page in texts(pdf)).lower()
    assert [place for word, place in plot.printed.items() if word not in printed] == []
