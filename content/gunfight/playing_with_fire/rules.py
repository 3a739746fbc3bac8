"""Playing With Fire. Its tables are the rolls in game.toml; these rules are built on them."""

from typing import Annotated, Any, NamedTuple

from rulepress import Between, Dice, Game, fact, rule

from .fight import Character, Shot, play_round
from .injuries import INJURIES, STARTING_HEARTS, Effect, Location, Wound, count_hearts, hearts_after, take_wound

Hearts = Annotated[int, Between(0)]


class UnderFire(NamedTuple):
    hit: int
    injury: int
    hearts: int


class Duel(NamedTuple):
    won: bool
    hearts: int


class Standing(NamedTuple):
    hearts: int
    hits_needed: int
    # The level of the injury that ended the duel, if one has.
    felled_by: int = 0

    def is_over(self) -> bool:
        return bool(self.felled_by) or not self.hits_needed


@rule
def under_fire(
    dice: Dice,
    modifier: int = 0,
    hearts: Hearts = STARTING_HEARTS,
    covered: tuple[Location, ...] = (),
    firing_back: bool = False,
) -> UnderFire:
    """The whole procedure for one shooter: the margin, any location and armour, and the Hearts left."""
    shot = Shot("The enemy", modifier=modifier, rule="exchange" if firing_back else "shot-at")
    (report,) = play_round(dice, Character("The PC", hearts=hearts, covered=covered), [shot])
    injury = report.wound.level if report.wound else 0
    hit = f"Level {report.hit} hit. " if report.hit else ""
    dice.note(hit + _aftermath(injury, report.pc.hearts))
    return UnderFire(hit=report.hit, injury=injury, hearts=report.pc.hearts)


def _aftermath(level: int, hearts: int) -> str:
    then = f"Level {level} injury. {INJURIES[level].then} " if level else ""
    return f"{then}{count_hearts(hearts)} left."


@rule
def wound(
    dice: Dice,
    level: Annotated[int, Between(min(INJURIES), max(INJURIES))],
    hearts: Hearts = STARTING_HEARTS,
    covered: tuple[Location, ...] = (),
    effect: Effect | None = None,
) -> Wound:
    """Where an injury lands, what armour makes of it, and the Hearts left."""
    taken = take_wound(dice, level, hearts, covered, effect)
    dice.note(_aftermath(taken.level, taken.hearts))
    return taken


@rule
def crossfire(dice: Dice, shooters: Annotated[int, Between(1, 100)], modifier: int = 0) -> int:
    """The worst injury from being shot at once by each of several shooters."""

    def next_shooter(dice: Dice, worst: int) -> int:
        return max(worst, int(dice.run("shot-at", modifier=modifier).injury))

    worst = dice.repeat(next_shooter, 0, until=lambda worst: False, rounds=shooters, label="Shooter")
    dice.note(f"The worst is a level {worst} injury." if worst else "No injury.")
    return worst


@rule
def duel(dice: Dice, hearts: Hearts = STARTING_HEARTS, hits: Annotated[int, Between(1)] = 1, modifier: int = 0) -> Duel:
    """Exchange fire until the enemy has taken `hits` hit levels, or the PC a serious injury."""

    def exchange(dice: Dice, before: Standing) -> Standing:
        result = dice.run("exchange", modifier=modifier)
        felled_by = result.injury if result.injury and INJURIES[result.injury].ends_duel else 0
        hearts = hearts_after(before.hearts, result.injury, result.stress)
        return Standing(hearts, max(before.hits_needed - result.hit, 0), felled_by)

    end = dice.repeat(exchange, Standing(hearts, hits), until=Standing.is_over, label="Exchange")
    if end.felled_by:
        dice.note(f"The PC loses, with a level {end.felled_by} injury: {INJURIES[end.felled_by].treatment}.")
    else:
        dice.note(f"The PC wins, with {count_hearts(end.hearts)} left.")
    return Duel(not end.felled_by, end.hearts)


@fact
def injuries(game: Game) -> list[dict[str, Any]]:
    """Each level of injury."""
    return [{"level": level, **injury._asdict()} for level, injury in INJURIES.items()]


@fact
def starting_hearts(game: Game) -> int:
    """The Hearts that examples start with."""
    return STARTING_HEARTS
