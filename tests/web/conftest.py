import pytest

from composing import compose


def _write_site(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    made = compose(folder)
    # Some tests use, on purpose, dice that other rollers read differently.
    assert [each for each in made.said if "is read as" not in each] == []
    (folder / "output/assets").mkdir(parents=True, exist_ok=True)
    for name, document in made.documents.items():
        (folder / f"output/{name}.html").write_text(document.web_page(""), encoding="utf-8")
        for address, data in document.assets.items():
            (folder / "output" / address).write_bytes(data)
    return folder / "output"


@pytest.fixture(scope="session")
def site_of(tmp_path_factory):
    """Writes a project's files, and gives the folder of its web pages. Nothing is laid out for print."""
    return lambda files, folder=None: _write_site(folder or tmp_path_factory.mktemp("web"), files)


@pytest.fixture
def block_storage():
    """Makes a page's storage refuse, as it does where the reader has blocked cookies."""
    script = """for (const name of ["localStorage", "sessionStorage"]) {
      Object.defineProperty(window, name, { get() { throw new DOMException("Blocked", "SecurityError") } });
    }"""
    return lambda page: page.add_init_script(script)
