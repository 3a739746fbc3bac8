import pytest

from composing import compose


@pytest.fixture
def book(run, write):
    """Composes a folder of these files."""

    def book(files, source="book", **options):
        for name, content in files.items():
            write(f"book/{name}", content)
        return compose(source, **options)

    return book
