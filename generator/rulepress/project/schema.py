"""The shape of game.toml and theme.toml. The JSON Schema for editors is made from these models."""

from __future__ import annotations

from typing import Annotated, Literal

from rulepress.keys import AnyCase, Colour, FileNames, Language, Name, RuleName, Section, Text, key
from rulepress.project.roll_schema import GridSpec, RollSpec

FORMAT = 1

Kind = Annotated[Literal["zine", "screen", "handout", "cards", "pocket"], AnyCase]
Orientation = Annotated[Literal["portrait", "landscape"], AnyCase]


class SettingSpec(Section):
    choices: list[Text] = key("The values it may take. The first is the default.", ..., min_length=1)
    value: Text = key("The value this project uses, if not the first.")
    about: str = key("One line for `rulepress rules`.")


class TableSpec(Section):
    file: str = key("A Markdown, CSV, TSV, xlsx or ods file holding one table.", ...)
    dice: str = key("The dice, if the file doesn't name them.")
    title: str = key("Its name in print.")


class DocumentSpec(Section):
    kind: Kind = key("What it is.", ...)
    title: str = key("Its title, if not the game's.")
    about: str = key("One line for the index page.")
    content: FileNames = key("Markdown or HTML files. Each # heading starts a page or panel.", [])
    flow: bool | None = key("Whether text may run on to another page. Only a zine's does by default.", None)
    when: dict[str, Text] = key("Settings under which alone it is built.", {})
    cover: str = key("Zine: a file for the front cover, in place of the plain one.")
    back_cover: str = key("Zine: a file for the back cover.")
    contents_page: bool = key("Zine: whether to add a contents page.", True)
    creep: float = key("Zine: the paper's thickness in mm, to offset creep.", 0.0, ge=0, le=0.5)
    orientation: Orientation = key("Screen or handout: which way up the sheet is.", "portrait")
    player_side: FileNames = key("Screen: files for the side that faces the players.", [])
    table: str = key("Cards: the table file, a card to a row.")
    front: str = key("Cards: a template for each front, in place of the plain one.")
    back: str = key("Cards: a template for each back.")
    size: str = key('Cards: poker, bridge, tarot, mini, index, or such as "70x100mm".', "poker")
    flip: Annotated[Literal["long", "short", "fold"], AnyCase] = key("Cards: the edge to flip on, or fold.", "long")
    back_offset: list[float] = key("Cards: mm to move the backs.", [0.0, 0.0], min_length=2, max_length=2)
    spares: list[str] = key('Cards: names of cards to fill the last sheet; "" is a blank card.', [])

    @property
    def prose(self) -> list[str]:
        """Every file whose text it prints."""
        names = (self.cover, *self.content, self.back_cover, *self.player_side, self.front, self.back)
        return [name for name in names if name]


class FontSpec(Section):
    regular: str = key("A TTF or OTF file.", ...)
    bold: str = key("Its bold.")
    italic: str = key("Its italic.")
    bold_italic: str = key("Its bold italic.")


class StyleSpec(Section):
    colours: dict[Name, Colour] = key("Colours by name, over the theme's.", {})
    fonts: dict[Literal["body", "heading", "fallback"], FontSpec] = key("Fonts by role, over the theme's.", {})
    css: FileNames = key("Style sheets, applied after the theme's.", [])


class ThemeSpec(StyleSpec):
    format: Literal[1] = key("The version of this file's format.", ...)
    one_ink: bool = key("Whether to ignore the project's own colours.", False)


class GameSpec(Section):
    format: Literal[1] = key("The version of this file's format.", ...)
    title: str = key("The game's name.", ..., min_length=1)
    subtitle: str = key("A line for the cover.")
    author: str = key("Who made it.")
    language: Language = key("The language of its text.", "en")
    paper: Annotated[Literal["a4", "letter"], AnyCase] = key("The paper to print on.", "a4")
    theme: str = key("A bundled theme, or a folder under themes/.", "default")
    code: FileNames | None = key("Python files that add rules; rules.py if it exists.", None)
    style: StyleSpec = key("Your own colours, fonts and CSS.", StyleSpec.model_construct())
    words: dict[str, str] = key("Your wording for what the templates print.", {})
    settings: dict[Name, SettingSpec] = key("Rulings and modules that a table can choose.", {})
    rolls: dict[RuleName, RollSpec] = key("Rolls, with parameters and result bands.", {})
    tables: dict[RuleName, TableSpec] = key("Tables kept in files.", {})
    grids: dict[Name, GridSpec] = key("Two-way tables of one chance.", {})
    documents: dict[Name, DocumentSpec] = key("What to build. Each name becomes a file's name.", {})
