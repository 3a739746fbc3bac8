"""Generated books, decks and photos, the same on every run."""

from __future__ import annotations

from io import BytesIO
from pathlib import Path
from random import Random

from PIL import Image

# The mix of a real rulebook: 34,000 words in 31 uneven chapters, with 240 lesser headings, 300 list items, 1,300 bold
# terms and a few tables.
CHAPTERS = 31
SECTIONS_IN_CHAPTERS = (2, 1, 4, 1, 8, 2, 4, 1, 7, 3, 2, 10, 1, 5)
PHOTO_PIXELS = (4000, 3000)
_WORDS = (
    "the a of to and you your it is in for with when or that they can on if their roll crew action player choose "
    "harbour lantern debt rival favour trouble clock district risk effect position stress bargain coin rumour patrol "
    "smuggler warehouse consequence opportunity character dangerous carefully describe together situation advantage "
    "might should takes gives marks spends knows finds makes two each every new more another before after against"
)
_VOCABULARY = _WORDS.split()
_WEIGHTS = [1 / (place + 12) for place in range(len(_VOCABULARY))]


def _phrase(random: Random, words: int) -> str:
    return " ".join(random.choices(_VOCABULARY, _WEIGHTS, k=words))


def _sentence(random: Random) -> str:
    mark = random.choices(("**", "*", ""), (6, 1, 4))[0]
    start = _phrase(random, random.randint(2, 9)).capitalize()
    return f"{start} {mark}{_phrase(random, random.randint(1, 2))}{mark} {_phrase(random, random.randint(3, 13))}."


def _paragraph(random: Random) -> str:
    return " ".join(_sentence(random) for _ in range(random.randint(2, 5)))


def _section(random: Random) -> list[str]:
    blocks = [f"## {_phrase(random, 3).title()}", _paragraph(random), _paragraph(random)]
    if random.random() < 0.55:
        blocks.append("\n".join(f"* {_sentence(random)}" for _ in range(random.randint(3, 7))))
    if random.random() < 0.1:
        rows = (f"| {row} | {_phrase(random, 2)} | {_phrase(random, 7)} |" for row in range(1, 7))
        blocks.append("\n".join(("| d6 | Result | Detail |", "|---|---|---|", *rows)))
    for _ in range(random.choice((0, 1, 1, 3))):
        blocks += [f"### {_phrase(random, 2).title()}", _paragraph(random), _paragraph(random)]
    return blocks


def book(chapters: int = CHAPTERS) -> str:
    """A rulebook in Markdown."""
    random = Random(1)
    blocks = []
    for number in range(chapters):
        blocks += [f"# {_phrase(random, 2).title()} {number + 1}", _paragraph(random)]
        for _ in range(SECTIONS_IN_CHAPTERS[number % len(SECTIONS_IN_CHAPTERS)]):
            blocks += _section(random)
    return "\n\n".join(blocks) + "\n"


def deck(cards: int, copies: int = 1) -> str:
    """A deck as CSV, with a back for each card."""
    random = Random(1)
    rows = (
        f"Item {number},{number % 50} gp,d6,{_phrase(random, 30).capitalize()}.,Gear,{copies}\n"
        for number in range(cards)
    )
    return "Name,Cost,Damage,Text,Back,Copies\n" + "".join(rows)


def _photo() -> bytes:
    """Noise at several scales has the detail of a photo at any size, and makes a JPEG of about 3 MB."""
    random = Random(1)
    photo = Image.new("RGB", (1, 1), "grey")
    for width, strength in ((8, 0.9), (60, 0.35), (400, 0.2), (2000, 0.13)):
        size = width, width * 3 // 4
        noise = Image.frombytes("RGB", size, random.randbytes(size[0] * size[1] * 3))
        photo = Image.blend(photo.resize(size, Image.Resampling.BICUBIC), noise, strength)
    file = BytesIO()
    photo.resize(PHOTO_PIXELS, Image.Resampling.BICUBIC).save(file, "JPEG", quality=90)
    return file.getvalue()


def photo_deck(folder: Path, cards: int) -> Path:
    """Write a deck with a different photo on each card, and give its file."""
    folder.mkdir()
    photo = _photo()
    for number in range(cards):
        # Its first steps of quantisation give each its own pixels, without the cost of encoding it again.
        step = photo.index(b"\xff\xdb") + 5
        own = bytes([1 + number % 4, 1 + number // 4 % 8, 1 + number // 32])
        (folder / f"{number}.jpg").write_bytes(photo[:step] + own + photo[step + len(own) :])
    rows = (f"Place {number},{number}.jpg,A view from the road.\n" for number in range(cards))
    (folder / "places.csv").write_text("Name,Image,Text\n" + "".join(rows))
    return folder / "places.csv"
