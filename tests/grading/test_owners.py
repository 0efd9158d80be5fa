"""Whose file it is, and which of a student's files counts."""

import json
import os
import shutil
import zipfile

import pytest

from course_lib.content import ROOT
from course_lib.grading.assignments import find_source
from course_lib.grading.owners import Owners, names_without_roster
from course_lib.grading.papers import Paper
from course_lib.grading.roster import ClassList
from course_lib.grading.submissions import Upload
from course_lib.worksheets.notebooks import solution_notebook
from tests.grading.classes import course, needs_bubblewrap, read_grades, save
from tests.grading.quick_class import QuickClass

ROSTER = {"002301": "张三", "002302": "张三丰", "002303": "王伟", "002304": "王伟", "s55": "Ann Núñez", "1": "Bo"}
ROSTER |= {"3": "", "20240115": "Cy"}
SAN, SI = "San Zhang_501_assignsubmission_file/", "Si Li_502_assignsubmission_file/"


def paper(path, issued_to=""):
    return Paper(Upload(tuple(path.split("/")), problem="unread"), "en", issued_to=issued_to)


def owners(*papers):
    found = Owners(ClassList(ROSTER), "03_recall", list(papers))
    found.find()
    return [next(claim.student or None for claim in found.claims if one in claim.papers) for one in papers]


@pytest.mark.parametrize(
    "path, issued_to, owner",
    [
        ("002301_张三.ipynb", "", "002301"),
        ("2301.ipynb", "", "002301"),
        ("作业００２３０１.ipynb", "", "002301"),
        ("作业1 张三丰(1).ipynb", "", "002302"),
        ("王伟.ipynb", "002304", "002304"),
        ("王伟.ipynb", "", None),
        ("王伟.ipynb", "002301", None),
        ("002301_张三丰.ipynb", "", None),
        ("002301_002302.ipynb", "002301", None),
        ("张三/002302.ipynb", "", None),
        ("002302.ipynb", "002301", None),
        ("03_recall.ipynb", "002301", "002301"),
        ("03_recall.ipynb", "", None),
        ("homework 1.ipynb", "002301", "002301"),
        ("1_homework.ipynb", "", "1"),
        ("1_homework.ipynb", "002301", None),
        ("1/002301.ipynb", "002301", "002301"),
        ("S55 homework.ipynb", "", "s55"),
        ("2024-01-15/002301.ipynb", "", "002301"),
        ("2024_01_15/homework.ipynb", "", None),
        ("20240115/002301.ipynb", "", None),
        ("23-01/homework.ipynb", "", None),
        ("一班/张三/Untitled.ipynb", "", "002301"),
        ("hw_3_2026_all/002301.ipynb", "", "002301"),
        ("hw_3_002301_final.ipynb", "", "002301"),
        ("Ann Nunez_2301_assignsubmission_file_/002302_张三丰.ipynb", "002302", "s55"),
        ("王 伟_77_assignsubmission_file/002303.ipynb", "", "002303"),
        ("三 张_2302_assignsubmission_file_03_recall.ipynb", "", "002301"),
        (SAN + "002301.ipynb", "002301", "002301"),
        (SI + "002301.ipynb", "002302", None),
        ("nunezann_LATE_2301_2302_03_recall-1.ipynb", "002301", "s55"),
    ],
)
def test_whose_file_it_is(path, issued_to, owner):
    assert owners(paper(path, issued_to)) == [owner]


def test_clues_are_weighed_across_the_class():
    assert owners(paper(SAN + "002301_张三.ipynb"), paper(SI + "002301_张三.ipynb")) == [None, None]
    assert owners(paper("张三_1_assignsubmission_file/a.ipynb"), paper(SI + "张三.ipynb")) == ["002301", None]
    assert (
        owners(paper("张三_1_assignsubmission_file/a.ipynb"), paper("张三_2_assignsubmission_file/a.ipynb"))
        == [None] * 2
    )
    namesakes = (paper("王伟_7_9_a.ipynb", "002303"), paper("王伟_8_10_a.ipynb", "002304"))
    assert owners(*namesakes) == ["002303", "002304"]
    assert owners(paper("002301.ipynb", "002301"), paper("002302.ipynb", "002301")) == ["002301", "002302"]
    in_a_dated_folder = (paper(f"20240115/{name}.ipynb") for name in ("002301", "s55", "homework"))
    assert owners(*in_a_dated_folder) == ["002301", "s55", None]


