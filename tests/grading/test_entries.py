"""Which of a student's files counts, and what waits for the teacher."""

import os

from tests.grading.quick_class import QuickClass

CANVAS = "Student,ID,SIS User ID,Homework (1)\n  Points Possible,,,10\nAnn Lee,55,s1,\nBo Wu,56,s2,\n"


def test_a_newer_practice_copy_does_not_replace_the_students_own(tmp_path):
    group = QuickClass(tmp_path, "id,name\ns1,Ann\n")
    group.hand_in("s1/mine.ipynb", issued_to="s1")
    group.hand_in("s1/exercises/en/practice.ipynb", wrong=["first_week"])
    os.utime(tmp_path / "in" / "s1" / "mine.ipynb", (10**9, 10**9))
    row = group.grade()["s1"]
    assert row["first_week"] == "2" and "used s1/mine.ipynb" in row["notes"]


def test_the_last_file_to_reach_canvas_counts_unless_a_newer_one_came_by_hand(tmp_path):
    group = QuickClass(tmp_path, CANVAS)
    group.hand_in("annlee_55_1000_hw-1.ipynb", issued_to="s1", wrong=["first_week"])
    group.hand_in("annlee_55_999_hw.ipynb", issued_to="s1")
    for path in (tmp_path / "in").iterdir():
        os.utime(path, (10**9, 10**9))
    assert group.grade()["s1"]["first_week"] == "0"
    group.hand_in("late/s1.ipynb", issued_to="s1")
    assert group.grade()["s1"]["first_week"] == "2"


def test_a_written_answer_that_may_stand_elsewhere_gets_no_automatic_zero(tmp_path):
    group = QuickClass(tmp_path, CANVAS)
    written = next(name for name, question in group.assignment.sheet.questions.items() if question.written)
    group.hand_in("annlee_55_1_hw.ipynb", issued_to="s1", text="Recall.")
    group.hand_in("bowu_56_2_hw.ipynb", issued_to="s2", unplaced=["My last answer: recall."])
    group.grade()
    group.edit({"s1": {written: "1"}})
    assert group.grade()["s2"][written] == ""
    assert "Bo Wu" not in (group.out / "upload" / "grades.csv").read_text(encoding="utf-8")


def test_answers_that_only_wait_for_a_mark_do_not_bury_the_doubts(tmp_path):
    group = QuickClass(tmp_path, "id,name\ns1,Ann\ns2,Bo\n")
    written = next(name for name, question in group.assignment.sheet.questions.items() if question.written)
    for student in ("s1", "s2"):
        group.hand_in(f"{student}.ipynb", issued_to=student, text="Recall.")
    group.grade()
    group.edit({"s1": {written: "1"}})
    assert "Still to mark" in group.grade()["s2"]["notes"]
    assert "To look into" not in (group.out / "summary.html").read_text(encoding="utf-8")
