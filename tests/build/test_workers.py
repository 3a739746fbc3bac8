import os

import psutil
import pytest

from composing import compose
from rulepress.build import worker
from rulepress.build.workers import Workers
from rulepress.problems import RulepressError


@pytest.fixture
def documents(game, monkeypatch):
    monkeypatch.setattr(os, "sched_getaffinity", lambda process: {0, 1}, raising=False)
    monkeypatch.setattr("rulepress.build.workers.MOST_PROCESSES", 2)
    return list(compose(game).documents.values())


def own_workers():
    children = (child for child in psutil.Process().children() if child.status() != psutil.STATUS_ZOMBIE)
    return [child for child in children if worker.__name__ in child.cmdline()]


def hand_over(workers, composed):
    """Add a document, and wait until the worker has taken it."""
    workers.start(2)
    workers.add(composed)
    (child,) = own_workers()
    while workers._waiting:
        assert not psutil.wait_procs([child], 0.002)[0]
    return child


def test_a_lone_document_needs_no_other_process(documents):
    with Workers() as workers:
        workers.start(1)
        workers.add(documents[0])
        assert not own_workers()
        assert [composed for composed, _ in workers.results()] == documents[:1]


def test_a_worker_makes_the_same_bytes_and_then_leaves(documents):
    with Workers() as workers:
        hand_over(workers, documents[0])
        workers.add(documents[1])
        made = {composed.name: pressed for composed, pressed in workers.results()}
    assert made == {composed.name: worker.lay_out(composed) for composed in documents}
    assert not own_workers()


def test_a_worker_that_dies_is_reported(documents):
    with Workers() as workers, pytest.raises(RulepressError, match="'sheet' stopped suddenly"):
        hand_over(workers, documents[0]).kill()
        list(workers.results())
