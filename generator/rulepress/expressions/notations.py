"""Finds the parts of an expression that are dice notation, which is rolled, traced and counted as one throw."""

from __future__ import annotations

import re

from rulepress.expressions.tree import Arithmetic, Call, Constant, Node, Notation

_Pieces = list[str | Node]


def is_pool(node: Node) -> bool:
    """Whether it is like dice with nothing added or counted, or a choice between such."""
    if isinstance(node, Call) and node.function == "if" and len(node.arguments) == 3:
        # One throw can't wait on dice that only one side of the choice would roll.
        return all(is_pool(branch) and not _waits_on_dice(branch) for branch in node.arguments[1:])
    return isinstance(node, Notation) and not any(
        "cs" in piece.lower() for piece in node.pieces if isinstance(piece, str)
    )


def is_one_die(node: Node) -> bool:
    """Whether a pool is sure to keep just one die."""
    if isinstance(node, Notation):
        text = "".join(piece if isinstance(piece, str) else "9" for piece in node.pieces)
        return bool(re.match("1?d", text, re.IGNORECASE) or re.search(r"k[hl]?1?(?![\dhl])", text, re.IGNORECASE))
    return all(map(is_one_die, node.parts[1:]))


def as_notation(node: Node) -> Notation | None:
    """An expression that throws dice as one piece of notation, if notation can say it."""
    if isinstance(node, Notation):
        return Notation(tuple(_of_dice(node)), at=node.at)
    pieces = _pieces(node)
    return None if pieces is None else Notation(tuple(pieces), at=node.at)


def trial_text(notation: Notation) -> str:
    """Notation with stand-ins for its unknown numbers, which is faulty only if it would be with any numbers."""
    if all(isinstance(piece, str) for piece in notation.pieces):
        return "".join(map(str, notation.pieces))
    text = "".join(piece if isinstance(piece, str) else "1" for piece in notation.pieces)
    # No dice are thrown, so none can roll for ever; and nothing is divided, so nothing is divided by 0.
    return re.sub(r"(?<![^-+*(,{])\d*d", "0d", text.replace("/", "*"), flags=re.IGNORECASE)


def _waits_on_dice(pool: Node) -> bool:
    return any(part.rolls for part in (pool.parts if isinstance(pool, Notation) else pool.parts[:1]))


def _pieces(node: Node) -> _Pieces | None:
    if isinstance(node, Constant) and type(node.value) is int:
        return [str(node.value)]
    if not node.rolls:
        return [node]
    if isinstance(node, Notation):
        # Dice that say how many more to roll are thrown first, so they can't share a throw with those before them.
        return None if any(part.rolls for part in node.parts) else _of_dice(node)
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


def _of_dice(node: Notation) -> _Pieces:
    """A minus sign would change what most of a die's numbers mean: -1d6 is not fewer dice."""
    pieces: _Pieces = []
    for piece in node.pieces:
        is_face = bool(pieces) and bool(re.search("[<>=≤≥]$|(ro|rr|cs|min)$", str(pieces[-1]), re.IGNORECASE))
        pieces.append(piece if isinstance(piece, str) or is_face else Call("not-negative", (piece,), at=piece.at))
    return pieces
