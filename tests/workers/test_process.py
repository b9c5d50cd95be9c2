"""A worker never outlives its parent, and never keeps it from exiting."""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from functools import partial
from pathlib import Path

import pytest

from bot.workers.process import START_AGAIN, WorkerProcess, WorkerUnavailable

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs signals")

ROOT = Path(__file__).parents[2]

# As careless as a script can be: it has no guard against being imported, and it closes nothing.
PARENT = """
import os, threading
from functools import partial
from bot.workers.process import WorkerProcess
worker = WorkerProcess("thinker", int, start_limit=120, low_priority=True)
print(worker.run(os.getpid, 120), flush=True)
input()
print(worker.run(partial(os.getenv, "NUMBA_NUM_THREADS"), 120), flush=True)
endless = partial(exec, "print('thinking', flush=True)\\nwhile True: pass", {})
threading.Thread(target=worker.run, args=(endless, 120), daemon=True).start()
input()
"""


@pytest.mark.parametrize("killed", [True, False])
def test_a_worker_ignores_signals_and_goes_with_its_parent_even_in_mid_job(tmp_path, killed):
    (script := tmp_path / "parent.py").write_text(PARENT)
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, script], env=environment, text=True, **pipes) as parent:
        try:
            worker = int(parent.stdout.readline())
            assert os.getpriority(os.PRIO_PROCESS, worker) == 19
            os.kill(worker, signal.SIGINT)
            os.kill(worker, signal.SIGTERM)
            print(file=parent.stdin, flush=True)
            assert (parent.stdout.readline(), parent.stdout.readline()) == ("1\n", "thinking\n")
            if killed:
                parent.kill()
            # The worker holds standard error too, so that ends only when it has gone.
            said, complained = parent.communicate("\n", timeout=120)
        finally:
            parent.kill()
    assert not said
    assert killed or (parent.returncode, complained) == (0, "")


@pytest.fixture
def worker():
    made = WorkerProcess("test", partial(os.putenv, "PREPARED", "yes"), start_limit=60)
    yield made
    made.close()


def assert_gone(pid):
    with pytest.raises(ProcessLookupError):
        os.kill(pid, 0)


@pytest.mark.parametrize(
    ("job", "limit"), [(partial(os._exit, 1), 60), (partial(time.sleep, 600), 0.1), (partial(int, "x"), 60)]
)
def test_a_failed_job_leaves_a_fresh_worker_that_is_prepared(worker, job, limit):
    first = worker.run(os.getpid, 60)
    with pytest.raises(WorkerUnavailable):
        worker.run(job, limit)
    assert_gone(first)
    assert worker.run(partial(subprocess.getoutput, "echo $PREPARED"), 60) == "yes"


def test_a_worker_that_is_killed_while_idle_costs_at_most_one_job(worker):
    os.kill(first := worker.run(os.getpid, 60), signal.SIGKILL)
    with suppress(WorkerUnavailable):
        worker.run(os.getpid, 5)
    assert worker.run(os.getpid, 60) != first


def test_closing_ends_the_worker_for_good(worker):
    pid = worker.run(os.getpid, 60)
    worker.close()
    assert_gone(pid)
    with pytest.raises(WorkerUnavailable, match="closed"):
        worker.run(os.getpid, 60)


def test_a_worker_imports_nothing_from_the_folder_that_it_is_run_in(tmp_path):
    (folder := tmp_path / "folder").mkdir()
    (folder / "signal.py").write_text("raise SystemExit('imported')")
    (script := tmp_path / "parent.py").write_text(
        "from bot.workers.process import WorkerProcess\n"
        "print(WorkerProcess('test', int, start_limit=60).run(int, 60))"
    )
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    run = subprocess.run(
        [sys.executable, script], cwd=folder, env=environment, capture_output=True, text=True
    )
    assert (run.stdout, run.stderr) == ("0\n", "")


def asks_to_start_again(lives):
    with lives.open("a") as file:
        print(os.getpid(), file=file)
    return START_AGAIN


def test_a_worker_that_asks_to_start_again_is_replaced_once(tmp_path):
    worker = WorkerProcess("test", partial(asks_to_start_again, tmp_path / "lives"), start_limit=60)
    try:
        pid = worker.run(os.getpid, 60)
        first, second = map(int, (tmp_path / "lives").read_text().split())
        assert pid == second
        assert_gone(first)
    finally:
        worker.close()
