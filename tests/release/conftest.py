import shutil

import pytest

from released import ARCHIVE


@pytest.fixture(scope="session")
def unpacked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("release")
    shutil.unpack_archive(ARCHIVE, folder)
    return folder


@pytest.fixture
def kept(unpacked, run, monkeypatch):
    """The folder of things that users kept from the release, made the current one. Don't change it."""
    monkeypatch.chdir(unpacked)
    return unpacked
