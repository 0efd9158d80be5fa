import json
from zipfile import ZipFile

import docx
import pytest

from course_lib.cli import main
from tests.exams.own_questions import OWN


def exam(out, *arguments):
    return main(["exam", *map(str, arguments or ("03", "--questions", 2)), "--out", str(out)])


def text(path):
    return "\n".join(paragraph.text for paragraph in docx.Document(path).paragraphs)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def seed(folder):
    return json.loads((folder / "exam.json").read_text("utf-8"))["seed"]


def test_each_new_folder_has_a_secret_seed_that_makes_it_again(tmp_path):
    first, second, again = (tmp_path / name for name in ("期中 考试", "second", "again"))
    assert exam(first) == exam(second) == exam(again, "03", "--questions", 2, "--seed", seed(first)) == 0
    papers = {"A.docx", "A-key.docx", "B.docx", "B-key.docx"}
    assert set(contents(first)) == papers | {"moodle.xml", "qti.zip", "exam.json"}
    assert seed(first) != seed(second)
    assert text(first / "B-key.docx") == text(again / "B-key.docx") != text(second / "B-key.docx")
    for name in papers | {"qti.zip"}:
        with ZipFile(first / name) as archive:
            assert not any(seed(first).encode() in archive.read(part) for part in archive.namelist())


def test_running_again_keeps_edits_restores_what_is_missing_and_adds_versions(tmp_path, capsys):
    exam(tmp_path, "03", "--questions", 2, "--lang", "zh")
    lost = text(tmp_path / "B-key.docx")
    (tmp_path / "B-key.docx").unlink()
    (tmp_path / "A.docx").write_bytes(b"edited")
    assert exam(tmp_path, "03", "--questions", 2, "--versions", 3) == 0
    assert (tmp_path / "A.docx").read_bytes() == b"edited"
    assert text(tmp_path / "B-key.docx") == lost
    assert "C 卷" in text(tmp_path / "C.docx")
    assert "已经存在，未作改动：A.docx" in capsys.readouterr().out


@pytest.mark.parametrize("change", [("--questions", 3), ("--lang", "zh"), ("--seed", "other")])
def test_another_exam_is_not_written_over_the_first(tmp_path, capsys, change):
    exam(tmp_path)
    before = contents(tmp_path)
    assert exam(tmp_path, "03", "--questions", 2, *change) == 1
    assert "--out" in capsys.readouterr().err
    assert contents(tmp_path) == before


def test_a_key_is_not_made_for_a_question_that_changed_since_its_paper(tmp_path, own):
    exam(tmp_path / "out", own)
    (tmp_path / "out" / "A-key.docx").unlink()
    own.write_text(OWN.replace("answer=4", "answer=5"), encoding="utf-8")
    assert exam(tmp_path / "out", own) == 1
    assert not (tmp_path / "out" / "A-key.docx").exists()


def test_somebody_elses_file_is_not_taken_for_a_paper(tmp_path, capsys):
    (tmp_path / "B.docx").write_bytes(b"mine")
    assert exam(tmp_path) == 1
    assert "B.docx exists" in capsys.readouterr().err
    assert contents(tmp_path) == {"B.docx": b"mine"}


@pytest.mark.parametrize("lessons", [(), ("03", "--questions", 1, "--bank")])
def test_a_teachers_file_is_asked_in_its_own_language(tmp_path, own, capsys, lessons):
    assert exam(tmp_path / "out", *lessons, own) == 0
    printed, paper = capsys.readouterr().out, text(tmp_path / "out" / "A.docx")
    assert f"共 {3 + bool(lessons)} 题" in printed and "未收入：own_code" in printed and "各卷都不同" in printed
    assert "也是，<b>不是标签</b>" in paper and "(2)\t求 recall" in paper and '\n    print("x")' in paper
    assert docx.Document(tmp_path / "out" / "A.docx").tables[-1].cell(1, 0).text == "有病"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("03", "--versions", 27), "at most 26"),
        (("03", "--questions", 500), "have only"),
        (("06-01",), "no questions for"),
        (("missing.md",), "missing.md"),
        (("mine.md", "--questions", 3), "goes with lessons"),
    ],
)
def test_bad_input_writes_nothing(tmp_path, capsys, arguments, message):
    assert exam(tmp_path / "out", *arguments) == 1
    assert message in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [("answer=4", "answer=[1, 2]", "own_fixed"), (r"\sqrt", r"\sqrtt", "sqrtt"), (r"\sqrt{", r"\left(", r"\left(")],
)
def test_a_question_that_cannot_be_printed_is_named(tmp_path, own, capsys, old, new, message):
    own.write_text(OWN.replace(old, new), encoding="utf-8")
    assert exam(tmp_path / "out", own) == 1
    assert message in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


def test_it_says_what_to_install(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr("course_lib.cli.exam.find_spec", lambda name: None)
    assert exam(tmp_path) == 1
    assert capsys.readouterr().err.endswith("pip install python-docx\n")
