"""Playing With Fire. Its three tables are the rolls in game.toml; these rules are built on them."""

from typing import Annotated, Any, NamedTuple

from rulepress import Between, Dice, Game, fact, rule

from .injuries import INJURIES, STARTING_HEARTS, Effect, Location, Wound, count_hearts, hearts_after, take_wound

Hearts = Annotated[int, Between(0)]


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
def wound(
    dice: Dice,
    level: Annotated[int, Between(min(INJURIES), max(INJURIES))],
    hearts: Hearts = STARTING_HEARTS,
    covered: tuple[Location, ...] = (),
    effect: Effect | None = None,
) -> Wound:
    """Where an injury lands, what armour makes of it, and the Hearts left."""
    taken = take_wound(dice, level, hearts, covered, effect)
    then = f"Level {taken.level} injury. {INJURIES[taken.level].then} " if taken.level else ""
    dice.note(f"{then}{count_hearts(taken.hearts)} left.")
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
    return [{"level": level, **injury._asdict()} for level, injury in INJURIES.items()]


@fact
def starting_hearts(game: Game) -> int:
    return STARTING_HEARTS
