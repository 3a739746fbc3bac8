"""The Gunfight rules stated a second time, face by face. It shares nothing with the game or the engine."""

from collections import Counter, defaultdict
from fractions import Fraction
from functools import cache
from itertools import product

D6, D20 = range(1, 7), range(1, 21)
SIZES = [4, 6, 8, 10, 12]
RANGES = ["close", "near", "far", "distant"]
# die, Blast die, stealth die, effect at each range
WEAPONS = {
    "pistol": (6, None, None, "++-x"),
    "rifle": (8, None, None, "x-+-"),
    "shotgun": (8, None, None, "x+-x"),
    "smg": (6, 4, None, "-+-x"),
    "assault-rifle": (8, 6, None, "x++-"),
    "sniper-rifle": (8, None, 12, "x-++"),
    "machine-gun": (10, 8, None, "x++-"),
}
SETTINGS = {
    "system": ["both", "playing-with-fire", "firefight"],
    "armoury": ["modern", "west", "future"],
    "tonight": ["off", "on"],
    "tie": ["hit", "miss"],
    "armour-effect": ["reduce", "negate"],
    "ranges": ["on", "off"],
    "basic-actions": ["on", "off"],
    "advanced-actions": ["on", "off"],
    "below-d4": ["d4", "none"],
    "empty-on": ["rolled-die", "full-die"],
    "suppression": ["exposed", "impaired"],
    "dive-on-1": ["fails", "passes"],
}
DEFAULTS = {name: values[0] for name, values in SETTINGS.items()}
LOCATIONS = {
    **{2: "head", 3: "head", 4: "leg", 5: "gut", 6: "vest", 7: "vest", 8: "vest", 9: "vest"},
    **{10: "shoulder", 11: "arm", 12: "extremity"},
}


def combinations(*names):
    """Every way to set the named settings, with the others at their defaults."""
    every = product(*(SETTINGS[name] for name in names))
    return [DEFAULTS | dict(zip(names, values, strict=True)) for values in every]


def tally(outcomes):
    counts = Counter(outcomes)
    return {outcome: Fraction(count, counts.total()) for outcome, count in counts.items()}


def chance(odds, holds):
    return sum((share for outcome, share in odds.items() if holds(outcome)), Fraction(0))


def mean(odds, value):
    return sum(value(outcome) * share for outcome, share in odds.items())


def margins(modifier):
    return [a + b + modifier - c - d for a, b, c, d in product(D6, repeat=4)]


def injury(margin):
    return 3 if margin <= -9 else 2 if margin <= -5 else 1 if margin <= -3 else 0


def shot_at(modifier=0):
    """(injury, stress)"""
    return tally((injury(margin), int(-2 <= margin <= 2)) for margin in margins(modifier))


@cache
def exchange(modifier=0, tie="hit"):
    """(injury, stress, hit)"""

    def hit(margin):
        return 3 if margin >= 8 else 2 if margin >= 5 else int(margin >= (0 if tie == "hit" else 1))

    return tally((injury(margin), int(-2 <= margin <= 2), hit(margin)) for margin in margins(modifier))


def hit_location():
    return tally(LOCATIONS[a + b] for a, b in product(D6, D6))


def wound(level, hearts, covered, effect):
    """(location, level, hearts)"""

    def at(location):
        left = level if location not in covered else level - 1 if effect == "reduce" else 0
        return location, left, [hearts, max(0, hearts - 2), 0, 0][left]

    return tally(at(LOCATIONS[a + b]) for a, b in product(D6, D6))


def under_fire(modifier, hearts, covered, firing_back, effect, tie="hit"):
    """(hit, injury after armour, hearts)"""
    ends = defaultdict(Fraction)
    for (level, stress, hit), share in exchange(modifier, tie).items():
        wounds = wound(level, hearts, covered, effect) if level else {("", 0, max(0, hearts - stress)): 1}
        for (_, after_armour, left), likely in wounds.items():
            ends[hit * firing_back, after_armour, left] += share * likely
    return dict(ends)


