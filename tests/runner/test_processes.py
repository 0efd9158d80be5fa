"""A machine that stalls is not a student's endless loop."""

import json
import signal
import sys
from functools import partial

import pytest

from course_lib.grading.assignments import open_assignment
from course_lib.grading.marking import Job, Marker, Settings
from course_lib.runner import processes
from course_lib.runner.answers import run_notebook
from course_lib.runner.notebook_file import Cell, Notebook
from course_lib.runner.processes import LocalWorker, worker_beside
from tests.grading.classes import needs_bubblewrap, solved

POSIX = pytest.mark.skipif(sys.platform == "win32", reason="stops a process with a signal")
ONLY_ONCE = "import os, time\nif not os.path.exists('seen'):\n    open('seen', 'w').close()\n    {}\n"


def answer_to(code, start):
    return run_notebook(Notebook([Cell("code", code)]), {"a": {"names": ["a"]}}, start, seconds=1).answers["a"]


@pytest.mark.parametrize("accident", ["os._exit(1)", "time.sleep(60)"])
def test_a_failure_that_does_not_recur_costs_nothing(tmp_path, accident):
    code = ONLY_ONCE.format(accident) + "    a = 0\nelse:\n    a = 2"
    assert answer_to(code, partial(LocalWorker, tmp_path))["values"] == {"a": 2}


def test_code_that_sleeps_for_ever_times_out(tmp_path):
    answer = answer_to("import time\na = time.sleep(600)", partial(LocalWorker, tmp_path))
    assert answer["error"]["type"] == "Timeout"


@POSIX
def test_time_spent_held_up_is_not_charged(tmp_path):
    code = "import os\na = os.system(f'kill -STOP {os.getpid()}; sleep 2; kill -CONT {os.getpid()}')"
    assert answer_to(code, partial(LocalWorker, tmp_path))["values"] == {"a": 0}


@POSIX
def test_a_stalled_run_is_unfinished_and_nothing_is_stored(tmp_path, monkeypatch):
    monkeypatch.setattr(processes, "STALL_SECONDS", 3)
    monkeypatch.setattr(processes, "STALL_FACTOR", 0)
    assignment, stalling = open_assignment("example"), tmp_path / "stalling"
    code = f"import os\nif os.path.exists({str(stalling)!r}): os.kill(os.getpid(), {signal.SIGSTOP})\nstricter = 'C'"
    job = Job(tmp_path / "ann.ipynb", "ann", "en")
    job.notebook.write_text(json.dumps(solved(assignment, stricter=code)), encoding="utf-8")
    marker = Marker(assignment, Settings(isolated=False), tmp_path / "results")
    stalling.touch()
    marker.mark([job], [])
    assert marker.results(job) is None and "stalled" in marker.failures[job]

    monkeypatch.undo()
    stalling.unlink()
    assert marker.mark([job], []) == 1
    assert [result.status for result in marker.results(job)] == ["right", "right", "right", "written"]
    assert "def lost_mail" in marker.results(job)[2].marked


@pytest.mark.parametrize("isolated", [True, False])
def test_each_notebook_gets_its_own_copy_of_the_data_files(tmp_path, isolated):
    files = {"数据/two.txt": tmp_path / "kept.txt"}
    files["数据/two.txt"].write_text("2")
    files["数据/two.txt"].chmod(0o600)
    code = "a = int(open('数据/two.txt').read())\nopen('数据/two.txt', 'w').close()"
    if isolated:
        needs_bubblewrap()
        from course_lib.grading.sandbox import Sandbox

        with Sandbox(files=files) as sandbox:
            answers = [answer_to(code, sandbox.worker) for _ in range(2)]
    else:
        answers = [answer_to(code, partial(worker_beside, files)) for _ in range(2)]
    assert [answer["values"] for answer in answers] == [{"a": 2}] * 2
