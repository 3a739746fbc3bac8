"""Dice notation: read it, roll it, or count every way it can fall."""

from rulepress.dice.counting import Distribution, distribution
from rulepress.dice.expression import Expression
from rulepress.dice.notation import parse
from rulepress.dice.rolling import roll
from rulepress.dice.spelling import looks_like_notation

__all__ = ["Distribution", "Expression", "distribution", "looks_like_notation", "parse", "roll"]
