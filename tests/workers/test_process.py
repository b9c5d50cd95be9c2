"""A worker never outlives its parent, and never keeps it from exiting."""

import os
import signal
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import pytest

from bot.workers.child import START_AGAIN
from bot.workers.process import WorkerProcess

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs signals")

ROOT = Path(__file__).parents[2]

# As careless as a script can be: it has no guard against being imported, and it closes nothing.
PARENT = """
import os, sys
from functools import partial
from bot.workers.process import WorkerProcess
worker = WorkerProcess("thinker", int, start_limit=120, low_priority=True)
worker.start()
print(worker.submit(os.getpid, 120).result(), flush=True)
input()
print(worker.submit(partial(os.getenv, "NUMBA_NUM_THREADS"), 120).result(), flush=True)
worker.submit(partial(exec, "print('thinking', flush=True)\\nwhile True: pass", {}), 120)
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
            assert (parent.stdout.readline(), parent.stderr.readline()) == ("1\n", "thinking\n")
            if killed:
                parent.kill()
            # The worker holds standard error too, so that ends only when it has gone.
            said, complained = parent.communicate("\n", timeout=120)
        finally:
            parent.kill()
    assert not said
    assert killed or (parent.returncode, complained) == (0, "")


def test_a_worker_goes_when_nothing_holds_it():
    worker = WorkerProcess("thinker", int, start_limit=120)
    worker.start()
    pid = worker.submit(os.getpid, 120).result()
    del worker
    with pytest.raises(ProcessLookupError):
        for _ in range(1200):
            os.kill(pid, 0)
            time.sleep(0.05)


def test_a_worker_imports_nothing_from_the_folder_that_it_is_run_in(tmp_path, monkeypatch):
    (tmp_path / "pickle.py").write_text("raise SystemExit")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [str(ROOT / entry) for entry in sys.path])
    worker = WorkerProcess("test", int, start_limit=60)
    try:
        worker.start()
        assert worker.submit(partial(bytes, 1 << 20), 60).result() == bytes(1 << 20)
    finally:
        worker.close()


def asks_to_start_again(lives):
    with lives.open("a") as file:
        print(os.getpid(), file=file)
    return START_AGAIN


def test_a_worker_that_asks_to_start_again_is_replaced_once(tmp_path):
    worker = WorkerProcess("test", partial(asks_to_start_again, tmp_path / "lives"), start_limit=60)
    try:
        worker.start()
        first, second = map(int, (tmp_path / "lives").read_text().split())
        assert worker.submit(os.getpid, 60).result() == second != first
    finally:
        worker.close()