def test_without_a_roster_the_student_is_the_stem():
    names = {
        "class/作业一 张三.ipynb": "作业一 张三",
        "a.b.ipynb": "a.b",
        "ann/hw.ipynb": "ann/hw",
        "bo/hw.ipynb": "bo/hw",
        "Cy Lee_17_assignsubmission_file_/hw.ipynb": "Cy Lee_17",
        "di.zip/course/exercises/en/01.ipynb": "di",
        "di.zip/course/Untitled.ipynb": "di",
    }
    assert names_without_roster([paper(path) for path in names]) == list(names.values())


@pytest.fixture
def group(tmp_path):
    return QuickClass(tmp_path, "学号,姓名\n2023001,张三\n2023002,李四\n2023003,王五\n")


def test_the_teacher_settles_an_account_once(group):
    group.hand_in(SAN + "2023001_张三.ipynb", text="Zhang's")
    group.hand_in(SI + "2023001_张三.ipynb", text="Li's", wrong=["stricter"])
    rows = group.grade()
    assert not any(row["score"] for row in rows.values()) and "owners.csv" in rows["2023001"]["notes"]
    assert not list((group.out / "feedback").glob("*"))
    group.settle({SAN + "2023001_张三.ipynb": "2023001", SI + "2023001_张三.ipynb": "李四"})
    assert [row["score"] for row in group.grade().values()] == ["6", "5", ""]
    shutil.rmtree(group.root / "in" / SI)
    group.hand_in(SI + "again.ipynb", text="Li's second")
    assert [row["score"] for row in group.grade().values()] == ["6", "6", ""]
    assert "second" in group.page("2023002") and "Li" not in group.page("2023001")


def test_the_teacher_can_move_or_leave_out_any_file(group, capsys):
    group.hand_in("homework.ipynb")
    group.hand_in("2023001.ipynb", wrong=["stricter"])
    group.hand_in("junk.ipynb")
    group.grade()
    group.settle({"homework.ipynb": "nobody I know"})
    group.grade(status=1)
    assert "owners.csv, line 2" in capsys.readouterr().err
    group.settle({"homework.ipynb": "[2023003]", "2023001.ipynb": "2023002", "junk.ipynb": "-"})
    assert [row["score"] for row in group.grade().values()] == ["", "5", "6"]
    (group.root / "in").rename(group.root / "early")
    shutil.move(group.root / "early", group.root / "in" / "early")
    assert [row["score"] for row in group.grade().values()] == ["", "5", "6"]


@pytest.mark.parametrize("has_roster", [True, False])
def test_a_course_file_is_never_a_students_answer(tmp_path, has_roster):
    needs_bubblewrap()
    (tmp_path / "in").mkdir()
    (solution,) = (ROOT / "solutions" / "en").glob("03_*.ipynb")
    with zipfile.ZipFile(tmp_path / "in" / "ann.zip", "w") as archive:
        for part in ("exercises", "solutions", "notebooks", "handbook"):
            for path in (ROOT / part / "en").glob("*.*"):
                archive.write(path, f"classifier-course/{path.relative_to(ROOT)}")
        archive.write(solution, "classifier-course/my answers.ipynb")
        archive.writestr("classifier-course/Untitled.ipynb", json.dumps({"cells": []}))
    save(tmp_path / "in" / "bo.ipynb", solution_notebook(find_source("03"), "zh"))
    (tmp_path / "roster.csv").write_text("id\nann\nbo\n3\n")
    roster = ("--roster", tmp_path / "roster.csv") * has_roster
    assert course("grade", "03", tmp_path / "in", "--out", tmp_path / "out", *roster) == 0
    rows = read_grades(tmp_path / "out")
    assert [(row["status"], row["score"]) for row in rows.values()][:2] == [("graded", "0"), ("error", "")]
    assert list(rows) == ["ann", "bo", "3"][: 2 + has_roster] and "published solution" in rows["bo"]["notes"]


def test_several_files_of_one_date_are_not_several_tries(tmp_path):
    scores = set()
    for right in ("a", "b"):
        group = QuickClass(tmp_path / right, "id,name\n2301,Ann\n")
        for name in ("a", "b"):
            group.hand_in(
                f"2301/{name}.ipynb", "2301", wrong=[] if name == right else list(group.assignment.sheet.questions)
            )
            os.utime(group.root / "in" / "2301" / f"{name}.ipynb", (1e9, 1e9))
        row = group.grade()["2301"]
        assert "Duplicate submissions" in row["notes"]
        scores.add(row["score"])
    assert len(scores) == 2
