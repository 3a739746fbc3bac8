import pytest

from composing import HANDOUT, HEAD, SWING, compose


@pytest.fixture
def page(run, write):
    """Composes a project whose one handout is this Markdown."""

    def page(text, toml=SWING, **options):
        write("game.toml", HEAD + toml + HANDOUT)
        write("page.md", text)
        return compose(".", **options)

    return page
