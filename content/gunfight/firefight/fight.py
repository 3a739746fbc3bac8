"""A fight: the opening saves, then side after side, with every attack declared before any lands."""

from collections.abc import Iterable, Sequence
from copy import copy
from itertools import groupby, permutations

from rulepress import Dice, RulepressError

from .fighter import Fighter, Side
from .resolve import Attack, dive, land, save, second_dive
from .turn import Turn
from .weapons import is_on


class Fight:
    """Holds the fighters, and plays the orders given for each side in turn."""

    def __init__(self, dice: Dice, fighters: Iterable[Fighter]) -> None:
        self._dice = dice
        self.fighters: dict[str, Fighter] = {}
        self.side: Side = "players"
        self._deeds: list[tuple[str, str]] = []
        for fighter in map(copy, fighters):
            if self.fighters.setdefault(fighter.name, fighter) is not fighter:
                raise RulepressError(f"Two fighters are called {fighter.name}.", "Rename one.")
            fighter.is_stowed &= is_on(dice.settings, "basic-actions")
        for one, other in permutations(self.fighters.values(), 2):
            given = {one.ranges.get(other.name, ""), other.ranges.get(one.name, "")} - {""}
            if len(given) > (one.side != other.side):
                raise RulepressError(f"{one.name} and {other.name} can have one range, and only as opponents.")
            if one.side != other.side:
                one.stand(given.pop() if given else "near", other)

    @property
    def is_over(self) -> bool:
        """Whether one side is all down."""
        return len({each.side for each in self.fighters.values() if not each.health.is_down}) < 2

    def open(self) -> list[str]:
        """Roll each PC's DEX save. Those who fail miss the first turn, and so act after the enemy."""
        self._deeds = []
        for each in self.fighters.values():
            if each.side == "players":
                each.is_slow = not save(self._dice, self._tell, each, "the opening DEX", each.dex)
        return self._sentences()

    def play(self, orders: Sequence[str]) -> list[str]:
        """Play one side's turn, and say what happened. An order is "Name: choice, choice".

        The other side may answer with "Name: dive METRES", and the referee may say "Name: flanked".
        A turn that is refused changes nothing.
        """
        if self.is_over:
            raise RulepressError("The fight is over: one side is down.")
        self._deeds = []
        before = {name: copy(fighter) for name, fighter in self.fighters.items()}
        try:
            self._follow(orders)
        except RulepressError:
            self.fighters = before
            raise
        self.side = "enemies" if self.side == "players" else "players"
        return self._sentences()

    def _follow(self, orders: Sequence[str]) -> None:
        unable = self._start_turn()
        declared: dict[str, list[Attack]] = {}
        dives: dict[str, int] = {}
        for order in orders:
            name, _, choices = (part.strip() for part in order.partition(":"))
            fighter = self._fighter(name)
            if choices == "flanked":
                fighter.in_cover = False
                self._tell(fighter, "is flanked")
            elif fighter.side != self.side:
                if name in dives:
                    raise second_dive(fighter)
                dives[name] = self._metres(name, choices)
            elif name in unable:
                raise RulepressError(f"{name} {unable[name]}.")
            else:
                unable[name] = "has already acted this turn"
                for target, attack in self._take_turn(fighter, choices):
                    declared.setdefault(target, []).append(attack)
        self._resolve(declared, dives)

    def _tell(self, fighter: Fighter, deed: str) -> None:
        self._deeds.append((fighter.name, deed))
        self._dice.note(f"{fighter.name} {deed}.")

    def _sentences(self) -> list[str]:
        """One for each run of deeds by the same fighter."""
        sentences = []
        for name, run in groupby(self._deeds, lambda each: each[0]):
            *earlier, last = (deed for _, deed in run)
            joint = "" if not earlier else ", then " if " and " in earlier[-1].partition("(")[0] + last else " and "
            sentences.append(f"{name} {', '.join(earlier)}{joint}{last}.")
        return sentences

    def _fighter(self, name: str) -> Fighter:
        if name not in self.fighters:
            raise RulepressError(f"There is no fighter called {name}.")
        if self.fighters[name].health.is_down:
            raise RulepressError(f"{name} is down.")
        return self.fighters[name]

    def _metres(self, name: str, choices: str) -> int:
        action, _, metres = choices.partition(" ")
        if action != "dive" or not metres.isdecimal():
            cause = f"It is the {self.side}’ turn, so all {name} can do is Dive."
            raise RulepressError(cause, 'Write "dive 3" for 3 m.')
        return int(metres)

    def _start_turn(self) -> dict[str, str]:
        """Settle what falls due as a turn starts, and give those who lose it, with the reason."""
        lost = {}
        for each in self.fighters.values():
            if each.side != self.side or each.health.is_down:
                continue
            reasons = {
                "must wait for the enemy": each.is_slow,
                "is pinned this turn": each.is_pinned,
                "loses this turn for the Dive": each.has_dived,
            }
            if reason := next((reason for reason, holds in reasons.items() if holds), None):
                lost[each.name] = reason
                self._tell(each, reason)
            if each.emptying - each.empty:
                self._tell(each, "is out of ammunition")
            each.empty |= each.emptying
            each.emptying = frozenset()
            each.suppressing = None
            each.is_slow = each.is_pinned = each.has_dived = False
        return lost

    def _take_turn(self, fighter: Fighter, choices: str) -> list[tuple[str, Attack]]:
        turn = Turn(self._dice, self._tell, fighter, self.fighters)
        for choice in choices.split(","):
            if not fighter.health.is_down:
                turn.choose(choice)
        return turn.declared

    def _resolve(self, declared: dict[str, list[Attack]], dives: dict[str, int]) -> None:
        for name in {**declared, **dives}:
            target = self.fighters[name]
            if target.health.is_down:  # By Suppressive Fire, since a friend's Blast took them in.
                continue
            attacks = declared.get(name, [])
            got_down = name in dives and dive(self._dice, self._tell, target, dives[name], attacks)
            land(self._dice, self._tell, target, attacks, is_sheltered=target.in_cover or got_down)
            target.in_cover |= name in dives
