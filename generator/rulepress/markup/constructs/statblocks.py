"""The `statblock` fence of Obsidian's Fantasy Statblocks, which becomes what `::: stats` gives."""

import re
from collections.abc import Iterator
from typing import Any

from rulepress.markup.blocks import BlockReader
from rulepress.markup.construct import Block, Construct
from rulepress.markup.constructs.code import FENCE, add_code, take_fenced
from rulepress.markup.front_matter import text_of
from rulepress.markup.lines import Line, joined
from rulepress.markup.reading import Reading

# In pixels. The plug-in shows a small one.
PORTRAIT_WIDTH = 120

_SCORES = ("STR", "DEX", "CON", "INT", "WIS", "CHA")
_KIND = ("size", "type", "subtype", "alignment")
_ABOVE_SCORES = ("ac", "hp", "speed")
# The rest of the fields that the plug-in's usual layout shows, in its order.
_USUAL = (
    *("saves", "skillsaves", "damage_vulnerabilities", "damage_resistances", "damage_immunities"),
    *("condition_immunities", "senses", "languages", "cr", "qty", "traits", "spells", "actions", "bonus_actions"),
    *("reactions", "legendary_description", "legendary_actions", "mythic_description", "mythic_actions"),
    *("lair_actions", "regional_effects"),
)
_PLACED = ("name", "image", "hit_dice", "stats", *_KIND, *_ABOVE_SCORES)
_BORROWS = ("monster", "creature", "extends", "note")
_SETTINGS = (
    *("layout", "statblock", "dice", "render", "columns", "columnwidth", "columnheight", "forcecolumns"),
    *("bestiary", "export", "source", "modifier", "player", *_BORROWS),
)
_BONUSES = {"saves": "Saves", "skillsaves": "Skills"}


def _read(reader: BlockReader) -> bool:
    line = reader.line
    if not (fence := FENCE.match(line.text)) or fence[2].lower() != "statblock":
        return False
    inside = take_fenced(reader, fence)
    if (fields := _load(joined(inside))) is None:
        cause = "This stat block's YAML can't be read, so it prints as typed."
        reader.reading.warn(cause, "Put quotes round any value that holds a colon or starts with a sign.", line.number)
        add_code(reader, line, inside)
        return True
    shown = _shown(fields, reader.reading, line.number)
    if not shown.keys() - {"name", "qty"}:
        # A frame round a name would look as if its stats had been lost.
        count = f" × {_text(shown['qty'])}" if "qty" in shown else ""
        if "name" in shown:
            reader.read_into(reader.add("div", line=line), [Line(line.number, f"**{_text(shown['name'])}**{count}")])
        return True
    box = reader.add("div", line=line)
    box.set("class", "stats")
    text = "\n\n".join(_blocks(shown))
    reader.read_into(box, [Line(line.number, each) for each in text.split("\n")])
    return True


def _load(text: str) -> dict[str, Any] | None:
    import yaml

    try:
        # Aliases can make a few lines stand for millions.
        if any(isinstance(token, yaml.AliasToken) for token in yaml.scan(text)):
            return None
        # This loader makes only text, so +4 and 1/2 stay as typed.
        fields = yaml.load(text, yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError):
        return None
    return {key.lower(): value for key, value in fields.items()} if isinstance(fields, dict) else None


def _shown(fields: dict[str, Any], reading: Reading, line: int) -> dict[str, Any]:
    """The fields that the plug-in would show."""
    if borrowed := next((_text(fields[key]) for key in _BORROWS if fields.get(key)), ""):
        own = reading.front_matter if reading.front_matter.get("statblock") else {}
        if borrowed == text_of(own.get("name")):
            fields = {key: own[key] for key in (*_PLACED, *_USUAL) if key in own} | fields
        else:
            cause = f"'{borrowed[:60]}' is in Fantasy Statblocks' bestiary, so only the fields typed here print."
            reading.warn(cause, "Type its other fields into the block.", line)
        fields = {"name": borrowed} | fields
    is_usual = "5e" in (_text(fields.get("layout")) or reading.surroundings.stats_layout or "5e").lower()
    others = [key for key in fields if key not in (*_PLACED, *_USUAL, *_SETTINGS) and _text(fields[key])]
    if is_usual and others:
        cause = f"The stat block's usual layout doesn't show {', '.join(others)[:80]}, so neither does the page."
        reading.warn(cause, "To print every field, name another layout: 'layout: Mine'.", line)
    keys = (*_PLACED, *_USUAL) if is_usual else [key for key in fields if key not in _SETTINGS]
    shown = {key: fields[key] for key in keys if _text(fields.get(key))}
    if is_usual and isinstance(scores := shown.get("stats"), list) and len(scores) == len(_SCORES):
        shown["stats"] = dict(zip(_SCORES, map(_with_modifier, scores), strict=True))
    return shown


