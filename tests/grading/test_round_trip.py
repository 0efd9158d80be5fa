"""From a platform's class list to the files that it imports."""

import base64
import json
import re
import zlib

import nbformat
import pytest

from tests.grading.classes import course
from tests.grading.importers import canvas_files, canvas_grades, moodle_files, moodle_grades
from tests.grading.quick_class import QuickClass

MOODLE = """\
Identifier,Full name,Email address,Status,Grade,Maximum Grade,Last modified (submission),Last modified (grade),\
Feedback comments
Participant 71,Mia_3 Chen,mia@x.test,Submitted,,50.00,-,-,Earlier words
Participant 72,Mia_3 Chen,chen@x.test,Submitted,,50.00,-,-,
Participant 73,=Omar Ali,omar@x.test,No submission,,50.00,-,-,
"""
MOODLE_ZH = """\
标识符,全名,学号,状态,成绩,最高分,允许更改成绩,上次修改（作业）,上次修改（评分）,反馈评语
参与人71,陈米娅,007,已提交,,100.00,是,-,-,
"""
CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz 1 (5),Spam (8),Current Score
,,,,,Manual Posting,,
    Points Possible,,,,,5.00,20.00,(read only)
"Li, Na",31,A1,nali,S,4,,
"Li, Na",32,A2,nali2,S,3,,
"Visitor, Val",33,,val@x.test,S,,,
"Away, Al",34,A4,al,S,,,
"Student, Test",39,,0f3a,S,,,
"""


def upload(group, name="grades.csv"):
    return group.out / "upload" / name


def test_moodle(tmp_path, capsys):
    group = QuickClass(tmp_path, MOODLE)
    copies = moodle_files(tmp_path / "hw" / "upload" / "hand_outs.zip")
    issued = {n: [json.loads(f)["metadata"]["course"]["student"] for f in own.values()] for n, own in copies.items()}
    assert issued == {71: ["mia@x.test"], 72: ["chen@x.test"], 73: ["omar@x.test"]}
    group.hand_in("Mia 3 Chen_71_assignsubmission_file/hw.ipynb", text="first")
    group.hand_in("Mia 3 Chen_72_assignsubmission_file/mia@x.test.ipynb", "mia@x.test", "second", ["lost_mail"])
    group.hand_in("Omar Ali_99_assignsubmission_file/hw.ipynb")
    group.grade()
    assert "number 99 is not in the class list" in next(iter(group.doubts().values()))["why"]
    assert moodle_grades(upload(group).read_bytes(), 50) == {71: 50, 72: 25}
    pages = moodle_files(upload(group, "feedback.zip"))
    assert list(pages) == [71, 72] and b"second" in pages[72]["feedback.html"]

    group.edit({"mia@x.test": {"advice": "1"}, "omar@x.test": {"score": "2"}})
    group.grade()
    assert moodle_grades(upload(group).read_bytes(), 50) == {71: 43.75, 73: 12.5}
    assert "no final grade or no place in the list: chen@x.test" in capsys.readouterr().out
    assert ",=" not in upload(group).read_text(encoding="utf-8")


def test_moodle_in_chinese(tmp_path):
    group = QuickClass(tmp_path, MOODLE_ZH)
    assert group.assignment.roster == {"007": "陈米娅"}
    group.hand_in("陈米娅_71_assignsubmission_file/作业.ipynb", wrong=["stricter"])
    group.grade()
    assert moodle_grades(upload(group).read_bytes(), 100, ("标识符", "成绩", "上次修改（评分）"), "参与人") == {
        71: 83.33
    }


def test_moodles_list_of_participants(tmp_path):
    group = QuickClass(tmp_path, "名,姓,电子邮件地址,小组\n米娅,陈,mia@x.test,\n")
    group.hand_in("陈米娅_71_assignsubmission_file/作业.ipynb", wrong=["lost_mail"])
    group.grade("--out-of", 100)
    assert upload(group).read_text(encoding="utf-8-sig").split() == ["电子邮件地址,spam_filter", "mia@x.test,50"]
    assert list(moodle_files(upload(group, "feedback.zip"))) == [71]


def test_canvas(tmp_path, capsys):
    group = QuickClass(tmp_path, CANVAS)
    assert list(group.assignment.roster) == ["A1", "A2", "val@x.test", "A4"]
    group.hand_in("hw_3_2026_all/lina_31_900_hw.ipynb", text="first")
    group.hand_in("lina_LATE_32_901_A1_2_3.ipynb", text="second $x^2$", wrong=["lost_mail"])
    group.grade()
    assert not upload(group).exists() and "--column: 'Quiz 1 (5)', 'Spam (8)'" in capsys.readouterr().out
    group.grade("--column", "Essay", status=1)
    group.edit({"A4": {"status": "Excused"}})
    group.grade("--column", "spam")
    assert canvas_grades(upload(group).read_bytes()) == {8: (20, {31: "20", 32: "10", 34: "EX"})}
    files = canvas_files(upload(group, "feedback.zip"))
    assert list(files) == [(31, 900), (32, 901)]
    notebook = nbformat.reads(files[32, 901].decode(), 4)  # Canvas names it after the student's own file
    nbformat.validate(notebook)
    assert re.search(r"second <span[^>]*>\$x\^2\$<", notebook.cells[0].source)


def test_an_export_that_has_been_through_a_spreadsheet(tmp_path, capsys):
    group = QuickClass(tmp_path, "Spam (8);section;id;STUDENT\n;;;Points Possible\n;S;31.0;Li, Na\n")
    group.hand_in("lina_31_900_hw.ipynb")
    group.grade()
    assert not upload(group).exists() and "--out-of" in capsys.readouterr().out
    group.grade("--out-of", 30)
    assert canvas_grades(upload(group).read_bytes()) == {8: (30, {31: "30"})}


def test_a_platforms_list_can_come_after_the_release(tmp_path):
    group = QuickClass(tmp_path, "id,name\n1001,Na Li\n1002,Al Away\n")
    group.hand_in("lina_31_900_hw.ipynb")
    heading = "LastName,FirstName,ID,SIS User ID,SIS Login ID,Section,Spam (8)\nPoints Possible,,,,,,12\n"
    (tmp_path / "canvas.csv").write_text(heading + "Li,Na,31,A1,n,S,\nNew,Ned,35,A5,ned,S,\n")
    group.grade("--roster", tmp_path / "canvas.csv", status=1)
    (tmp_path / "canvas.csv").write_text(heading + "Li,Na,31,A1,n,S,\n")
    for options in (("--roster", tmp_path / "canvas.csv"), ()):
        assert list(group.grade(*options)) == ["1001", "1002"]
        assert canvas_grades(upload(group).read_bytes()) == {8: (12, {31: "12"})}
        upload(group).unlink()


def test_a_student_whose_id_arrives_later_stays_one_student(tmp_path):
    group = QuickClass(tmp_path, CANVAS)
    again = QuickClass(tmp_path, CANVAS.replace("33,,", "33,A3,"))
    assert again.assignment.roster == group.assignment.roster


@pytest.mark.parametrize("language", ["en", "zh"])
def test_one_file_gives_each_student_their_copy_and_names_nobody(tmp_path, monkeypatch, language):
    (tmp_path / "roster.csv").write_text("id,name\n00712345,Quentin\nS99887,Zuleika\n")
    assert course("release", "example", "--out", tmp_path, "--roster", tmp_path / "roster.csv", "--lang", language) == 0
    notebook = nbformat.read(tmp_path / "upload" / "get_spam_filter.ipynb", 4)
    nbformat.validate(notebook)
    fetch = notebook.cells[-1].source
    unpacked = zlib.decompress(base64.b64decode(re.search(r'b64decode\("(.+?)"', fetch)[1])).decode()
    assert not re.search("712345|99887|Quentin|Zuleika", unpacked + json.dumps(notebook))

    monkeypatch.chdir(tmp_path)
    own = tmp_path / "my_spam_filter.ipynb"
    exec(fetch, {"student_id": "nobody"})
    assert not own.exists()
    for typed in (" ７12345", "s99887"):  # the second must not replace the first
        exec(fetch, {"student_id": typed})
    issued = nbformat.read(next((tmp_path / "for_students").glob("007*")), 4)
    fetched = nbformat.read(own, 4)
    assert fetched.cells == [cell for cell in issued.cells if cell.id != "issued-to"]
    assert fetched.metadata.course == issued.metadata.course | {"student": "712345"}
