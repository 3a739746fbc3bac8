"""Playing With Fire. Its three tables are the rolls in game.toml; these rules are built on them."""

from typing import Annotated, Any, Literal, NamedTuple

from rulepress import Between, Dice, Game, fact, rule

from .injuries import INJURIES, STARTING_HEARTS, Wound, count_hearts, hearts_after, take_wound

Hearts = Annotated[int, Between(0)]
Location = Literal["head", "leg", "gut", "vest", "shoulder", "arm", "extremity"]


class Duel(NamedTuple):
    won: bool
    hearts: int


class Standing(NamedTuple):
    hearts: int
    hits_needed: int
    is_out: bool = False


@rule
def wound(
    dice: Dice,
    level: Annotated[int, Between(min(INJURIES), max(INJURIES))],
    hearts: Hearts = STARTING_HEARTS,
    covered: tuple[Location, ...] = (),
    effect: Literal["reduce", "negate"] | None = None,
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

    worst = dice.repeat(next_shooter, 0, until=lambda worst: False, rounds=shooters)
    dice.note(f"The worst is a level {worst} injury." if worst else "No injury.")
    return worst


@rule
def duel(dice: Dice, hearts: Hearts = STARTING_HEARTS, hits: Annotated[int, Between(1)] = 1, modifier: int = 0) -> Duel:
    """Exchange fire until the enemy has taken `hits` hit levels, or the PC a serious injury."""

    def exchange(dice: Dice, before: Standing) -> Standing:
        result = dice.run("exchange", modifier=modifier)
        is_out = bool(result.injury) and INJURIES[result.injury].ends_duel
        hearts = hearts_after(before.hearts, result.injury, result.stress)
        return Standing(hearts, max(before.hits_needed - result.hit, 0), is_out)

    end = dice.repeat(exchange, Standing(hearts, hits), until=lambda now: now.is_out or not now.hits_needed)
    dice.note("The PC is out of the fight." if end.is_out else f"The PC wins, with {count_hearts(end.hearts)} left.")
    return Duel(not end.is_out, end.hearts)


@fact
def injuries(game: Game) -> list[dict[str, Any]]:
    return [{"level": level, **injury._asdict()} for level, injury in INJURIES.items()]


@fact
def starting_hearts(game: Game) -> int:
    return STARTING_HEARTS
