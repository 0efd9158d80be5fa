"""Whatever the teacher types into grades.csv is kept, or refused with its cell named."""

import zipfile
from pathlib import Path

import pytest

from tests.grading.classes import course, needs_bubblewrap, read_grades, write_grades
from tests.grading.quick_class import QuickClass


@pytest.fixture
def group(tmp_path):
    group = QuickClass(tmp_path, "id,name\n007,安\n008,Bo\n009,Cy\n")
    group.hand_in("007.ipynb", "007", "Raise it.")
    group.hand_in("008.ipynb", "008", "Lower it.")
    group.grade()
    return group


def refusal(group, capsys, *options):
    before = (group.out / "grades.csv").read_bytes()
    group.grade(*options, status=1)
    assert (group.out / "grades.csv").read_bytes() == before
    return capsys.readouterr().err


def save_as_western(group, changes):
    path = group.edit(changes)
    path.write_bytes(path.read_text(encoding="utf-8-sig").replace("，", ",").encode("cp1252", errors="replace"))


@pytest.mark.parametrize("student", ["010", "009", "007", ""])
def test_a_copied_row_never_changes_the_student_it_was_copied_from(group, capsys, student):
    group.edit({"007": {"comment": "Good"}})
    copy = group.grade()["007"] | {"student": student, "name": "Di", "score": "3", "comment": "On paper"}
    group.edit({}, [copy])
    assert "line 5" in refusal(group, capsys)


@pytest.mark.parametrize("student, name", [("010", "Di"), ("009", "Cy")])
def test_a_paper_hand_in_is_added_without_a_ref(group, student, name):
    before = read_grades(group.out)["007"]
    group.edit({}, [before | {"student": student, "name": "Di", "stricter": "0", "score": "5", "ref": ""}])
    for _ in range(2):
        rows = group.grade()
        assert (rows[student]["score"], rows[student]["name"], rows["007"]["score"]) == ("5", name, "6")


@pytest.mark.parametrize("later", ["2", ""])
@pytest.mark.parametrize("with_refs", [True, False])
def test_an_assistants_copy_never_undoes_a_later_entry(group, later, with_refs):
    copy = group.edit({"007": {"advice": "1"}}, name="ta.csv")
    if not with_refs:
        write_grades(copy, [{"Student": "7", "Advice": "1"}])
    assert group.grade("--marks", copy)["007"]["advice"] == "1"
    group.edit({"007": {"advice": later}})
    for _ in range(2):
        row = group.grade("--marks", copy)["007"]
        assert row["advice"] == later
    assert "Not taken from ta.csv: '1'" in row["notes"]


def test_an_assistant_can_correct_their_own_mark(group):
    old = read_grades(group.out)
    for mark in "121":
        write_grades(group.root / "ta.csv", [old["007"] | {"advice": mark}])
        assert group.grade("--marks", group.root / "ta.csv")["007"]["advice"] == mark


def test_a_table_left_open_can_be_saved_again_and_again(group):
    old = read_grades(group.out)
    for mark in "121":
        write_grades(group.out / "grades.csv", [old["007"] | {"advice": mark}, old["008"]])
        assert group.grade()["007"]["advice"] == mark


def test_words_are_kept_wherever_they_are_typed(group):
    group.edit({"009": {"status": "excused", "notes": "Ill"}, "008": {"status": "late", "name": "Bob", "score": "2"}})
    group.edit({"008": {"notes": group.grade()["008"]["notes"] + " Spoke to him."}})
    for _ in range(2):
        rows = group.grade()
        assert [rows["009"][column] for column in ("status", "notes")] == ["excused", "Ill"]
        assert [rows["008"][c] for c in ("status", "name", "notes")] == [
            "late",
            "Bob",
            "Set by hand: score. Spoke to him.",
        ]
    group.edit({"009": {"status": "missing"}})
    group.grade()
    group.hand_in("009.ipynb", "009")
    assert group.grade()["009"]["status"] == "graded"


def test_a_western_save_keeps_the_chinese_that_was_stored(group, capsys):
    group.edit({"007": {"comment": "很好 👍 José", "备注": "迟交", "事由": "病假"}})
    group.grade()
    save_as_western(group, {"008": {"advice": "1", "comment": "Why??"}})
    rows = group.grade("--encoding", "cp1252")
    assert [rows["007"][column] for column in ("name", "comment", "备注", "事由")] == [
        "安",
        "很好 👍 José",
        "迟交",
        "病假",
    ]
    assert (rows["008"]["advice"], rows["008"]["comment"]) == ("1", "Why??")


@pytest.mark.parametrize(
    "change", [{"007": {"comment": "好 indeed"}}, {"008": {"comment": "很好"}}, {"008": {"comment": "F1算错了"}}]
)
def test_text_that_a_western_save_has_destroyed_is_refused(group, capsys, change):
    group.edit({"007": {"comment": "好"}})
    group.grade()
    save_as_western(group, change)
    assert "`comment` has turned into" in refusal(group, capsys)


@pytest.mark.parametrize(
    "column, cell", [("score", "7"), ("max_score", "10"), ("status", "missing"), ("ref", "v1r1-zz")]
)
def test_what_cannot_be_kept_is_refused(group, capsys, column, cell):
    group.edit({"008": {column: cell}})
    assert f"line 3: `{column}`" in refusal(group, capsys)


def test_a_total_is_queried_when_the_maximum_changes(group):
    group.edit({"009": {"score": "6"}})
    group.grade()
    group.edit({"007": {"advice": "2"}})
    assert "when it was out of 6" in group.grade()["009"]["notes"]
    group.edit({"009": {"notes": ""}})
    assert group.grade()["009"]["notes"] == "Set by hand: score."


def test_format_1_grades_keep_every_entry(tmp_path):
    """Never regenerate the zip. Its grades.csv has one edit that no run has read, and its ta.csv is out of date."""
    needs_bubblewrap()
    with zipfile.ZipFile(Path(__file__).with_name("grades_format_1.zip")) as archive:
        archive.extractall(tmp_path)
    typed = read_grades(tmp_path / "out")
    for _ in range(2):
        command = ("grade", tmp_path / "hw", tmp_path / "in", "--out", tmp_path / "out", "--marks", tmp_path / "ta.csv")
        assert course(*command) == 0
        rows = read_grades(tmp_path / "out")
        for column in ("score", "max_score", "stricter", "advice", "name", "comment", "late"):
            assert [row[column] for row in rows.values()] == [row[column] for row in typed.values()]
        assert [row["score"] for row in rows.values()] == ["8", "7", "4", "7"]
        assert not any("has changed" in row["notes"] for row in rows.values())
