"""A release is marked by the numbers that it issued, whatever is corrected or updated afterwards."""

import json
import shutil
from pathlib import Path

import pytest

from course_lib.errors import InputError
from course_lib.files.writing import digest
from course_lib.grading import format_1_numbers
from course_lib.grading.assignments import EXAMPLE, open_assignment
from course_lib.grading.release import release
from course_lib.questions import keys
from course_lib.questions.judge import judge
from course_lib.questions.matching import each_float
from course_lib.worksheets.editions import worksheet_sheet

# Format 1 itself wrote these files. Never regenerate them: teachers hold releases like this one.
FORMAT_1 = Path(__file__).with_name("format_1")
SMALL = FORMAT_1 / "small" / "teacher_only" / "source" / "small.md"
PINNED = json.loads((FORMAT_1 / "worksheet_numbers.json").read_bytes())
CORRECTIONS = {
    "none": ("", ""),
    "a mistake removed": ('"precision_for_recall": lambda tp, fp: tp / (tp + fp),', ""),
    "the key becomes a declared mistake": (
        "answer=lambda tp, fn: tp / (tp + fn)",
        "answer=lambda tp, fp: tp / (tp + fp)",
    ),
    "a mistake added": ("mistakes={", 'mistakes={"odd": (lambda tp, fp: 1 / (tp - fp), "Odd.", "奇怪。"),'),
    "other numbers": ("randint(1, 4)", "randint(5, 9)"),
}


def correct(out, old, new):
    questions = out / "teacher_only" / "questions.py"
    text = questions.read_text(encoding="utf-8")
    assert old in text
    questions.write_text(text.replace(old, new), encoding="utf-8")
    return open_assignment(str(out))


def printed(out):
    found = []
    for path in sorted((out / "for_students").glob("*.ipynb")):
        notebook = json.loads(path.read_bytes())
        text = next(cell["source"] for cell in notebook["cells"] if cell["source"].startswith("tp="))
        numbers = {name: int(value) for name, value in (pair.split("=") for pair in text.split())}
        found.append({"label": notebook["metadata"]["course"], "printed": numbers})
    return found


@pytest.fixture
def old_release(tmp_path):
    shutil.copytree(FORMAT_1 / "small", tmp_path, dirs_exist_ok=True)
    return json.loads((tmp_path / "hand_outs.json").read_bytes())


def assert_marked_by_what_was_printed(assignment, hand_outs, correction="none"):
    assert len(hand_outs) >= 12
    for each in hand_outs:
        assert assignment.mismatch(each["label"]) == ""
        key, counts = assignment.keys(each["label"]["student"])["recall"], each["printed"]
        other = counts["fp" if correction.startswith("the key") else "fn"]
        assert key.given == counts
        assert judge(key, {"values": {"recall": counts["tp"] / (counts["tp"] + other)}}).score == 2


@pytest.mark.parametrize("correction", CORRECTIONS)
def test_any_correction_keeps_each_students_numbers(tmp_path, correction):
    release(SMALL, tmp_path, roster={str(number): "" for number in range(40)}, proofread=False)
    assert_marked_by_what_was_printed(correct(tmp_path, *CORRECTIONS[correction]), printed(tmp_path), correction)


@pytest.mark.parametrize("correction", CORRECTIONS)
def test_a_format_1_release_can_be_corrected_straight_after_an_update(tmp_path, old_release, correction, monkeypatch):
    monkeypatch.setattr(keys, "judge", None)  # today's judge has no say in what was drawn then
    assert_marked_by_what_was_printed(correct(tmp_path, *CORRECTIONS[correction]), old_release, correction)


@pytest.mark.parametrize("correction", list(CORRECTIONS)[:4])
def test_even_if_its_source_is_lost(tmp_path, old_release, correction):
    shutil.rmtree(tmp_path / "teacher_only" / "source")
    assert_marked_by_what_was_printed(correct(tmp_path, *CORRECTIONS[correction]), old_release, correction)


def test_numbers_that_cannot_be_worked_out_are_never_guessed(tmp_path, old_release):
    shutil.rmtree(tmp_path / "teacher_only" / "source")
    assert "other numbers" in correct(tmp_path, *CORRECTIONS["other numbers"]).mismatch(old_release[0]["label"])


def test_adding_a_student_stores_a_format_1_release_and_keeps_its_correction(tmp_path, old_release):
    correction = "the key becomes a declared mistake"
    correct(tmp_path, *CORRECTIONS[correction])
    assignment = release(SMALL, tmp_path, roster={"113": "新同学"})
    assert json.loads((tmp_path / "teacher_only" / "release.json").read_bytes())["format"] == 2
    assert [each["printed"] for each in printed(tmp_path)[:12]] == [each["printed"] for each in old_release]
    assert_marked_by_what_was_printed(assignment, old_release + printed(tmp_path), correction)


@pytest.mark.parametrize("name", PINNED)
def test_the_format_1_numbers_of_each_worksheet_never_change(name):
    number, edition = name.split("-")
    assert format_1_numbers.EDITIONS[number] == edition
    questions = worksheet_sheet(number, edition).questions
    for seed, pinned in PINNED[name].items():
        numbers = {each: format_1_numbers.drawn(question, seed) for each, question in questions.items()}
        assert digest(each_float(numbers, lambda x: f"{x:.9g}"))[:12] == pinned


def test_a_functions_inputs_stay_unless_they_are_what_is_corrected(tmp_path):
    def inputs(assignment):
        return assignment.keys("a")["lost_mail"].inputs

    issued = inputs(release(EXAMPLE, tmp_path, roster={"a": ""}, proofread=False))
    assert inputs(correct(tmp_path, "((scores >= threshold)", "((scores > threshold)")) == issued
    assert inputs(correct(tmp_path, "edges=[([0, 1], [0.2, 0.6], 0.9)]", "edges=[]")) == issued[:12]
    assert {len(each[0]) for each in inputs(correct(tmp_path, "rng.randint(6, 14)", "5"))} == {5}


def test_a_correction_cannot_ask_for_what_no_student_was_asked(tmp_path):
    release(SMALL, tmp_path, proofread=False)
    with pytest.raises(InputError, match="did not ask for sensitivity"):
        correct(tmp_path, '"recall", 2', '"sensitivity", 2')


def test_a_slip_in_a_correction_names_the_file(tmp_path, old_release):
    with pytest.raises(InputError, match=r"questions\.py: .*SyntaxError"):
        correct(tmp_path, "mistakes={", "mistakes={{")
