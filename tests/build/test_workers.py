import os
import signal
from functools import partial

import psutil
import pytest

from composing import compose
from rulepress.build import layout_jobs
from rulepress.build.layout_jobs import LayoutJobs
from rulepress.workers.pool import Pool, WorkerDied


@pytest.fixture
def documents(game, monkeypatch):
    monkeypatch.setattr(layout_jobs, "cores", lambda: 2)
    monkeypatch.setattr(layout_jobs, "MOST_PROCESSES", 2)
    return list(compose(game).documents.values())


def own_workers():
    children = (child for child in psutil.Process().children() if child.status() != psutil.STATUS_ZOMBIE)
    return [child for child in children if "rulepress.workers" in child.cmdline()]


def test_a_lone_document_needs_no_other_process(documents):
    with LayoutJobs(print) as jobs:
        jobs.expect(1)
        jobs.add(documents[0], None)
        assert not own_workers()
        assert [name for name, _ in jobs.results()] == ["sheet"]


def test_a_worker_makes_the_same_bytes_tells_of_faults_and_then_leaves(documents):
    with Pool() as pool:
        pool.grow_to(1)
        assert pool.submit(partial(layout_jobs.press, documents[0])).result() == layout_jobs.press(documents[0])
        with pytest.raises(RuntimeError, match="ZeroDivisionError"):
            pool.submit(partial(divmod, 1, 0)).result()
        (worker,) = own_workers()
        with pytest.raises(WorkerDied):
            pool.submit(partial(os.kill, worker.pid, signal.SIGKILL)).result()
    assert not own_workers()
