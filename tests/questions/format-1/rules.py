from rulepress import fact, rule


@rule
def bail(dice):
    return dice.repeat(lambda dice, water: water - dice.roll("d2"), 3, until=lambda water: water <= 0)


@fact
def seats(game):
    return {"fore": 2, "aft": [1, None, True]}
