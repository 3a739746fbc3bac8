"""One fighter's turn: the move and the action, and what each choice needs and does."""

from collections import Counter
from collections.abc import Callable, Mapping

from rulepress import Dice, RulepressError

from .actions import Action, require
from .attacks import cover_hinders_suppression, die_in_range, passes_save, save_face
from .fighter import Fighter, Suppression
from .resolve import Attack, Tell, land
from .weapons import RANGES, UNARMED_DIE, Die, Mode, called, die_at, is_on

# Words that the referee may add to an attack.
CIRCUMSTANCES = ("stealth", "impaired", "enhanced")
WITHOUT_DETAILS = ("aim", "draw", "take-cover", "reload")


class Turn:
    """Attacks are only declared here, in `declared`. They land once the whole side has chosen."""

    def __init__(self, dice: Dice, tell: Tell, fighter: Fighter, fighters: Mapping[str, Fighter]) -> None:
        self._dice, self._tell, self._me, self._fighters = dice, tell, fighter, fighters
        self._spent: Counter[str] = Counter()
        self._made: list[str] = []
        self.declared: list[tuple[str, Attack]] = []

    def choose(self, choice: str) -> None:
        """A choice is an action and its details: "aim", "move nearer", "shoot Kray"."""
        name, *details = choice.split() or [""]
        action = require(self._dice.settings, name)
        if name == "dive":
            raise self._refusal("Dive on their own turn, only when shot at")
        if details and name in WITHOUT_DETAILS:
            raise self._refusal(f"{action.name} '{' '.join(details)}': put a comma between choices")
        self._pay(name, action)
        carry_out: Callable[[], None] = getattr(self, f"_{name.replace('-', '_')}")(details)
        self._made.append(name)
        if action.provokes:
            self._provoke()
        if not self._me.health.is_down:
            carry_out()

    def _refusal(self, reason: str) -> RulepressError:
        return RulepressError(f"{self._me.name} can’t {reason}.")

    def _pay(self, name: str, action: Action) -> None:
        if name == "move" and self._made.count(name) == 2:
            raise self._refusal("Move again: two Moves a turn is the most")
        cost = "action" if name == "move" and name in self._made else action.cost
        self._spent[cost] += cost != "free"
        if cost != "move or action" and self._spent[cost] > 1:
            raise self._refusal(f"{action.name}: this turn’s {cost} is spent")
        if self._spent.total() > 2:
            raise self._refusal(f"{action.name}: a turn is one move and one action")

    def _provoke(self) -> None:
        """Suppressive Fire lands once, before what provoked it."""
        attacks = []
        for each in self._fighters.values():
            if each.suppressing and each.suppressing.target == self._me.name and not each.health.is_down:
                attacks.append(Attack(each, each.suppressing.die, each.suppressing.weapon, is_aimed=True))
                each.suppressing = None
        if attacks:
            self._tell(f"{self._me.name} starts to act, and provokes the Suppressive Fire.")
            is_sheltered = self._me.in_cover and cover_hinders_suppression(self._dice.settings)
            land(self._dice, self._tell, self._me, attacks, is_sheltered=is_sheltered)

    def _in_hand(self, doing: str) -> str:
        if not self._me.weapons:
            raise self._refusal(f"{doing} without a firearm")
        if self._me.is_stowed:
            raise self._refusal(f"{doing}: the weapon is stowed, and must be drawn first")
        return self._me.weapons[0]

    def _loaded(self, doing: str) -> str:
        if (weapon := self._in_hand(doing)) in self._me.empty:
            raise self._refusal(f"{doing}: the {called(weapon)} is empty")
        return weapon

    def _targets(self, details: list[str], *, only_one: bool) -> list[Fighter]:
        names = list(dict.fromkeys(word for word in details if word not in CIRCUMSTANCES))
        if not names or (only_one and len(names) > 1):
            raise self._refusal(f"do that without naming {'one target' if only_one else 'the targets'}")
        for name in names:
            if name not in self._fighters or self._fighters[name].health.is_down or name == self._me.name:
                raise self._refusal(f"target {name}: a target is another fighter who is still standing")
        return [self._fighters[name] for name in names]

    def _enemies(self, details: list[str], *, only_one: bool) -> list[Fighter]:
        targets = self._targets(details, only_one=only_one)
        if any(target.side == self._me.side for target in targets):
            raise self._refusal("do that to their own side")
        return targets

    # Each action checks that it is legal, and returns what carries it out.

    def _move(self, details: list[str]) -> Callable[[], None]:
        ranges, step = list(RANGES), {"nearer": -1, "farther": 1}.get("".join(details))
        if step is None:
            raise self._refusal("Move without a direction: say nearer or farther")
        if not 0 <= (place := ranges.index(self._me.distance) + step) < len(ranges):
            raise self._refusal(f"Move {details[0]} than {self._me.distance.capitalize()}")

        def move() -> None:
            self._me.distance, self._me.in_cover = ranges[place], False
            self._tell(f"{self._me.name} Moves to {self._me.distance.capitalize()}.")

        return move

    def _aim(self, details: list[str]) -> Callable[[], None]:
        if self._spent["action"]:
            raise self._refusal("Aim after acting: it lasts only this turn")
        return lambda: self._tell(f"{self._me.name} Aims.")

    def _draw(self, details: list[str]) -> Callable[[], None]:
        if not (self._me.is_stowed and self._me.weapons):
            raise self._refusal("Draw: no weapon is stowed")

        def draw() -> None:
            self._me.is_stowed = False
            self._tell(f"{self._me.name} Draws the {called(self._me.weapons[0])}.")

        return draw

    def _switch(self, details: list[str]) -> Callable[[], None]:
        self._in_hand("Switch")
        if (weapon := "".join(details)) not in self._me.weapons[1:]:
            raise self._refusal(f"Switch to '{weapon}', which isn’t another weapon they carry")

        def switch() -> None:
            self._me.weapons = (weapon, *(each for each in self._me.weapons if each != weapon))
            self._tell(f"{self._me.name} Switches to the {called(weapon)}.")

        return switch

    def _take_cover(self, details: list[str]) -> Callable[[], None]:
        def take_cover() -> None:
            self._me.in_cover = True
            self._tell(f"{self._me.name} Takes Cover.")

        return take_cover

    def _reload(self, details: list[str]) -> Callable[[], None]:
        if (weapon := self._in_hand("Reload")) not in self._me.empty:
            raise self._refusal(f"Reload: the {called(weapon)} isn’t empty")

        def reload() -> None:
            self._me.empty -= {weapon}
            self._tell(f"{self._me.name} Reloads.")

        return reload

    def _shoot(self, details: list[str]) -> Callable[[], None]:
        weapon, targets = self._loaded("Shoot"), self._targets(details, only_one=True)
        return self._firing("Shoots at", weapon, "stealth" if "stealth" in details else "base", targets, details)

    def _blast(self, details: list[str]) -> Callable[[], None]:
        weapon, targets = self._loaded("Blast"), self._targets(details, only_one=False)
        if "aim" in self._made:
            raise self._refusal("Blast after Aim: a Blast can’t be aimed")
        return self._firing("Blasts", weapon, "blast", targets, details)

    def _strike(self, details: list[str]) -> Callable[[], None]:
        targets = self._targets(details, only_one=True)
        if is_on(self._dice.settings, "ranges") and self._me.distance != next(iter(RANGES)):
            raise self._refusal(f"Strike from {self._me.distance.capitalize()}: it needs arm’s length")
        return lambda: self._declare("Strikes", Die(UNARMED_DIE), None, targets, details)

    def _firing(
        self, verb: str, weapon: str, mode: Mode, targets: list[Fighter], details: list[str]
    ) -> Callable[[], None]:
        die = die_at(self._dice.settings, weapon, self._me.distance, mode)
        return lambda: self._declare(verb, die, weapon, targets, details)

    def _declare(
        self, verb: str, die: Die | None, weapon: str | None, targets: list[Fighter], details: list[str]
    ) -> None:
        names = " and ".join(target.name for target in targets)
        self._tell(f"{self._me.name} {verb} {names}{'' if die else ', but is out of range'}.")
        if die:
            attack = Attack(self._me, die, weapon, "aim" in self._made, "enhanced" in details, "impaired" in details)
            self.declared += [(target.name, attack) for target in targets]

    def _suppress(self, details: list[str]) -> Callable[[], None]:
        weapon, (target,) = self._loaded("use Suppressive Fire"), self._enemies(details, only_one=True)
        die = die_in_range(self._dice.settings, weapon, self._me.distance)
        if not target.in_cover:
            raise self._refusal(f"suppress {target.name}, who isn’t in cover")

        def suppress() -> None:
            self._me.emptying |= {weapon}
            self._me.suppressing = Suppression(target.name, weapon, die)
            self._tell(f"{self._me.name} lays Suppressive Fire on {target.name}.")

        return suppress

    def _covering_fire(self, details: list[str]) -> Callable[[], None]:
        weapon, targets = self._loaded("give Covering Fire"), self._enemies(details, only_one=False)
        die_in_range(self._dice.settings, weapon, self._me.distance, "blast")

        def cover() -> None:
            self._me.emptying |= {weapon}
            self._tell(f"{self._me.name} gives Covering Fire.")
            for target in targets:
                face = save_face(self._dice, f"{target.name}’s WIL save")
                passed = passes_save(target.wil, face)
                target.is_pinned |= not passed
                self._tell(
                    f"{target.name} rolls {face} against WIL {target.wil}, and {'holds' if passed else 'is pinned'}."
                )

        return cover