def die(settings, weapon, range, blast=False, stealth=False, impaired=False, enhanced=False):
    """(sides, whether its top face empties the weapon), or None for no damage."""
    base, blast_die, stealth_die, effects = WEAPONS[weapon]
    sides = blast_die if blast else stealth_die if stealth and stealth_die else base
    effect = effects[RANGES.index(range)] if settings["ranges"] == "on" else "+"
    if effect == "x" or (effect == "-" and sides == 4 and settings["below-d4"] == "none"):
        return None
    full = effect == "+"
    if not full:
        sides = SIZES[max(0, SIZES.index(sides) - 1)]
    if impaired != enhanced:
        sides, full = (4, False) if impaired else (12, True)
    return sides, settings["basic-actions"] == "on" and (full or settings["empty-on"] == "rolled-die")


def shoot(settings, weapon, range="near", aim=False, armour=0, **flags):
    """(damage, empty)"""
    rolled = die(settings, weapon, range, **flags)
    if rolled is None:
        return {(0, False): 1}
    sides, empties = rolled
    kept = map(max, product(faces(sides), repeat=1 + aim))
    return tally((max(0, face - armour), empties and face == sides) for face in kept)


def faces(sides):
    return range(1, sides + 1)


def blast(settings, weapon, range="near", targets=1, impaired=False, armour=0):
    """(damage, empty)"""
    rolled = die(settings, weapon, range, blast=True, impaired=impaired)
    if rolled is None:
        return {(0, False): 1}
    sides, empties = rolled
    every = product(faces(sides), repeat=targets)
    return tally((sum(max(0, face - armour) for face in each), empties and sides in each) for each in every)


def suppress(settings, weapon, range="near", provoked=False, armour=0):
    """(damage, empty), or None where it can't be declared."""
    rolled = die(settings, weapon, range, impaired=settings["suppression"] == "impaired")
    if rolled is None or settings["advanced-actions"] == "off":
        return None
    return tally((max(0, max(pair) - armour) if provoked else 0, True) for pair in product(faces(rolled[0]), repeat=2))


def saves(face, score):
    return face == 1 or (face != 20 and face <= score)


def save(score):
    return tally(saves(face, score) for face in D20)


def covering_fire(wil, targets):
    return tally(sum(not saves(face, wil) for face in each) for each in product(D20, repeat=targets))


def dive(settings, dex, metres):
    return tally(settings["dive-on-1"] == "passes" if face == 1 else saves(face, dex) and face > metres for face in D20)


@cache
def duel(hearts, hits, modifier=0, tie="hit"):
    """(won, hearts). An exchange that changes nothing is as if it had never been."""
    ends, nothing = defaultdict(Fraction), Fraction(0)
    for (hurt, stress, hit), share in exchange(modifier, tie).items():
        left = 0 if hurt >= 2 else max(0, hearts - 2 * hurt - stress)
        if hurt >= 2 or hit >= hits:
            ends[hurt < 2, left] += share
        elif (left, hit) == (hearts, 0):
            nothing += share
        else:
            for end, later in duel(left, hits - hit, modifier, tie).items():
                ends[end] += share * later
    return {end: share / (1 - nothing) for end, share in ends.items()}


def downed_by_turn(settings, hp, strength, turns, **shot):
    """The chance that the target is down after each of the first `turns` turns."""
    shots = shoot(settings, **shot)
    standing, down = {(hp, strength, False): Fraction(1)}, []
    for _ in range(turns):
        after = defaultdict(Fraction)
        for (hp_left, str_left, empty), share in standing.items():
            if empty:
                after[hp_left, str_left, False] += share
                continue
            for (damage, emptied), likely in shots.items():
                excess = damage - hp_left
                if excess <= 0:
                    after[hp_left - damage, str_left, emptied] += share * likely
                elif excess < str_left:
                    after[0, str_left - excess, emptied] += share * likely * save(str_left - excess)[True]
        standing = after
        down.append(1 - sum(standing.values()))
    return down


def turns_to_down(settings, hp, strength, **shot):
    """The average number of turns, or None if the shots can do no harm."""
    shots = shoot(settings, **shot)
    harmless = chance(shots, lambda each: each[0] == 0)
    if harmless == 1:
        return None

    @cache
    def turns(hp_left, str_left):
        total = Fraction(1)
        for (damage, emptied), likely in shots.items():
            excess = max(0, damage - hp_left)
            if excess < str_left:
                stands = save(str_left - excess)[True] if excess else 1
                later = turns(max(0, hp_left - damage), str_left - excess) if damage else 0
                total += likely * stands * (emptied + later)
        return total / (1 - harmless)

    return turns(hp, strength)