def _blocks(fields: dict[str, Any]) -> Iterator[str]:
    if "name" in fields:
        yield f"### {_text(fields['name'])}"
    size, kind, subtype, alignment = (_text(fields.get(key)) for key in _KIND)
    if line := ", ".join(filter(None, (" ".join(filter(None, (size, kind, subtype and f"({subtype})"))), alignment))):
        yield f"*{line}*"
    if "hit_dice" in fields:
        dice = _text(fields["hit_dice"])
        fields = fields | {"hp": f"{_text(fields['hp'])} ({dice})" if "hp" in fields else dice}
    yield from (_line(key, fields[key]) for key in _ABOVE_SCORES if key in fields)
    if isinstance(scores := fields.get("stats"), dict):
        rows = (scores, [":-:"] * len(scores), map(_text, scores.values()))
        yield "\n".join(f"| {' | '.join(row)} |" for row in rows)
    elif scores:
        yield _line("stats", scores)
    rest = {key: value for key, value in fields.items() if key not in _PLACED}
    passages = {key: value for key, value in rest.items() if _is_passage(key, value)}
    yield from (_line(key, value) for key, value in rest.items() if key not in passages)
    for key, value in passages.items():
        opening = key.replace("_actions", "_description")
        if key.endswith("_description") and key.replace("_description", "_actions") in passages:
            continue
        if key not in ("traits", "spells", "description") and not key.endswith("_description"):
            yield f"#### {_label(key)}"
        yield from _paragraphs(passages[opening]) if opening != key and opening in passages else ()
        yield from _paragraphs(value)
    if "image" in fields:
        yield f"![[{_text(fields['image']).strip('![]')}|{PORTRAIT_WIDTH}]]"


def _is_passage(key: str, value: object) -> bool:
    is_named = isinstance(value, list) and any(
        isinstance(each, dict) and {"name", "desc"} & set(each) for each in value
    )
    return is_named or key in ("traits", "spells") or key.endswith(("description", "actions"))


def _paragraphs(value: Any) -> Iterator[str]:
    for item in value if isinstance(value, list) else [value]:
        if not isinstance(item, dict):
            yield _text(item)
        elif {"name", "desc", "text"} & item.keys():
            name = _text(item.get("name")).rstrip(".")
            words = _text(item.get("desc") or item.get("text"))
            yield f"***{name}.*** {words}" if name else words
            yield from _paragraphs(item.get("traits", []))
        else:
            yield from (f"*{name}:* {_text(words)}" for name, words in item.items())


def _line(key: str, value: object) -> str:
    return f"**{_label(key)}** {_text(value, is_bonus=key in _BONUSES)}"


def _label(key: str) -> str:
    return _BONUSES.get(key) or (key.upper() if len(key) <= 3 else key.replace("_", " ").title())


def _text(value: object, *, is_bonus: bool = False) -> str:
    if isinstance(value, list):
        return ", ".join(filter(None, (_text(each, is_bonus=is_bonus) for each in value)))
    if isinstance(value, dict):
        pairs = ((str(name), _text(each)) for name, each in value.items())
        signed = ((name, f"+{text}" if is_bonus and text.isdecimal() else text) for name, text in pairs)
        return ", ".join(f"{name[:1].upper()}{name[1:]} {text}" for name, text in signed if text)
    return text_of(value)


def _with_modifier(score: object) -> str:
    """As the plug-in shows a score."""
    text = _text(score)
    return f"{text} ({(int(text) - 10) // 2:+})" if re.fullmatch(r"[0-9]{1,3}", text) else text


CONSTRUCT = Construct(blocks=(Block(openers="`~", read=_read),))
