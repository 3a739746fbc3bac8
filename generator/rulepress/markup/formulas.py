"""Sets a formula of TeX as a line of text, if it has only signs, words, powers, indices and fractions."""

import re
from collections.abc import Iterator
from html import escape


def _named(names: str, signs: str) -> dict[str, str]:
    return dict(zip(names.split(), signs, strict=True))


_OPERATORS = {
    **_named("times div pm cdot approx neq ne le leq ge geq ast sim", "×÷±·≈≠≠≤≤≥≥*~"),
    **_named("to rightarrow leftarrow Rightarrow implies lt gt", "→→←⇒⇒<>"),
}
_SIGNS = {
    **_named("infty emptyset lfloor rfloor lceil rceil dots ldots cdots circ degree", "∞∅⌊⌋⌈⌉………°°"),
    **_named("alpha beta gamma delta Delta theta lambda mu pi sigma Sigma phi omega Omega", "αβγδΔθλμπσΣφωΩ"),
    **_named("quad qquad , ; : % $ & # _ { }", "\u2003\u2003   %$&#_{}"),
    **{name: name for name in ("min", "max", "log", "ln")},
    **dict.fromkeys(("left", "right", "big", "Big", "displaystyle", "!"), ""),
    " ": " ",
}
_WORDS = {
    **dict.fromkeys(("text", "textrm", "mathrm", "operatorname", "mbox", "textit", "mathit"), "{}"),
    **dict.fromkeys(("textbf", "mathbf"), "<strong>{}</strong>"),
}
_TOKEN = re.compile(r"\\(?:[A-Za-z]++|.)|.", re.DOTALL)
_ONE_TERM = re.compile(r"[\w.]++|\([^()]*+\)")


class _Unknown(Exception):
    """The formula needs real typesetting."""


def formula_as_html(source: str) -> str:
    """Empty if it has more than that."""
    try:
        return " ".join(filter(None, _group(iter(_TOKEN.findall(source + "}")), is_whole=True).split(" ")))
    except (_Unknown, StopIteration, RecursionError):
        return ""


def _group(tokens: Iterator[str], *, is_text: bool = False, is_whole: bool = False) -> str:
    pieces = []
    while (token := next(tokens)) != "}":
        pieces.append(escape(token) if is_text and token[0] not in "\\{" else _piece(token, tokens))
    if is_whole and next(tokens, None):
        raise _Unknown
    return "".join(pieces)


def _piece(token: str, tokens: Iterator[str]) -> str:
    name = token.removeprefix("\\")
    if token == "{":
        return _group(tokens)
    if token in "^_":
        tag = "sup" if token == "^" else "sub"
        inner = _argument(tokens)
        return inner if inner == "°" else f"<{tag}>{inner}</{tag}>"
    if token == "&":
        raise _Unknown
    if name == token:
        return {"-": "−", "\n": " ", "~": "\u00a0"}.get(token, escape(token))
    if name in _OPERATORS or name in _SIGNS:
        return escape(_OPERATORS.get(name) or _SIGNS[name])
    if name in _WORDS and _next(tokens) == "{":
        return _WORDS[name].format(_group(tokens, is_text=True))
    if name in ("frac", "dfrac", "tfrac"):
        above = _argument(tokens)
        below = _argument(tokens)
        # It may follow a whole number, as in 2½.
        if above.isdecimal() and below.isdecimal():
            return f"<sup>{above}</sup>/<sub>{below}</sub>"
        return f"({_bracketed(above)} / {_bracketed(below)})"
    if name == "sqrt":
        return f"√{_bracketed(_argument(tokens))}"
    raise _Unknown


def _next(tokens: Iterator[str]) -> str:
    return next(each for each in tokens if not each.isspace())


def _argument(tokens: Iterator[str]) -> str:
    token = _next(tokens)
    if token in "[}":
        raise _Unknown
    return _piece(token, tokens).strip()


def _bracketed(term: str) -> str:
    return term if _ONE_TERM.fullmatch(term) else f"({term})"
