"""Bytes to text, however the file was saved."""

import codecs
import re
import unicodedata

from rulepress.problems import Problem, RulepressError

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
# What Windows and old Macs save in; offered every encoding, the detector picks ones that nobody uses.
_CODE_PAGES = [*(f"cp{page}" for page in (*range(1250, 1258), 932, 950)), "euc_kr", "gb18030", "mac_roman"]
# Unicode keeps these for a program's own use, so no font has them. Ours mark where a tag's HTML goes.
TAG_START, TAG_END = "\ufdd0", "\ufdd1"
_RESERVED = re.compile("[\ufdd0-\ufdef]")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")
# Western text has a few accented letters among plain ones, and signs only at the edges of words.
_NOT_WESTERN = re.compile(r"[À-ÿ]{4}|\b[À-ÿ]{3}\b|[^\W\d][ƒ†‡ˆ‰‹›˜Ÿ¡-¬¯-³µ¶¸-¿][^\W\d]|[a-z][À-ÖØ-ÞŠŽ]")
_CYRILLIC_WORD = re.compile(r"\b(?:[А-ЯЁІЇЄҐ]?[а-яёіїєґ]+|[А-ЯЁІЇЄҐ]+)\b")


def decode(data: bytes, file: str) -> str:
    """The text in NFC, with `\\n` line ends and no byte-order mark."""
    text = _read(data)
    if text is None or len(_CONTROL.findall(text)) > 1 + len(text) // 20:
        cause = "This file is not text, or its encoding can't be told."
        raise RulepressError([Problem(cause, "Save it again as plain text in UTF-8.", file)])
    text = text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")
    if control := _CONTROL.search(text):
        cause = f"This line holds an invisible control character (U+{ord(control[0]):04X}), which is not text."
        line = text.count("\n", 0, control.start()) + 1
        raise RulepressError([Problem(cause, "Delete it, or type the line again.", file, line)])
    return unmarked(unicodedata.normalize("NFC", text))


def unmarked(text: str) -> str:
    """Text that can't be taken for our own markers."""
    return _RESERVED.sub("\ufffd", text)


def _read(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return _attempt(data, encoding)
    if data.count(0) > 1 + len(data) // 20:
        return _detect(data, ["utf_16_le", "utf_16_be", "utf_32_le", "utf_32_be"])
    if (text := _attempt(data, "utf-8")) is not None:
        return text
    # A short table gives a detector too little to go on, so the two commonest code pages come first.
    if (text := _attempt(data, "cp1252")) and not _NOT_WESTERN.search(text):
        return text
    if (text := _attempt(data, "cp1251")) and _is_cyrillic(text):
        return text
    return _detect(data, _CODE_PAGES)


def _attempt(data: bytes, encoding: str) -> str | None:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        return None


def _is_cyrillic(text: str) -> bool:
    letters = "".join(_CYRILLIC_WORD.findall(text)).lower()
    vowels = sum(map(letters.count, "аеёиоуыэюяіїє"))
    foreign = sum(char.isalpha() and not char.isascii() for char in text)
    return len(letters) > 0.9 * foreign and vowels > 0.25 * len(letters)


def _detect(data: bytes, encodings: list[str]) -> str | None:
    from charset_normalizer import from_bytes

    best = from_bytes(data, cp_isolation=encodings).best()
    return None if best is None else str(best)
