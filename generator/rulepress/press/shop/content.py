"""Reads a PDF drawing as a list of steps, each with the paint that is in force for it."""

from __future__ import annotations

from typing import Any, Literal, NamedTuple

import pikepdf

from rulepress.press.shop.inks import Colour, Unconvertible, from_lab

# "paint" only chooses a colour or an opacity, which the marks after it then carry.
Role = Literal["save", "restore", "paint", "setting", "path", "text", "object", "gradient"]

# The operators that paint a path, and whether each fills it and strokes it.
_PATH_PAINTERS = {
    "f": (True, False),
    "F": (True, False),
    "f*": (True, False),
    "S": (False, True),
    "s": (False, True),
    "B": (True, True),
    "B*": (True, True),
    "b": (True, True),
    "b*": (True, True),
}
_FILL_ALONE = {"B": "f", "B*": "f*", "b": "f", "b*": "f*"}
_STROKE_ALONE = {"B": "S", "B*": "S", "b": "s", "b*": "s"}
_PATH_BUILDERS = frozenset(("m", "l", "c", "v", "y", "h", "re", "W", "W*"))
_COLOUR_SETTERS = frozenset(("g", "rg", "k", "cs", "sc", "scn"))
_LINE_SETTERS = frozenset(("w", "J", "j", "M", "d"))
_TAGS = frozenset(("BMC", "BDC", "EMC"))
_TEXT_SHOWERS = frozenset(("Tj", "TJ"))
_DEVICE_SPACES = ("/DeviceGray", "/DeviceRGB", "/DeviceCMYK")


class Brush(NamedTuple):
    """What fills, or what strokes."""

    colour: Colour = (0.0,)
    # A tiling pattern, in place of the colour.
    pattern: pikepdf.Object | None = None
    opacity: float = 1.0
    space: str = "/DeviceGray"


class Paint(NamedTuple):
    fill: Brush = Brush()
    stroke: Brush = Brush()
    is_masked: bool = False
    is_blended: bool = False
    # The text rendering mode: 0 fills, 1 strokes, 2 does both and 3 neither.
    text_mode: int = 0


class Step(NamedTuple):
    role: Role
    # As it is written in the drawing. A path's includes its outline.
    code: bytes
    paint: Paint
    fills: bool = False
    strokes: bool = False
    # The font, picture, form or gradient that it uses, and its kind and name among the drawing's resources.
    resource: pikepdf.Object | None = None
    key: tuple[str, str] | None = None
    # For a see-through mark, the one colour that is known to lie behind it.
    ground: Colour | None = None

    @property
    def is_picture(self) -> bool:
        return self.resource is not None and self.resource.get("/Subtype") == pikepdf.Name.Image

    @property
    def is_mark(self) -> bool:
        """Whether it puts anything on the page."""
        return self.fills or self.strokes

    @property
    def brushes(self) -> list[Brush]:
        return [self.paint.fill] * self.fills + [self.paint.stroke] * self.strokes

    @property
    def drawings(self) -> list[pikepdf.Object]:
        """The pictures, gradients, forms and patterns with which it marks the page."""
        used = [self.resource, *(brush.pattern for brush in self.brushes)] if self.is_mark else []
        return [each for each in used if each is not None]


def steps_of(drawing: pikepdf.Object) -> list[Step]:
    """The steps of a page, form or tiling pattern, without its tags or anything that is wholly invisible."""
    reader = _Reader(drawing.get("/Resources", pikepdf.Dictionary()))
    for instruction in pikepdf.parse_content_stream(drawing):
        if isinstance(instruction, pikepdf.ContentStreamInlineImage):
            raise Unconvertible("a picture that is written inline")
        reader.read(instruction)
    return reader.steps


def state_after(steps: list[Step]) -> list[Step]:
    """The steps that bring a fresh page to the state in which these leave it, and that draw nothing."""
    state: list[Step] = []
    opened: list[int] = []
    for step in steps:
        if step.role == "restore":
            del state[opened.pop() :]
        elif not step.is_mark:
            if step.role == "save":
                opened.append(len(state))
            state.append(step)
    return state


def end_of(steps: list[Step], mark: int) -> int:
    """The first place at which a picture can follow a mark. None may stand within a block of text."""
    if steps[mark].role != "text":
        return mark
    return next(place for place in range(mark, len(steps)) if steps[place].code == b"ET")


