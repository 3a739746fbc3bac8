"""Finds the parts of an expression that are dice notation, which is rolled, traced and counted as one throw.

They are put back into text, which the trace must show anyway. The one parser of notation then holds each throw to its
limits, once its numbers are known.
"""

from __future__ import annotations

import re

from rulepress.expressions.tree import Arithmetic, Call, Constant, LikeDice, Node, Notation

_Pieces = list[str | Node]


def as_notation(node: Node) -> Notation | None:
    """An expression that throws dice as one piece of notation, if notation can say it."""
    if isinstance(node, Notation):
        return node
    pieces = _pieces(node)
    return None if pieces is None else Notation(tuple(pieces), at=node.at)


def trial_text(notation: Notation) -> str:
    """Notation with stand-ins for its unknown numbers, which is faulty only if it would be with any numbers."""
    if all(isinstance(piece, str) for piece in notation.pieces):
        return "".join(map(str, notation.pieces))
    text = "".join(piece if isinstance(piece, str) else "1" for piece in notation.pieces)
    # No dice are thrown, so none can roll for ever; and nothing is divided, so nothing is divided by 0.
    return re.sub(r"(?<![^-+*(,{])\d*d", "0d", text.replace("/", "*"), flags=re.IGNORECASE)


def _pieces(node: Node) -> _Pieces | None:
    if isinstance(node, Constant) and type(node.value) is int:
        return [str(node.value)]
    if not node.rolls:
        return [node]
    if isinstance(node, LikeDice):
        # Dice that say how many more to roll are thrown first, so they can't share a throw with those before them.
        if any(part.rolls for part in node.parts):
            return None
        return ["(", *node.pieces, ")"] if node.is_bracketed and node.is_counted else list(node.pieces)
    if isinstance(node, Arithmetic):
        return _between(node.operands, node.signs, is_product=node.signs[0] in "*/")
    if not isinstance(node, Call):
        return None
    if node.function in ("kh", "kl") and isinstance(kept := node.arguments[0], Constant):
        inside = _between(node.arguments[1:], "," * len(node.arguments))
        return inside and ["{", *inside, f"}}{node.function}{kept.value}"]
    if node.function in (("abs",) if len(node.arguments) == 1 else ("min", "max")):
        inside = _between(node.arguments, "," * len(node.arguments))
        return inside and [f"{node.function}(", *inside, ")"]
    return None


def _between(operands: tuple[Node, ...], signs: str | tuple[str, ...], *, is_product: bool = False) -> _Pieces | None:
    joined: _Pieces = []
    for sign, operand in zip(("", *signs), operands, strict=False):
        if (pieces := _pieces(operand)) is None:
            return None
        needs_brackets = isinstance(operand, Arithmetic) and operand.rolls and "," not in signs
        if needs_brackets and isinstance(operand, Arithmetic) and (is_product or operand.signs[0] in "+-"):
            pieces = ["(", *pieces, ")"]
        joined += [sign, *pieces]
    return joined
