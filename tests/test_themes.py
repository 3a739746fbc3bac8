from itertools import product

import pypdfium2
import pytest

from ink import ink, is_grey, pages_in

GAMES = {"gunfight": ("--set", "tonight=on"), "starter": ()}
# The rest of the looks are left to `make test-slow`.
EVERYDAY = {("gunfight", "default", "a4")}
LOOKS = [
    pytest.param(*look, marks=() if look in EVERYDAY else pytest.mark.slow)
    for look in product(GAMES, ("default", "classic", "ink-saver", "typewriter"), ("a4", "letter"))
]


def build(built, game, theme, paper="a4"):
    # The same arguments as other tests use, so that the build is shared.
    if (theme, paper) == ("default", "a4"):
        return built(game, "--bleed", *GAMES[game])
    return built(game, "--theme", theme, "--paper", paper, *GAMES[game])


def page_counts(folder):
    """Of all but the decks whose spares depend on the paper."""
    names = {page.stem for page in folder.glob("*.html")} - {"index", "weapon-cards", "tonight-enemies", "folk-cards"}
    return {name: len(pypdfium2.PdfDocument(folder / f"{name}.pdf")) for name in names}


@pytest.mark.parametrize(("game", "theme", "paper"), LOOKS)
def test_every_document_builds_without_a_warning_and_keeps_its_pages(built, game, theme, paper):
    counts, usual = page_counts(build(built, game, theme, paper)), page_counts(build(built, game, "default"))
    assert "zine" in counts
    assert counts == usual


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_ink_saver_is_black_only_and_saves_ink(built, game):
    saver = build(built, game, "ink-saver")
    assert all(map(is_grey, pages_in(saver)))
    assert ink(saver) <= 0.7 * ink(build(built, game, "default"))


@pytest.mark.slow
@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_screens_fit_landscape(built, paper):
    names = [f"screen-{system}{side}" for system in ("firefight", "playing-with-fire") for side in ("", "-players")]
    folder = built("gunfight", "--orientation", "landscape", "--paper", paper, *(f"--only={name}" for name in names))
    for name in names:
        sizes = [page.get_size() for page in pypdfium2.PdfDocument(folder / f"{name}.pdf")]
        assert len(sizes) == 4 and all(width > height for width, height in sizes)