class _Reader:
    def __init__(self, resources: pikepdf.Object) -> None:
        self.steps: list[Step] = []
        self._resources = resources
        self._paint = Paint()
        self._saved: list[Paint] = []
        self._outline: list[Any] = []

    def read(self, instruction: pikepdf.ContentStreamInstruction) -> None:
        operator = str(instruction.operator)
        if operator in _PATH_BUILDERS:
            self._outline.append(instruction)
        elif operator in _PATH_PAINTERS:
            self._paint_path(operator)
        elif operator == "gs":
            self._add("paint", instruction, "/ExtGState")
            self._set_transparency(self._resources.ExtGState[str(instruction.operands[0])])
        elif operator.lower() in _COLOUR_SETTERS:
            self._set_colour(operator, instruction)
        elif operator in _LINE_SETTERS:
            self._add("setting", instruction)
        elif operator not in _TAGS:
            if self._outline:
                self.steps.append(Step("setting", pikepdf.unparse_content_stream(self._outline), self._paint))
                self._outline = []
            self._read_other(operator, instruction)

    def _read_other(self, operator: str, instruction: pikepdf.ContentStreamInstruction) -> None:
        paint = self._paint
        if operator == "q":
            self._saved.append(paint)
            self._add("save", instruction)
        elif operator == "Q":
            self._paint = self._saved.pop()
            self._add("restore", instruction)
        elif operator in _TEXT_SHOWERS:
            fills = paint.text_mode in (0, 2) and paint.fill.opacity > 0
            strokes = paint.text_mode in (1, 2) and paint.stroke.opacity > 0
            if fills or strokes:
                self._show_text(instruction, fills=fills, strokes=strokes)
        elif operator == "Do":
            self._place("object", instruction, "/XObject")
        elif operator == "sh":
            self._place("gradient", instruction, "/Shading")
        else:
            if operator == "Tr":
                self._paint = paint._replace(text_mode=int(instruction.operands[0]))
            self._add("setting", instruction, "/Font" if operator == "Tf" else "")

    def _add(self, role: Role, instruction: pikepdf.ContentStreamInstruction, kind: str = "") -> None:
        """`kind` is that of the resource which the instruction names first, if it names one."""
        step = Step(role, pikepdf.unparse_content_stream([instruction]), self._paint)
        if kind:
            name = str(instruction.operands[0])
            step = step._replace(resource=self._resources[kind][name], key=(kind, name))
        self.steps.append(step)

    def _place(self, role: Role, instruction: pikepdf.ContentStreamInstruction, kind: str) -> None:
        """Add a mark that brings its own colours, and takes only the opacity."""
        if opacity := self._paint.fill.opacity:
            self._add(role, instruction, kind)
            self.steps[-1] = self.steps[-1]._replace(
                fills=True, paint=self._paint._replace(fill=Brush(opacity=opacity))
            )

    def _show_text(self, instruction: pikepdf.ContentStreamInstruction, *, fills: bool, strokes: bool) -> None:
        code = pikepdf.unparse_content_stream([instruction])
        if self._paint.text_mode == 2 and fills != strokes:
            code = b"%d Tr %s 2 Tr" % (strokes, code)
        self.steps.append(Step("text", code, self._paint, fills=fills, strokes=strokes))

    def _paint_path(self, operator: str) -> None:
        fills, strokes = _PATH_PAINTERS[operator]
        fills = fills and self._paint.fill.opacity > 0
        strokes = strokes and self._paint.stroke.opacity > 0
        if not (fills or strokes):
            operator = "n"
        elif fills != strokes:
            operator = (_FILL_ALONE if fills else _STROKE_ALONE).get(operator, operator)
        code = pikepdf.unparse_content_stream(self._outline) + b" " + operator.encode()
        self._outline = []
        self.steps.append(Step("path", code, self._paint, fills=fills, strokes=strokes))

    def _set_transparency(self, state: pikepdf.Object) -> None:
        paint = self._paint
        if "/ca" in state:
            paint = paint._replace(fill=paint.fill._replace(opacity=float(state.ca)))
        if "/CA" in state:
            paint = paint._replace(stroke=paint.stroke._replace(opacity=float(state.CA)))
        if "/SMask" in state:
            paint = paint._replace(is_masked=isinstance(state.SMask, pikepdf.Dictionary))
        if "/BM" in state:
            paint = paint._replace(is_blended=pikepdf.Name.Normal != state.BM)
        self._paint = paint

    def _set_colour(self, operator: str, instruction: pikepdf.ContentStreamInstruction) -> None:
        operands = instruction.operands
        brush = self._paint.fill if operator.islower() else self._paint.stroke
        kind = ""
        if operator.lower() == "cs":
            brush = brush._replace(space=str(operands[0]))
            kind = "" if brush.space in (*_DEVICE_SPACES, "/Pattern") else "/ColorSpace"
        elif isinstance(operands[0], pikepdf.Name):
            brush = brush._replace(pattern=self._resources.Pattern[operands[0]])
            kind = "/Pattern"
        else:
            colour = tuple(float(number) for number in operands)
            if operator.lower().startswith("sc") and brush.space not in _DEVICE_SPACES:
                if self._resources.ColorSpace[brush.space][0] != pikepdf.Name.Lab:
                    raise Unconvertible(f"a colour in the profile '{brush.space[1:]}'")
                colour = from_lab(colour)
            brush = brush._replace(colour=colour, pattern=None)
        self._paint = self._paint._replace(fill=brush) if operator.islower() else self._paint._replace(stroke=brush)
        self._add("paint", instruction, kind)
