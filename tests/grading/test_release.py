import csv
import json
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

from course_lib.content import ROOT
from course_lib.grading.assignments import EXAMPLE, find_source, open_assignment
from course_lib.grading.release import release, release_named
from course_lib.worksheets.editions import worksheet_sheet
from course_lib.worksheets.notebooks import exercise_notebook, solution_notebook
from tests.grading.classes import course, index, needs_bubblewrap, read_grades, save, solved

FORMAT_1 = Path(__file__).with_name("format_1")
WITH_DATA = EXAMPLE.with_name("screening.md")
ROSTER = {"007": "张三", "008": "Lee, *Ann* <b>"}


def hand_outs(out):
    return {path.name: path.read_text(encoding="utf-8") for path in (out / "for_students").iterdir()}


def question(text):
    notebook = json.loads(text)
    return notebook["cells"][index(notebook, "first_week_answer") - 1]["source"]


def test_hand_outs_are_personal_and_hold_nothing_of_the_teachers(tmp_path):
    assignment = release(EXAMPLE, tmp_path / "a", "zh", ROSTER)
    release(EXAMPLE, tmp_path / "b", "zh", ROSTER)
    texts = hand_outs(tmp_path / "a")
    assert len(texts) == 2 and "007_张三_spam_filter.ipynb" in texts
    assert len({question(text) for text in (*texts.values(), *hand_outs(tmp_path / "b").values())}) == 4
    private = (assignment.secret, assignment.trial, *map(assignment.seed, ROSTER))
    for text in texts.values():
        nbformat.validate(json.loads(text))
        assert not [part for part in (*private, "SOLUTION", "y_true == 0", "再也找不回来", "<b>") if part in text]
    assert {path.name for path in (tmp_path / "a").iterdir()} == {"for_students", "teacher_only"}


def test_releasing_again_adds_students_and_changes_no_numbers(tmp_path):
    first = release(EXAMPLE, tmp_path, roster=ROSTER)
    before = hand_outs(tmp_path)
    again = release(EXAMPLE, tmp_path, roster={"7": "张三", "009": "王五"})
    assert again.secret == first.secret and list(again.roster) == ["007", "008", "009"]
    assert before.items() < hand_outs(tmp_path).items()
    with pytest.raises(ValueError, match="different release"):
        release(find_source("01"), tmp_path, roster=ROSTER)


