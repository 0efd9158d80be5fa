"""Reruns, interruptions, and the marks that a teacher types into grades.csv."""

import shutil
import signal
import subprocess
import sys
import time

import openpyxl
import psutil
import pytest

from course_lib.grading import marking
from course_lib.grading.assignments import EXAMPLE, open_assignment
from course_lib.grading.release import release
from tests.grading.classes import course, needs_bubblewrap, read_grades, save, solved, write_grades

ANN, BO, CY = "007", "202301010042", "009"


@pytest.fixture(scope="module")
def first_run(tmp_path_factory):
    needs_bubblewrap()
    root = tmp_path_factory.mktemp("first")
    assignment = release(EXAMPLE, root / "hw", roster={ANN: "安", BO: "波", CY: "慈"})
    save(root / "in" / f"{ANN}.ipynb", solved(assignment, ANN))
    save(root / "in" / f"{BO}.ipynb", solved(assignment, BO, stricter="stricter = 'A'"))
    assert course("grade", root / "hw", root / "in", "--out", root / "out") == 0
    return root


@pytest.fixture
def out(first_run, tmp_path):
    shutil.copytree(first_run, tmp_path, dirs_exist_ok=True)
    return tmp_path / "out"


def regrade(out, *options, status=0):
    assert course("grade", out.parent / "hw", out.parent / "in", "--out", out, *options) == status
    return read_grades(out)


def edit(out, changes, **saving):
    rows = read_grades(out)
    write_grades(out / "grades.csv", (row | changes.get(student, {}) for student, row in rows.items()), **saving)


def test_a_rerun_runs_only_what_changed_and_keeps_the_teachers_marks(out, capsys):
    before = (out / "grades.csv").read_bytes()
    regrade(out)
    assert "run this time: 0" in capsys.readouterr().out and (out / "grades.csv").read_bytes() == before
    edit(out, {BO: {"advice": "1.5", "first_week": "1"}})
    save(out.parent / "in" / f"{BO}.ipynb", solved(open_assignment(str(out.parent / "hw")), BO))
    row = regrade(out)[BO]
    assert "run this time: 1" in capsys.readouterr().out
    assert (row["first_week"], row["stricter"], row["advice"], row["score"]) == ("1", "1", "1.5", "6.5")
    assert "has changed since you marked" in row["notes"]
    edit(out, {BO: {"notes": ""}})
    assert regrade(out)[BO]["notes"] == "Set by hand: first_week."


def test_marks_survive_what_excel_does_to_the_file(out):
    changes = {
        ANN: {"student": "7", "advice": "1,5", "comment": "=很好", "late": "两天"},
        BO: {"student": "2,02301E+11", "advice": "２", "stricter": "0,5"},
    }
    edit(out, changes, encoding="gbk", delimiter=";")
    for _ in range(2):
        rows = regrade(out)
        assert [(row["score"], row["max_score"]) for row in rows.values()] == [("7.5", "8"), ("7.5", "8"), ("", "8")]
        assert (rows[ANN]["comment"], rows[ANN]["late"]) == ("'=很好", "两天")
    page = (out / "feedback" / f"{ANN}.html").read_text(encoding="utf-8")
    assert "=很好" in page and "7.5 / 8" in page and "两天" not in page


def test_emptying_a_cell_undoes_an_override(out):
    edit(out, {ANN: {"stricter": "0"}, BO: {"score": "3"}, CY: {"score": "4"}})
    rows = regrade(out)
    assert [(row["status"], row["score"]) for row in rows.values()] == [
        ("graded", "5"),
        ("graded", "3"),
        ("graded", "4"),
    ]
    edit(out, {ANN: {"stricter": ""}, BO: {"score": ""}, CY: {"score": ""}})
    assert [(row["score"], row["notes"]) for row in regrade(out).values()] == [("6", ""), ("5", ""), ("", "")]


def test_a_total_added_up_by_hand_still_follows_the_questions(out):
    edit(out, {ANN: {"advice": "2", "score": "8"}})
    assert "Still to mark: advice" in regrade(out)[BO]["notes"]
    edit(out, {ANN: {"advice": "1"}})
    assert regrade(out)[ANN]["score"] == "7"


