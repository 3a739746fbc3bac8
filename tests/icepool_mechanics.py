"""The bundled mechanics written again for icepool, for the tests and the benchmark."""

import icepool
from icepool import Die, d, d6, d10, d12, d20


def highest_die(pool):
    def result(second, best):
        return "Critical" if second == 6 else "Success" if best == 6 else "Partial" if best > 3 else "Failure"

    if pool < 2:
        return (d6 if pool else d6.lowest(2)).map(lambda best: result(0, best))
    return d6.pool(pool)[-2:].expand().map(result, star=True)


def challenge(bonus):
    def result(action, against):
        beaten = sum(min(action + bonus, 10) > each for each in against)
        return ("Miss", "Weak hit", "Strong hit")[beaten] + " with a match" * (against[0] == against[1])

    return icepool.map(result, d6, d10.pool(2), star=False)


def d20_attack(bonus, ac, mode):
    die = d20 if mode == "plain" else d20.highest(2) if mode == "advantage" else d20.lowest(2)
    return die.map(lambda face: "Critical" if face == 20 else "Hit" if face > 1 and face + bonus >= ac else "Miss")


def d20_damage(bonus, ac, mode, sides, extra):
    return d20_attack(bonus, ac, mode).map({"Miss": 0, "Hit": d(sides) + extra, "Critical": 2 @ d(sides) + extra})


def wild_die(trait, modifier):
    def result(own, wild):
        total = max(own, wild) + modifier
        return (
            "Critical failure" if own == wild == 1 else "Failure" if total < 4 else "Success" if total < 8 else "Raise"
        )

    return icepool.map(result, d(trait).explode(depth=9), d6.explode(depth=9))


def push(pool):
    one_die = d6.reroll([2, 3, 4, 5], depth=1).map(lambda face: icepool.Vector([int(face == 6), int(face == 1)]))
    return (pool @ one_die).map(tuple, star=False)


def duality(bonus, difficulty):
    def result(hope, fear):
        verdict = "Success" if hope + fear + bonus >= difficulty else "Failure"
        return "Critical" if hope == fear else f"{verdict} with {'hope' if hope > fear else 'fear'}"

    return icepool.map(result, d12, d12)


def ten_again(pool):
    return pool @ Die([0] * 7 + [1, 1, 1 + icepool.Again], again_depth=9, again_end=0)


def widest_set(pool):
    return d10.pool(pool).largest_count()