def test_a_private_assignment_is_proofread_first(tmp_path):
    source = tmp_path / "我的 作业.md"
    source.write_text(EXAMPLE.read_text("utf-8").replace('stricter = "C"', 'stricter = "B"'), encoding="utf-8")
    with pytest.raises(ValueError, match="stricter: the solution is not marked right"):
        release(source, tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_every_worksheet_gets_full_marks_in_the_sandbox(tmp_path):
    needs_bubblewrap()
    for source in sorted((ROOT / "solutions" / "src").glob("*.md")):
        folder = tmp_path / source.stem
        assignment = release(source, folder / "hw", "zh", {"007": "张三"})
        save(folder / "in" / "张三.ipynb", solved(assignment, "007", source))
        assert course("grade", folder / "hw", folder / "in", "--out", folder / "out") == 0
        row = read_grades(folder / "out")["007"]
        assert row["score"] == row["max_score"] != "0", row


def answered(exercise, sheet):
    """The exercise, with the right values for this sheet's numbers."""
    cells = []
    for question in (question for question in sheet.checked if question.kind != "function"):
        lines = [f"{name} = {value!r}" for name, value in sheet.key(question.name).right.items()]
        cells.append(nbformat.v4.new_code_cell("\n".join(lines), id=f"{question.name}_answer"))
    exercise.cells = cells
    exercise.metadata.course.edition = sheet.edition
    return exercise


def test_practice_worksheets_of_any_edition_are_graded_without_a_release(tmp_path):
    needs_bubblewrap()
    sheets = {"ann": worksheet_sheet("05"), "bo": worksheet_sheet("05", "ddbeae")}
    for student, sheet in sheets.items():
        notebook = answered(exercise_notebook(find_source("05"), "en"), sheet)
        save(tmp_path / "in" / f"{student}.ipynb", notebook)
    notebook.metadata.course.edition = "future"
    save(tmp_path / "in" / "cy.ipynb", notebook)
    (tmp_path / "roster.csv").write_text("id\nann\nbo\ncy\n")
    assert course("grade", "5", tmp_path / "in", "--out", tmp_path / "out", "--roster", tmp_path / "roster.csv") == 0
    rows = read_grades(tmp_path / "out")
    for student, sheet in sheets.items():
        earned = sum(question.points for question in sheet.checked if question.kind != "function")
        assert (float(rows[student]["score"]), float(rows[student]["max_score"])) == (earned, sheet.max_score)
    assert rows["cy"]["status"] == "error" and "another version" in rows["cy"]["notes"]


def test_an_assignment_carries_its_data_files(tmp_path):
    needs_bubblewrap()
    shutil.copytree(WITH_DATA.parent, tmp_path / "我的 作业")
    source = tmp_path / "我的 作业" / WITH_DATA.name
    assignment = release(source, tmp_path / "hw", roster={"007": "张三"}, nbgrader=True)
    assert assignment.language == "zh"
    data = (source.parent / "screening.csv").read_bytes()
    for folder in ("for_students", "teacher_only/nbgrader/source/screening"):
        assert (tmp_path / "hw" / folder / "screening.csv").read_bytes() == data
    save(tmp_path / "in" / "007.ipynb", solved(assignment, "007", source))
    (source.parent / "screening.csv").write_bytes(data + b"1,0.5\n")
    with pytest.raises(ValueError, match="different release"):
        release(source, tmp_path / "hw")
    shutil.rmtree(source.parent)
    assert course("grade", tmp_path / "hw", tmp_path / "in", "--out", tmp_path / "out") == 0
    row = read_grades(tmp_path / "out")["007"]
    assert row["score"] == row["max_score"] == "3"


def test_a_late_student_gets_the_worksheet_as_the_class_has_it(tmp_path):
    source = find_source("01")
    (tmp_path / source.name).write_text(source.read_text("utf-8") + "\nAs it once was.", encoding="utf-8")
    first = release(tmp_path / source.name, tmp_path / "hw", roster={"1": ""}, proofread=False)
    assert release_named("01", tmp_path / "hw", roster={"2": ""}).secret == first.secret


def test_a_format_1_release_still_grades_the_same(tmp_path):
    """Never regenerate these files: teachers hold releases like this one."""
    needs_bubblewrap()
    assert course("grade", FORMAT_1, FORMAT_1 / "submissions", "--out", tmp_path) == 0
    with (FORMAT_1 / "expected.csv").open(encoding="utf-8") as file:
        expected = list(csv.DictReader(file))
    assert [{column: row[column] for column in expected[0]} for row in read_grades(tmp_path).values()] == expected


def test_a_release_from_the_future_is_refused(tmp_path):
    shutil.copytree(FORMAT_1 / "teacher_only", tmp_path, dirs_exist_ok=True)
    (tmp_path / "release.json").write_text('{"format": 3}')
    with pytest.raises(ValueError, match="newer version"):
        open_assignment(str(tmp_path))


def test_the_real_nbgrader_grades_the_export(tmp_path):
    from nbgrader.api import Gradebook

    assert course("release", "example", "--out", tmp_path, "--nbgrader") == 0
    root = tmp_path / "teacher_only" / "nbgrader"

    def nbgrader(command):
        run = subprocess.run([sys.executable, "-m", "nbgrader", command, "spam_filter"], cwd=root, capture_output=True)
        assert run.returncode == 0, run.stderr.decode()

    nbgrader("generate_assignment")
    text = (root / "release" / "spam_filter" / "spam_filter.ipynb").read_text(encoding="utf-8")
    assert not [part for part in ("scorer", "y_true == 0", "destroys", "costs a user") if part in text]
    answers = {cell.id: cell.source for cell in solution_notebook(EXAMPLE, "en").cells if cell.id.endswith("_answer")}
    half = answers | {"first_week_answer": answers["first_week_answer"] + "\nrecall = 0"}
    for student, sources in {"blank": {}, "right": answers, "half": half}.items():
        notebook = json.loads(text)
        for cell_id, source in sources.items():
            notebook["cells"][index(notebook, cell_id)]["source"] = source
        save(root / "submitted" / student / "spam_filter" / "spam_filter.ipynb", notebook)
    nbgrader("autograde")
    with Gradebook(f"sqlite:///{root / 'gradebook.db'}") as book:
        scores = {s.student.id: (s.code_score, s.max_code_score) for s in book.assignment_submissions("spam_filter")}
    assert scores == {"blank": (0, 6), "right": (6, 6), "half": (5, 6)}
