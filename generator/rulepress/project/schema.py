"""The shape of game.toml and theme.toml. The JSON Schema for editors is made from these models."""

from __future__ import annotations

import re
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

FORMAT = 1


def _matching(pattern: str, remedy: str) -> AfterValidator:
    def check(text: str) -> str:
        if not re.fullmatch(pattern, text):
            raise ValueError(remedy)
        return text

    return AfterValidator(check)


def _as_text(value: object) -> object:
    if isinstance(value, bool):
        return "on" if value else "off"
    return str(value) if isinstance(value, int) else value


def _lower(value: object) -> object:
    return value.lower() if isinstance(value, str) else value


def _as_list(value: object) -> object:
    return [value] if isinstance(value, str) else value


RuleName = Annotated[
    str, _matching(r"[^\W_A-Z](?:[^\W_A-Z]|-){0,79}", "Use small letters, digits and hyphens, as in hit-location")
]
Name = Annotated[str, _matching(r"[^\W_][\w-]{0,79}", "Use letters, digits and hyphens in a name")]
Colour = Annotated[
    str,
    _matching(r"#([0-9a-fA-F]{3}){1,2}|[a-z][a-z0-9-]*( \d{1,3}%)?", 'Write a colour as "#c0392b" or "signal 40%"'),
]
Language = Annotated[str, _matching(r"[a-zA-Z]{2,3}(-[a-zA-Z0-9]{2,8})*", 'Write a code such as "en" or "pt-BR"')]
Text = Annotated[str, BeforeValidator(_as_text, json_schema_input_type=str | int | bool)]
FileNames = Annotated[list[str], BeforeValidator(_as_list, json_schema_input_type=str | list[str])]
Value = bool | int | str
AnyCase = BeforeValidator(_lower)
Kind = Annotated[Literal["zine", "screen", "handout", "cards", "pocket"], AnyCase]
Orientation = Annotated[Literal["portrait", "landscape"], AnyCase]


class Section(BaseModel):
    model_config = ConfigDict(
        extra="forbid",
        strict=True,
        frozen=True,
        defer_build=True,
        alias_generator=lambda name: name.replace("_", "-"),
    )


def _key(description: str, default: Any = "", **limits: Any) -> Any:
    return Field(default, description=description, **limits)


class SettingSpec(Section):
    choices: list[Text] = _key("The values it may take. The first is the default.", ..., min_length=1)
    value: Text = _key("The value this project uses, if not the first.")
    about: str = _key("One line for `rulepress rules`.")


class ParameterSpec(Section):
    default: Value | None = _key("Its value when none is given.", None)
    min: int | None = _key("The lowest number allowed.", None)
    max: int | None = _key("The highest number allowed.", None)
    choices: dict[str, Text] = _key("Named values, each with the notation that it stands for.", {})
    columns: list[Value] = _key("The values that tables, charts and grids print.", [])
    label: str = _key("Its name in print.")


class BandSpec(Section):
    range: Value = _key('The totals it covers, such as "7-9" or "10+"; true or false for a comparison.', ...)
    result: Text = _key("Its name.", ...)
    detail: str = _key("What follows from it, printed after the name.")
    outcome: Value | dict[str, Value] | None = _key("What the rule returns, if not the name.", None)
    tone: int | None = _key("Its shade, from -3 (worst, hatched) to 4 (best, solid).", None, ge=-3, le=4)
    when: dict[str, Text] = _key("Settings under which alone it applies.", {})


class RollSpec(Section):
    dice: Text = _key("Dice notation, with {parameters} and {settings} in braces.", ...)
    against: Text = _key("The other side's dice. The total is then the margin between the two.")
    sides: list[str] = _key("Who rolls each, for the roller.", ["", ""], min_length=2, max_length=2)
    parameters: dict[Name, ParameterSpec] = _key("Its parameters, by name.", {})
    bands: list[BandSpec] = _key("Its results. Without any, the outcome is the total.", [])
    title: str = _key("Its name in print.")
    about: str = _key("One line for `rulepress rules`.")


class TableSpec(Section):
    file: str = _key("A Markdown, CSV, TSV, xlsx or ods file holding one table.", ...)
    dice: str = _key("The dice, if the file doesn't name them.")
    title: str = _key("Its name in print.")


