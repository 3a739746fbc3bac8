"""From saving a file to holding the new page's picture, over HTTP as the browser does it."""

from __future__ import annotations

import json
import re
import subprocess
from collections.abc import Callable, Iterator
from time import perf_counter, sleep
from typing import Any
from urllib.request import ProxyHandler, Request, build_opener

from kit import HANDOUTS, Kit
from timing import RULEPRESS, Figure, against_b, typical

SAVES = 5
PATIENCE = 120
# An author's pause between saves.
PAUSE = 1
# The work, its target as a share of B, the document on show, and the edit.
EDITS = (
    ("a card's template", 0.05, "weapon-cards", ("firefight/card-back.html",)),
    ("a card's row", 0.05, "weapon-cards", ("firefight/weapons.csv", re.compile("(?<=Shotgun),"))),
    ("a panel", 0.05, "screen-firefight", ("firefight/screen/cover.md",)),
    ("one handout", 0.05, "handout-firefight", HANDOUTS[:1]),
    ("the other handout", 0.05, "handout-playing-with-fire", HANDOUTS[1:]),
    ("a zine chapter", 0.15, "zine", ("firefight/zine/shooting.md",)),
)


class _Browser:
    def __init__(self, address: str) -> None:
        self._address, self._opener = address, build_opener(ProxyHandler({}))

    def get(self, path: str, method: str = "GET") -> bytes:
        with self._opener.open(Request(self._address + path, method=method)) as response:
            return response.read()

    def until(self, is_wanted: Callable[[dict[str, Any]], bool]) -> dict[str, Any]:
        version, deadline = 0, perf_counter() + PATIENCE
        while not is_wanted(state := json.loads(self.get(f"/_rulepress/state?after={version}"))):
            version = state["version"]
            if perf_counter() > deadline:
                raise RuntimeError(f"The preview didn't follow an edit: {state['problems']}")
        return state


def preview(kit: Kit) -> Iterator[Figure]:
    def save(number: int, document: str, name: str, *place: re.Pattern[str]) -> float:
        edits = browser.until(lambda state: not state["busy"])["edits"]
        browser.get(f"/_rulepress/viewing?document={document}&page=1", "POST")
        sleep(PAUSE)
        start = perf_counter()
        kit.edit(name, 10 + number, *place)
        state = browser.until(lambda state: state["edits"] > edits)
        (pages,) = (each["pages"] for each in state["documents"] if each["name"] == state["edited"]["document"])
        browser.get(pages[state["edited"]["page"] - 1])
        return perf_counter() - start

    b = kit.b
    with subprocess.Popen(
        [RULEPRESS, "serve", kit.project, "--port", "0"], stderr=subprocess.PIPE, text=True
    ) as server:
        try:
            browser = _Browser(
                next(found[0] for line in server.stderr if (found := re.search(r"http://[\d.:]+", line)))
            )
            for work, share, document, edit in EDITS:
                taken = typical(lambda number, where=(document, *edit): save(number, *where), SAVES)
                yield against_b(f"Preview of {work}", taken, b, share)
        finally:
            server.terminate()
