"""Odds the slow way: the roller, given every run of faces in turn."""

from collections import Counter
from fractions import Fraction
from math import prod


def rolled_odds(game, what, **given):
    odds, waiting = Counter(), [()]
    while waiting:
        outcome, thrown = _roll(game, what, given, start := waiting.pop())
        odds[outcome] += Fraction(1, prod(sides for _, sides in thrown))
        places = [place for place, _ in thrown]
        for depth in range(len(start), len(thrown)):
            waiting += [(*places[:depth], other) for other in range(1, thrown[depth][1])]
    return dict(odds)


def _roll(game, what, given, start):
    """Dice show the faces at the places in `start`, and after that their first."""
    thrown = []

    def face(faces):
        place = start[len(thrown)] if len(thrown) < len(start) else 0
        thrown.append((place, len(faces)))
        return faces[place]

    return game.roll(what, dice=face, **given).outcome, thrown
