"""What a fighter can do. The turn enforces these costs and modules, and the pages print them."""

from typing import Literal, NamedTuple

from rulepress import RulepressError

from .attacks import cover_hinders_suppression
from .weapons import UNARMED_DIE, Die, Settings, is_on

Cost = Literal["move", "action", "move or action", "free", "next turn"]


class Action(NamedTuple):
    name: str
    cost: Cost
    effect: str
    # It exists while any of these modules is on; with none listed, always.
    modules: tuple[str, ...] = ()
    provokes: bool = False


BASIC, ADVANCED = ("basic-actions",), ("advanced-actions",)


def all_actions(settings: Settings) -> dict[str, Action]:
    whose = "A full die’s" if settings["empty-on"] == "full-die" else "Its"
    runs_dry = f" {whose} highest number empties the weapon." if is_on(settings, "basic-actions") else ""
    cover = "Impaired" if cover_hinders_suppression(settings) else "ignoring cover"
    return {
        "move": Action(
            "Move", "move", "One range nearer or farther. A second Move costs the action.", ("ranges",), True
        ),
        "aim": Action("Aim", "move", "This turn, roll a second damage die and keep the higher.", BASIC),
        "draw": Action("Draw", "move or action", "Ready a stowed weapon.", BASIC),
        "switch": Action("Switch", "free", "Change weapons, once one is in your hand."),
        "take-cover": Action("Take Cover", "action", "Shots at you are Impaired until you move or are flanked.", BASIC),
        "shoot": Action("Shoot", "action", f"Roll the damage die.{runs_dry}", provokes=True),
        "blast": Action("Blast", "action", "Roll the weapon’s Blast die for each target in an area.", provokes=True),
        "strike": Action(
            "Strike", "action", f"Attack unarmed, at arm’s length, with a {Die(UNARMED_DIE)}.", provokes=True
        ),
        "reload": Action("Reload", "action", "An empty weapon can fire again.", BASIC + ADVANCED),
        "suppress": Action(
            "Suppressive Fire",
            "action",
            f"Pick an enemy in cover. If they move or attack, they first take the higher of two dice, {cover}. "
            "Empties the weapon.",
            ADVANCED,
            True,
        ),
        "covering-fire": Action(
            "Covering Fire",
            "action",
            "Blast weapons only. No damage, but each target passes a WIL save or loses a turn. Empties the weapon.",
            ADVANCED,
            True,
        ),
        "dive": Action(
            "Dive",
            "next turn",
            "When shot at, roll above the metres to cover and at or under DEX, and the shots are Impaired. "
            "Pass or fail, you end in cover and lose your next turn.",
            ADVANCED,
        ),
    }


def is_in_play(settings: Settings, action: Action) -> bool:
    return not action.modules or any(is_on(settings, module) for module in action.modules)


def require(settings: Settings, name: str) -> Action:
    actions = all_actions(settings)
    if name not in actions:
        raise RulepressError(f"There is no action '{name}'.", f"Choose from: {', '.join(actions)}.")
    if not is_in_play(settings, action := actions[name]):
        module = action.modules[0]
        raise RulepressError(f"{action.name} belongs to the {module} module, which is off.", f"Set {module}=on.")
    return action
