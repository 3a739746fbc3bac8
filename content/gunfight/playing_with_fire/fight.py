"""A fight, round by round: who fires, what it costs, and when treatment is due."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, get_args

from rulepress import Dice, RulepressError

from .injuries import INJURIES, STARTING_HEARTS, Effect, Location, Wound, hearts_after, take_wound


class Character(NamedTuple):
    """A PC, with the hit levels that they have dealt."""

    name: str
    hearts: int = STARTING_HEARTS
    covered: tuple[str, ...] = ()
    injuries: tuple[int, ...] = ()
    hits: int = 0

    @property
    def treatment(self) -> str:
        """What the worst injury calls for."""
        return INJURIES[max(self.injuries)].treatment if self.injuries else ""


class Shot(NamedTuple):
    """One roll between the PC and an enemy. Its `rule` says who fires: the enemy, both, or the PC."""

    enemy: str
    modifier: int = 0
    rule: Literal["shot-at", "exchange", "fire"] = "shot-at"
    # The referee's call on armour for this one hit, if not the roller's default.
    effect: Effect | None = None


class Report(NamedTuple):
    """What one shot did, and the PC after it. `injury` is its level before armour."""

    hit: int
    injury: int
    wound: Wound | None
    pc: Character


def play_round(dice: Dice, pc: Character, shots: Sequence[Shot]) -> tuple[Report, ...]:
    """One roll for each shooter, and for a shot of the PC's that nobody answers."""
    if any(INJURIES[level].is_fatal for level in pc.injuries):
        raise RulepressError(f"{pc.name} is {pc.treatment}, and can't fight on.")
    if not shots:
        raise RulepressError("Nobody is shooting.", "Give at least one shot.")
    if sum(shot.rule != "shot-at" for shot in shots) > 1:
        raise RulepressError(f"{pc.name} can fire at only one shooter.")
    _check_names("location", pc.covered, get_args(Location))
    _check_names("armour effect", [shot.effect for shot in shots if shot.effect], get_args(Effect))
    reports: list[Report] = []
    for shot in shots:
        reports.append(_play_shot(dice, reports[-1].pc if reports else pc, shot))
    return tuple(reports)


def _check_names(kind: str, names: Sequence[str], known: Sequence[str]) -> None:
    for name in names:
        if name not in known:
            raise RulepressError(f"There is no {kind} '{name}'.", f"Choose from: {', '.join(known)}.")


def _play_shot(dice: Dice, pc: Character, shot: Shot) -> Report:
    result = dice.run(shot.rule, modifier=shot.modifier)
    hit, injury, stress = (getattr(result, name, 0) for name in ("hit", "injury", "stress"))
    wound = take_wound(dice, injury, pc.hearts, pc.covered, shot.effect) if injury else None
    pc = pc._replace(
        hits=pc.hits + hit,
        hearts=wound.hearts if wound else hearts_after(pc.hearts, 0, stress),
        injuries=(*pc.injuries, wound.level) if wound and wound.level else pc.injuries,
    )
    return Report(hit=hit, injury=injury, wound=wound, pc=pc)
