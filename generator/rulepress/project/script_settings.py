"""The plain values in settings that are written as a script, such as Docusaurus's and VitePress's. Nothing is run."""

from __future__ import annotations

import re

SUFFIXES = (".js", ".mjs", ".ts", ".mts")
_TOKEN = re.compile(
    r"//[^\n]*+|/\*.*?(?:\*/|\Z)"
    r"""|(?P<quote>['"`])(?P<text>(?:\\.|(?!(?P=quote))[^\\\n])*+)(?P=quote)(?P<colon>\s*+:)?"""
    r"|(?P<key>\w++)(?P<is_key>\s*+:)?|(?P<sign>[][{},])",
    re.DOTALL,
)


def quoted_values(script: str) -> dict[str, list[str]]:
    """What is quoted under each key, at any depth, and under "" all that is quoted. Both are in the order typed."""
    values: dict[str, list[str]] = {"": []}
    # The key of each bracket that is open, and last the key that is being given its value.
    keys = [""]
    for token in _TOKEN.finditer(script):
        if token["is_key"] or token["colon"]:
            keys[-1] = token["key"] or token["text"]
        elif token["quote"]:
            for key in {"", keys[-1]}:
                values.setdefault(key, []).append(re.sub(r"\\(.)", r"\1", token["text"]))
        elif token["sign"] in ("[", "{"):
            keys.append(keys[-1] if token["sign"] == "[" else "")
        elif token["sign"] in ("]", "}") and len(keys) > 1:
            keys.pop()
    return values


def script_names(*stems: str) -> list[str]:
    return [stem + suffix for stem in stems for suffix in SUFFIXES]
