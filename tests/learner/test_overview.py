import json
import re
import shutil

import nbformat
import pytest

from course_lib.cli import main
from course_lib.content import ROOT, numbered
from course_lib.language import in_language
from course_lib.launcher.folder import top_up
from course_lib.learner.overview import read_overview
from course_lib.learner.overview_page import as_html, as_text
from course_lib.learner.progress import Progress, now
from course_lib.questions.sheets import Sheet

LESSON, WORKSHEET = (f"{part}/en/03_precision_recall_f1.ipynb" for part in ("notebooks", "exercises"))
RIGHT = Sheet.read(numbered(ROOT / "solutions" / "src", "03")).key("screening_test").right["screening_test"]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    top_up(tmp_path / "classifier-course", "en")
    return tmp_path / "classifier-course"


@pytest.fixture
def check(capsys):
    def run(*arguments):
        assert main(["check", *map(str, arguments)]) == 0
        return capsys.readouterr().out

    return run


def choose(folder, letter):
    notebook = nbformat.read(folder / WORKSHEET, 4)
    next(cell for cell in notebook.cells if cell.id == "screening_test_answer").source = f"screening_test = {letter!r}"
    nbformat.write(notebook, folder / WORKSHEET)


def standing(folder):
    return str(read_overview(folder).lessons[3].worksheet)


def test_a_new_folder_starts_at_lesson_00_and_every_link_leads_to_a_file(folder):
    overview = read_overview(folder)
    assert "Start: Lesson 00" in as_text(overview) and not overview.problems
    paths = re.findall(r'data-path="([^"]+)"', as_html(overview))
    assert WORKSHEET in paths and all((folder / path).is_file() for path in paths)


def test_the_next_step_follows_the_learner(folder, check):
    progress = Progress(folder)
    progress.record_place(LESSON, "<b>A section</b>")
    assert "Continue: Lesson 03" in as_text(read_overview(folder))
    assert "<b>" not in as_html(read_overview(folder))

    progress.record_place(LESSON, read_overview(folder).lessons[3].last_section)
    progress.record_answer("03-f1", False, now())
    text = as_text(read_overview(folder))
    assert "Next: Worksheet 03" in text and "You stopped at: Lesson 03" in text and "Review 1 skill" in text

    shutil.copy(folder / WORKSHEET.replace("exercises", "solutions"), folder / WORKSHEET)
    progress.record_place(WORKSHEET)
    assert "✓ 21/21" in check(folder) and "Next: Lesson 04" in check(folder)


def test_the_place_carries_over_to_the_other_language(folder):
    Progress(folder).record_place(LESSON, "An English heading")
    top_up(folder, "zh")
    with in_language("zh"):
        step = read_overview(folder).next_step
    assert (step.path, step.section) == (LESSON.replace("/en/", "/zh/"), "")


def test_marks_are_never_shown_as_current_after_an_edit(folder, check):
    choose(folder, RIGHT)
    assert standing(folder) == "Not checked yet"
    check(folder / WORKSHEET)
    assert standing(folder) == "2/21"
    choose(folder, "A" if RIGHT != "A" else "B")
    assert standing(folder) == "2/21, edited since"
    assert " 0/21 " in check() and standing(folder) == "0/21"
    (folder / WORKSHEET).unlink()
    top_up(folder, "en")
    assert standing(folder) == "Not started"


def test_a_solution_earns_nothing(folder, check):
    assert "21/21" in check(folder / WORKSHEET.replace("exercises", "solutions"))
    assert not Progress(folder).worksheets()


def test_a_blank_worksheet_of_an_earlier_release_is_not_started(folder):
    top_up(folder, "zh")
    shutil.copy(ROOT / "tests/launcher/format_1/blank_worksheet.ipynb", folder / WORKSHEET.replace("/en/", "/zh/"))
    with in_language("zh"):
        assert standing(folder) == "未开始"


@pytest.mark.parametrize("place", ["the originals", "elsewhere", "the folder"])
def test_the_manuals_commands_mean_the_learners_copy(folder, check, monkeypatch, place):
    choose(folder, RIGHT)
    monkeypatch.chdir({"the originals": ROOT, "elsewhere": folder.parent, "the folder": folder}[place])
    assert json.loads(check(WORKSHEET, "--json"))["score"] == 2
    assert check() == check(folder) == check("exercises/en") and as_text(read_overview(folder)) in check()


def test_damaged_and_missing_files_are_named_and_the_rest_is_shown(folder, check):
    (folder / WORKSHEET).write_text("{", "utf-8")
    (folder / LESSON).unlink()
    Progress(folder).record_place(LESSON)
    (folder / ".course/progress/places/latest.json").write_text("[", "utf-8")
    text = check(folder)
    assert "03 · " in text and "Rename it" in text and f"missing: {LESSON}" in text and "latest.json" in text


def test_another_folder_is_refused(tmp_path, capsys):
    assert main(["check", str(tmp_path)]) == 1
    assert "not a course folder" in capsys.readouterr().err and not list(tmp_path.iterdir())
