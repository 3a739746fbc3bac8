import gc
import io
import os
import signal
from contextlib import redirect_stderr, redirect_stdout
from functools import cache
from pathlib import Path
from typing import NamedTuple

import chardet
import pytest
from filelock import FileLock

import rulepress
from browser_fixtures import browser, phone, visit  # noqa: F401
from rulepress.build import fingerprint
from rulepress.cli import main
from rulepress.disk.resources import TEMPLATES
from rulepress.project.trust import answers_file, remember_answer

# A shell's background job ignores Ctrl+C, and so would the commands that tests send it to.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session", autouse=True)
def _settings_of_nobody(tmp_path_factory):
    """No test, nor any command that it starts, sees the settings of whoever runs it."""
    folder = tmp_path_factory.mktemp("settings")
    with pytest.MonkeyPatch.context() as patch:
        for name in ("XDG_CONFIG_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
            patch.setenv(name, str(folder))
        assert answers_file().is_relative_to(folder)
        remember_answer(Path(__file__).parent / "questions/format-1", is_trusted=True)
        yield


@pytest.fixture(scope="session", autouse=True)
def _nothing_worked_out_twice():
    """Every build hashes all of rulepress and tells the encoding of its templates, and gets the same answers."""
    tool_hash = fingerprint.tool_hash
    detect = chardet.detect
    hash_of = cache(lambda version: tool_hash())
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(fingerprint, "tool_hash", lambda: hash_of(rulepress.__version__))
        patch.setattr(chardet, "detect", cache(detect))
        yield


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    seen = set()
    for item in items:
        if item.get_closest_marker("slow_but_first"):
            if item.function in seen:
                item.add_marker(pytest.mark.slow)
            seen.add(item.function)


def pytest_collection_finish():
    """The collector needn't scan thousands of tests, and every library, again and again."""
    gc.freeze()
    gc.set_threshold(50_000, 20, 20)


class Ran(NamedTuple):
    status: int
    out: str
    err: str


def _run(*arguments):
    out, err = io.StringIO(), io.StringIO()
    with redirect_stdout(out), redirect_stderr(err):
        status = main([str(each) for each in arguments])
    return Ran(status, out.getvalue(), err.getvalue())


@pytest.fixture
def run(tmp_path, monkeypatch, one_core):
    """The command, run in this process alone, in an empty folder."""
    # Many tests share a style sheet, which takes longer to parse than a short document does to lay out.
    monkeypatch.setattr("rulepress.press.weasy.styles.MOST_KEPT", 100)
    monkeypatch.chdir(tmp_path)
    return _run


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def one_core(monkeypatch):
    """Builds start no worker, which takes longer than a short document does."""
    monkeypatch.setattr("rulepress.build.layout_jobs.cores", lambda: 1)


@pytest.fixture
def installed_fonts(tmp_path_factory, monkeypatch):
    """The only folder of installed fonts. It starts with one that has no letter that the bundled fonts lack."""
    folder = tmp_path_factory.mktemp("fonts")
    (folder / "plain.ttf").write_bytes((TEMPLATES / "fonts/courier-prime/CourierPrime-Regular.ttf").read_bytes())
    settings = folder / "fonts.conf"
    usual = '<include ignore_missing="yes">/etc/fonts/fonts.conf</include><reset-dirs/>'
    settings.write_text(f"<fontconfig><cachedir>{folder}-cache</cachedir>{usual}<dir>{folder}</dir></fontconfig>")
    monkeypatch.setenv("FONTCONFIG_FILE", str(settings))
    return folder


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """Builds a bundled game with some options, once for all tests and test processes. Don't change the result."""
    root = tmp_path_factory.getbasetemp()
    root = root.parent if "PYTEST_XDIST_WORKER" in os.environ else root

    def built(*arguments):
        folder = root / "-".join(("built", *arguments)).replace("=", "-")
        with FileLock(f"{folder}.lock"):
            if not (folder / "index.html").exists():
                ran = _run("build", *arguments, "--out", folder)
                assert ran.status == 0, ran.err
                assert "warning:" not in ran.err, ran.err
        return folder

    return built


@pytest.fixture(scope="session")
def kit(built):
    return built("gunfight", "--bleed", "--set", "tonight=on")
