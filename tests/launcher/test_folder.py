import json
import re
import shutil
from pathlib import Path
from urllib.parse import unquote

import nbformat
import pytest

from course_lib import content
from course_lib.cli import main
from course_lib.files.tracked_folder import TrackedFolder
from course_lib.language import LANGUAGES

LESSON = "notebooks/en/01_first.ipynb"
OTHER = "notebooks/en/02_second.ipynb"


@pytest.fixture
def originals(tmp_path, monkeypatch):
    root = tmp_path / "originals"
    for name in (LESSON, OTHER, "notebooks/zh/01_first.ipynb", "notebooks/en/.ipynb_checkpoints/01_first.ipynb"):
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text("first edition")
    monkeypatch.setattr(content, "ROOT", root)
    return root


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "我的 课程"


@pytest.fixture
def init(folder, capsys):
    def run(*arguments):
        assert main(["init", str(folder), *arguments]) == 0
        return capsys.readouterr().out

    return run


def test_an_update_keeps_edits_and_names_the_newer_lessons(originals, folder, init):
    init()
    (folder / LESSON).write_text("my answers")
    assert LESSON not in init()

    for name in (LESSON, OTHER):
        (originals / name).write_text("second edition")
    updated, kept = init().split("newer version.")
    assert OTHER in updated and LESSON in kept and OTHER not in kept
    assert (folder / LESSON).read_text() == "my answers"
    assert (folder / OTHER).read_text() == "second edition"
    assert LESSON in init()

    (folder / LESSON).rename(folder / "mine.ipynb")
    assert "newer" not in init()
    assert (folder / LESSON).read_text() == "second edition"


def run_and_save(path, edit=lambda cells: None):
    notebook = nbformat.read(path, 4)
    notebook.metadata.language_info = {"name": "python", "version": "3.99"}
    for cell in (cell for cell in notebook.cells if cell.cell_type == "code"):
        cell.update(execution_count=7, outputs=[nbformat.v4.new_output("stream", text="ran")])
        cell.metadata.trusted = True
    notebook.cells.append(nbformat.v4.new_code_cell())  # as Shift+Enter does in the last cell
    edit(notebook.cells)
    nbformat.write(notebook, path)
    return path.read_bytes()


EDITS = {
    "a word": lambda cells: cells[0].update(source=cells[0].source + " 笔记"),
    "a new cell": lambda cells: cells[-1].update(source="1 + 1"),
    "a deleted cell": lambda cells: cells.pop(0),
    "a moved cell": lambda cells: cells.insert(0, cells.pop(1)),
    "a tag": lambda cells: cells[0].metadata.update(tags=["mine"]),
}


@pytest.mark.parametrize("edit", EDITS)
def test_running_a_lesson_is_not_editing_it(originals, folder, init, edit):
    def publish(edition):
        cells = [nbformat.v4.new_markdown_cell(edition), nbformat.v4.new_code_cell("print(1)")]
        for name in (LESSON, OTHER):
            nbformat.write(nbformat.v4.new_notebook(cells=cells), originals / name)

    publish("first")
    init()
    edited, was_run = run_and_save(folder / LESSON, EDITS[edit]), run_and_save(folder / OTHER)
    init()
    assert (folder / OTHER).read_bytes() == was_run  # the outputs stay until there is a newer version
    for edition in ("second", "third"):
        publish(edition)
        updated, kept = init().split("newer version.")
        assert OTHER in updated and LESSON in kept
        assert (folder / OTHER).read_bytes() == (originals / OTHER).read_bytes()
        assert (folder / LESSON).read_bytes() == edited
        run_and_save(folder / OTHER)


@pytest.mark.parametrize("edit", [None, *EDITS])
def test_a_format_1_folder_is_updated_except_for_its_edits(folder, init, edit):
    lesson, worksheet = "notebooks/zh/00_start_here.ipynb", "exercises/zh/03_precision_recall_f1.ipynb"
    old = {lesson: "opened_lesson.ipynb", worksheet: "blank_worksheet.ipynb", ".course/files.json": "files.json"}
    for name, source in old.items():
        (folder / name).parent.mkdir(parents=True)
        shutil.copy(Path(__file__).parent / "format_1" / source, folder / name)
    edited = {name: run_and_save(folder / name, EDITS[edit]) for name in (lesson, worksheet) if edit}
    init()
    for name in (lesson, worksheet):
        assert (folder / name).read_bytes() == edited.get(name, (content.ROOT / name).read_bytes())


@pytest.mark.parametrize("record", [b"", b"[]", b'{"version": 99, "files": {}}', b"\xff\xfe"])
def test_a_damaged_record_costs_no_work(originals, folder, init, record):
    init()
    (folder / LESSON).write_text("my answers")
    for name in ("files.json", "issued.json"):
        (folder / ".course" / name).write_bytes(record)
    init()
    assert (folder / LESSON).read_text() == "my answers"


def test_the_language_is_remembered(originals, folder, init):
    init("--lang", "zh")
    assert "你的课程文件夹" in init()
    assert [path.name for path in (folder / "notebooks").iterdir()] == ["zh"]
    init("--lang", "en")
    assert sorted(path.name for path in (folder / "notebooks/en").glob("0*")) == ["01_first.ipynb", "02_second.ipynb"]


def test_the_originals_and_plain_files_are_refused(originals, capsys):
    assert main(["init", str(originals)]) == main(["init", str(originals / LESSON)]) == 1
    first, second = capsys.readouterr().err.splitlines()
    assert "originals" in first and "is a file" in second


def test_only_untouched_files_of_its_own_are_removed(folder):
    folder.mkdir()
    (folder / "theirs").write_bytes(b"same")
    TrackedFolder(folder, "record").write({"theirs": b"same", "ours": b"x", "edited": b"x", "kept": b"x"})
    (folder / "edited").write_bytes(b"mine")
    assert TrackedFolder(folder, "record").remove_others({"kept": b"x"}) == ["edited"]
    assert {path.name for path in folder.iterdir()} == {"theirs", "edited", "kept", "record"}


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_link_in_the_real_folder_leads_to_a_file(folder, init, language):
    init("--lang", language)
    assert main(["lecture", "1", "--dir", str(folder), "--save-only"]) == 0
    pages = {path: path.read_text(encoding="utf-8") for path in folder.rglob("*.md")}
    for path in folder.rglob("*.ipynb"):
        cells = json.loads(path.read_bytes())["cells"]
        pages[path] = "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "markdown")
    links = [
        (path, link) for path, text in pages.items() for link in re.findall(r"\]\((?!https?:|data:)([^)#\s]+)", text)
    ]
    assert links
    assert [(path.name, link) for path, link in links if not (path.parent / unquote(link)).exists()] == []
    assert {path.name for path in folder.glob("[!.]*")} == {
        "notebooks",
        "exercises",
        "solutions",
        "handbook",
        "lectures",
    }