def test_an_old_copy_brings_only_its_own_changes(out):
    old = read_grades(out)
    edit(out, {ANN: {"stricter": "0"}})
    regrade(out)
    book = openpyxl.Workbook()
    for row in (old[ANN].keys(), (old[BO] | {"advice": 2}).values(), old[ANN].values(), ["", "", 5.5]):
        book.active.append(list(row))
    book.save(out / "assistant.xlsx")
    rows = regrade(out, "--marks", out / "assistant.xlsx")
    assert (rows[ANN]["stricter"], rows[BO]["advice"]) == ("0", "2")


@pytest.mark.parametrize("change", [{"advice": "3"}, {"advice": "good"}, {"advice": "-1"}, {"student": ANN}])
def test_a_mistyped_cell_is_named_and_nothing_is_overwritten(out, capsys, change):
    edit(out, {BO: change})
    before = (out / "grades.csv").read_bytes()
    regrade(out, status=1)
    assert "line 3" in capsys.readouterr().err and (out / "grades.csv").read_bytes() == before


def test_other_grades_are_never_replaced(out, capsys):
    before = (out / "grades.csv").read_bytes()
    assert course("grade", "01", out.parent / "in", "--out", out) == 1
    assert course("grade", out.parent / "hw", out.parent / "in" / f"{ANN}.ipynb", "--out", out) == 1
    assert "lacks 1 of the students" in capsys.readouterr().err and (out / "grades.csv").read_bytes() == before


def test_a_corrected_question_is_regraded_but_never_against_other_numbers(out):
    questions = out.parent / "hw" / "teacher_only" / "questions.py"
    text = questions.read_text(encoding="utf-8")
    questions.write_text(text.replace('"stricter", 1,', '"stricter", 4,'), encoding="utf-8")
    assert [row["score"] for row in regrade(out).values()] == ["9", "5", ""]
    questions.write_text(text.replace("randint(60, 200)", "randint(260, 400)"), encoding="utf-8")
    assert [row["score"] for row in regrade(out).values()] == ["6", "5", ""]


def test_the_machines_failure_is_an_error_and_is_tried_again(out, monkeypatch):
    save(out.parent / "in" / f"{CY}.ipynb", solved(open_assignment(str(out.parent / "hw")), CY))
    with monkeypatch.context() as patch:
        patch.setattr(marking, "run_notebook", lambda *_, **__: 1 / 0)
        row = regrade(out)[CY]
    assert (row["status"], row["score"]) == ("error", "")
    assert regrade(out)[CY]["score"] == "6"


@pytest.mark.parametrize("interruption", ["SIGINT", "SIGKILL"])
def test_an_interrupted_run_leaves_no_process_and_resumes(tmp_path, capsys, interruption):
    needs_bubblewrap()
    example = open_assignment("example")
    save(tmp_path / "in" / "a.ipynb", solved(example))
    save(tmp_path / "in" / "b.ipynb", solved(example, stricter="import time\ntime.sleep(600)"))
    command = ["grade", "example", tmp_path / "in", "--out", tmp_path / "out", "--timeout", "600", "--jobs", "2"]
    start = "import signal, sys, course_lib.cli as c; signal.signal(2, signal.default_int_handler); sys.exit(c.main())"
    with subprocess.Popen([sys.executable, "-c", start, *command]) as run:
        while not list((tmp_path / "out" / ".records" / "results").glob("*.json")):
            assert run.poll() is None
            time.sleep(0.05)
        children = psutil.Process(run.pid).children(recursive=True)
        run.send_signal(getattr(signal, interruption))
        assert run.wait(60) != 0
    _, left = psutil.wait_procs(children, timeout=10)
    assert children and not [process for process in left if process.status() != "zombie"]
    save(tmp_path / "in" / "b.ipynb", solved(example, stricter="stricter = 'B'"))
    assert course(*command) == 0
    assert "run this time: 1" in capsys.readouterr().out
    assert {student: row["score"] for student, row in read_grades(tmp_path / "out").items()} == {"a": "6", "b": "5"}
