"""A fight, round by round: who fires, what it costs, and when treatment is due."""

from collections.abc import Sequence
from typing import Any, NamedTuple, get_args

from rulepress import Dice, RulepressError

from .injuries import INJURIES, STARTING_HEARTS, Effect, Location, Wound, hearts_after, take_wound


class Character(NamedTuple):
    name: str
    hearts: int = STARTING_HEARTS
    covered: tuple[str, ...] = ()
    injuries: tuple[int, ...] = ()
    hits: int = 0

    @property
    def worst_injury(self) -> int:
        return max(self.injuries, default=0)

    @property
    def treatment(self) -> str:
        return INJURIES[self.worst_injury].treatment if self.injuries else ""


class Shot(NamedTuple):
    shooter: str
    modifier: int = 0
    fires_back: bool = False
    # The referee's call on armour for this one hit, if not the usual.
    effect: Effect | None = None

    @property
    def rule(self) -> str:
        return "exchange" if self.fires_back else "shot-at"


class Report(NamedTuple):
    """What one shot did, and the PC after it."""

    shot: Shot
    # The outcome of `shot-at` or `exchange`.
    result: Any
    wound: Wound | None
    pc: Character


def play_round(dice: Dice, pc: Character, shots: Sequence[Shot]) -> tuple[Report, ...]:
    """One roll for each shooter."""
    if pc.injuries and INJURIES[pc.worst_injury].is_fatal:
        raise RulepressError(f"{pc.name} is {pc.treatment}, and can't fight on.")
    if not shots:
        raise RulepressError(f"Nobody is shooting at {pc.name}.", "A shot with no reply follows the host game's rules.")
    if sum(shot.fires_back for shot in shots) > 1:
        raise RulepressError(f"{pc.name} can fire back at only one shooter.")
    _check_names("location", pc.covered, get_args(Location))
    _check_names("armour effect", [shot.effect for shot in shots if shot.effect], get_args(Effect))
    reports: list[Report] = []
    for shot in shots:
        reports.append(_take_fire(dice, reports[-1].pc if reports else pc, shot))
    return tuple(reports)


def _check_names(kind: str, names: Sequence[str], known: Sequence[str]) -> None:
    for name in names:
        if name not in known:
            raise RulepressError(f"There is no {kind} '{name}'.", f"Choose from: {', '.join(known)}.")


def _take_fire(dice: Dice, pc: Character, shot: Shot) -> Report:
    result = dice.run(shot.rule, modifier=shot.modifier)
    if shot.fires_back:
        pc = pc._replace(hits=pc.hits + result.hit)
    if not result.injury:
        return Report(shot, result, None, pc._replace(hearts=hearts_after(pc.hearts, 0, result.stress)))
    wound = take_wound(dice, result.injury, pc.hearts, pc.covered, shot.effect)
    injuries = (*pc.injuries, wound.level) if wound.level else pc.injuries
    return Report(shot, result, wound, pc._replace(hearts=wound.hearts, injuries=injuries))
