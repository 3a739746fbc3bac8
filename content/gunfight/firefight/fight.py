"""A fight, side by side: players first, with every attack declared before any lands."""

from collections.abc import Iterable, Sequence
from copy import copy

from rulepress import Dice, RulepressError

from .fighter import Fighter, Side
from .resolve import Attack, dive, land, second_dive
from .turn import Turn
from .weapons import called, is_on


class Fight:
    def __init__(self, dice: Dice, fighters: Iterable[Fighter]) -> None:
        self._dice = dice
        self.fighters: dict[str, Fighter] = {}
        for fighter in map(copy, fighters):
            if self.fighters.setdefault(fighter.name, fighter) is not fighter:
                raise RulepressError(f"Two fighters are called {fighter.name}.", "Rename one.")
            fighter.is_stowed &= is_on(dice.settings, "basic-actions")
        self.side: Side = "players"
        self._story: list[str] = []

    @property
    def is_over(self) -> bool:
        return len({each.side for each in self.fighters.values() if not each.health.is_down}) < 2

    def play(self, orders: Sequence[str]) -> list[str]:
        """One side's turn, and its story. An order is "Name: choice, choice".

        The other side may answer with "Name: dive METRES", and the referee may say "Name: flanked".
        A turn that is refused changes nothing.
        """
        if self.is_over:
            raise RulepressError("The fight is over: one side is down.")
        self._story, before = [], {name: copy(fighter) for name, fighter in self.fighters.items()}
        try:
            self._follow(orders)
        except RulepressError:
            self.fighters = before
            raise
        self.side = "enemies" if self.side == "players" else "players"
        return self._story

    def _follow(self, orders: Sequence[str]) -> None:
        lost, acted = self._start_turn(), set[str]()
        declared: dict[str, list[Attack]] = {}
        dives: dict[str, int] = {}
        for order in orders:
            name, _, choices = (part.strip() for part in order.partition(":"))
            fighter = self._fighter(name)
            if choices == "flanked":
                fighter.in_cover = False
                self._tell(f"{name} is flanked, and has no cover.")
            elif fighter.side != self.side:
                if name in dives:
                    raise second_dive(fighter)
                dives[name] = self._metres(name, choices)
            elif name in lost or name in acted:
                raise RulepressError(f"{name} {lost.get(name, 'has already acted this turn')}.")
            else:
                acted.add(name)
                for target, attack in self._take_turn(fighter, choices):
                    declared.setdefault(target, []).append(attack)
        self._resolve(declared, dives)

    def _tell(self, text: str) -> None:
        self._story.append(text)
        self._dice.note(text)

    def _fighter(self, name: str) -> Fighter:
        if name not in self.fighters:
            raise RulepressError(f"There is no fighter called {name}.")
        if self.fighters[name].health.is_down:
            raise RulepressError(f"{name} is down.")
        return self.fighters[name]

    def _metres(self, name: str, choices: str) -> int:
        action, _, metres = choices.partition(" ")
        if action != "dive" or not metres.isdecimal():
            raise RulepressError(
                f"It is the {self.side}’ turn, so all {name} can do is Dive.", 'Write "dive 3" for 3 m.'
            )
        return int(metres)

    def _start_turn(self) -> dict[str, str]:
        """Settle what falls due as a turn starts, and give those who lose it, with the reason."""
        lost = {}
        for each in self.fighters.values():
            if each.side != self.side or each.health.is_down:
                continue
            for weapon in sorted(each.emptying - each.empty):
                self._tell(f"{each.name}’s {called(weapon)} is empty.")
            if each.is_pinned or each.has_dived:
                lost[each.name] = "is pinned, and loses this turn" if each.is_pinned else "loses this turn for the Dive"
                self._tell(f"{each.name} {lost[each.name]}.")
            each.empty |= each.emptying
            each.emptying, each.suppressing, each.is_pinned, each.has_dived = frozenset(), None, False, False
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