class GridSpec(Section):
    rule: str = _key("The rule to ask.", ...)
    chance: Value = _key('What counts, such as "Success" or "damage >= 3".', True)
    rows: dict[str, list[Value]] = _key("One parameter and its values.", ..., min_length=1, max_length=1)
    columns: dict[str, list[Value]] = _key("Another, and its values.", ..., min_length=1, max_length=1)
    given: dict[str, Value] = _key("Values for the other parameters.", {})
    labels: dict[str, str] = _key("The two parameters' names in print.", {})


class DocumentSpec(Section):
    kind: Kind = _key("What it is.", ...)
    title: str = _key("Its title, if not the game's.")
    about: str = _key("One line for the index page.")
    content: FileNames = _key("Markdown or HTML files. Each # heading starts a page or panel.", [])
    flow: bool | None = _key("Whether text may run on to another page. Only a zine's does by default.", None)
    when: dict[str, Text] = _key("Settings under which alone it is built.", {})
    cover: str = _key("Zine: a file for the front cover, in place of the plain one.")
    back_cover: str = _key("Zine: a file for the back cover.")
    contents_page: bool = _key("Zine: whether to add a contents page.", True)
    creep: float = _key("Zine: the paper's thickness in mm, to offset creep.", 0.0, ge=0, le=0.5)
    orientation: Orientation = _key("Screen or handout: which way up the sheet is.", "portrait")
    player_side: FileNames = _key("Screen: files for the side that faces the players.", [])
    table: str = _key("Cards: the table file, a card to a row.")
    front: str = _key("Cards: a template for each front, in place of the plain one.")
    back: str = _key("Cards: a template for each back.")
    size: str = _key('Cards: poker, bridge, tarot, mini, index, or such as "70x100mm".', "poker")
    flip: Annotated[Literal["long", "short", "fold"], AnyCase] = _key("Cards: the edge to flip on, or fold.", "long")
    back_offset: list[float] = _key("Cards: mm to move the backs.", [0.0, 0.0], min_length=2, max_length=2)
    spares: list[str] = _key('Cards: names of cards to fill the last sheet; "" is a blank card.', [])

    @property
    def prose(self) -> list[str]:
        """Every file whose text it prints."""
        names = (self.cover, *self.content, self.back_cover, *self.player_side, self.front, self.back)
        return [name for name in names if name]


class FontSpec(Section):
    regular: str = _key("A TTF or OTF file.", ...)
    bold: str = _key("Its bold.")
    italic: str = _key("Its italic.")
    bold_italic: str = _key("Its bold italic.")


class StyleSpec(Section):
    colours: dict[Name, Colour] = _key("Colours by name, over the theme's.", {})
    fonts: dict[Literal["body", "heading", "fallback"], FontSpec] = _key("Fonts by role, over the theme's.", {})
    css: FileNames = _key("Style sheets, applied after the theme's.", [])


class ThemeSpec(StyleSpec):
    format: Literal[1] = _key("The version of this file's format.", ...)
    one_ink: bool = _key("Whether to ignore the project's own colours.", False)


class GameSpec(Section):
    format: Literal[1] = _key("The version of this file's format.", ...)
    title: str = _key("The game's name.", ..., min_length=1)
    subtitle: str = _key("A line for the cover.")
    author: str = _key("Who made it.")
    language: Language = _key("The language of its text.", "en")
    paper: Annotated[Literal["a4", "letter"], AnyCase] = _key("The paper to print on.", "a4")
    theme: str = _key("A bundled theme, or a folder under themes/.", "default")
    code: FileNames | None = _key("Python files that add rules; rules.py if it exists.", None)
    style: StyleSpec = _key("Your own colours, fonts and CSS.", StyleSpec.model_construct())
    words: dict[str, str] = _key("Your wording for what the templates print.", {})
    settings: dict[Name, SettingSpec] = _key("Rulings and modules that a table can choose.", {})
    rolls: dict[RuleName, RollSpec] = _key("Rolls, with parameters and result bands.", {})
    tables: dict[RuleName, TableSpec] = _key("Tables kept in files.", {})
    grids: dict[Name, GridSpec] = _key("Two-way tables of one chance.", {})
    documents: dict[Name, DocumentSpec] = _key("What to build. Each name becomes a file's name.", {})
