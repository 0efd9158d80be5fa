"""Rosters and archives."""

import errno
import io
import zipfile

import openpyxl
import pytest

from course_lib.files.writing import safe_name
from course_lib.grading import submissions
from course_lib.grading.roster import read_roster
from course_lib.grading.submissions import gather

CLASS = {"007": "张三", "012": "李四"}


@pytest.mark.parametrize(
    "text, encoding, expected",
    [
        ("学号,姓名\r\n007,张三\r\n012,李四\r\n", "gbk", CLASS),
        ("一班名单,,\n\n序号,姓名,学号\n1,张三, 007\n2,李四,012\n,,\n", "utf-8-sig", CLASS),
        ("Student ID\tName\n007\t张三\n012\t李四", "utf-16", CLASS),
        ("007,张三\n012,李四\n", "utf-8", CLASS),
        ("1,Ann\n2,Bo\n", "utf-8", {"1": "Ann", "2": "Bo"}),
        ("张三,007\n李四,012\n", "utf-8", CLASS),
        ("名,姓,电子邮件地址,小组\n小明,王,w@x.test,\n", "utf-8", {"w@x.test": "王小明"}),
        ("Identifier,Full name,Grade\nParticipant 7,,\nParticipant 9,,\n", "utf-8", {"7": "", "9": ""}),
        ("student\nann\nbo\n", "utf-8", {"ann": "", "bo": ""}),
        ("First name;Last name;ID number;Email address\nJosé;Núñez;s1;j@x.test\n", "cp1252", {"s1": "José Núñez"}),
        ('Student,ID,SIS User ID\n  Points Possible,,\n"Lee, Ann",55,007\n', "utf-8", {"007": "Lee, Ann"}),
    ],
)
def test_rosters_as_people_save_them(tmp_path, text, encoding, expected):
    (tmp_path / "roster.csv").write_bytes(text.encode(encoding))
    assert read_roster(tmp_path / "roster.csv") == expected


def test_a_workbook_as_a_roster(tmp_path):
    book = openpyxl.Workbook()
    for row in (["学号", "姓名"], ["007", "张三"], [202301010042, "李四"]):
        book.active.append(row)
    book.save(tmp_path / "roster.xlsx")
    assert read_roster(tmp_path / "roster.xlsx") == {"007": "张三", "202301010042": "李四"}


@pytest.mark.parametrize(
    "text, cause",
    [
        ("id,name\n007,Ann\n7,Bo\n", "line 3: the ID 7 is also on line 2"),
        ("id,name\n007,Ann\n,Bo\n", "line 3: Bo has no ID"),
        ("id,name\n2.02301E+11,Ann\n", "line 2: Excel has rounded"),
        ("s001,Ann\ns002,Bo\n", "no column of student IDs"),
    ],
)
def test_a_faulty_roster_is_refused_with_its_cause(tmp_path, text, cause):
    (tmp_path / "roster.csv").write_text(text)
    with pytest.raises(ValueError, match=cause):
        read_roster(tmp_path / "roster.csv")


def test_file_names_are_safe_and_distinct():
    names = [safe_name(text) for text in ("../a", "..\\a", "a/b", "a_b", "a:b", "NUL", "a" * 300, "a" * 301, "..")]
    assert len(set(names)) == len(names) and "NUL" not in names
    assert all(len(name) < 60 and not set(name) & set("/\\:") and name[0] != "." for name in names)


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


@pytest.fixture
def gathered(tmp_path):
    scratch = tmp_path / "deep" / "scratch"
    scratch.mkdir(parents=True)

    def run(data):
        (tmp_path / "class.zip").write_bytes(data)
        return {upload.name: upload for upload in gather(tmp_path / "class.zip", scratch)}

    return run


def test_an_archive_writes_nothing_outside_its_folder(tmp_path, gathered):
    uploads = gathered(zipped({"../a.ipynb": "a", f"{tmp_path}/b.ipynb": "b", "..\\..\\c.ipynb": "c"}))
    assert [upload.copy.read_text() for upload in uploads.values()] == ["a", "b", "c"]
    assert {path.parent.name for path in tmp_path.rglob("*") if path.is_file()} == {"scratch", tmp_path.name}
    assert not list(tmp_path.rglob("*.ipynb"))


def test_a_students_zip_is_opened_and_a_broken_one_is_theirs_alone(gathered):
    uploads = gathered(zipped({"安.zip": zipped({"hw.ipynb": "a", "__MACOSX/._hw.ipynb": ""}), "bo.zip": "cut short"}))
    assert list(uploads) == ["安.zip/hw.ipynb", "bo.zip"]
    assert uploads["安.zip/hw.ipynb"].copy and "cannot be read" in uploads["bo.zip"].problem
    with pytest.raises(ValueError, match="cannot be read as a zip"):
        gathered(zipped({"a.ipynb": "a"})[:-30])


def test_size_limits(gathered, monkeypatch):
    monkeypatch.setattr(submissions, "MAX_MEGABYTES", 1)
    monkeypatch.setattr(submissions, "MAX_GIGABYTES", 0.002)
    assert "larger than 1 MB" in gathered(zipped({"a.ipynb": bytes(3_000_000)}))["a.ipynb"].problem
    assert "too much" in gathered(zipped({"a.zip": zipped({"a.ipynb": bytes(900_000)})}))["a.zip"].problem
    with pytest.raises(ValueError, match="At 2.ipynb, the submissions exceed"):
        gathered(zipped({f"{n}.ipynb": bytes(900_000) for n in range(3)}))


def test_a_full_disk_is_not_the_students_fault(gathered, monkeypatch):
    class Full(io.BytesIO):
        def write(self, data):
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(submissions.tempfile, "TemporaryFile", lambda **_: Full())
    with pytest.raises(OSError, match="No space left"):
        gathered(zipped({"a.ipynb": "a"}))
