"""What a room needs beside each output, and a lesson's length."""

from itertools import pairwise

import nbformat
import pytest

from course_lib.content import ROOT

LESSONS = sorted(ROOT.glob("notebooks/*/*.ipynb"))
every_lesson = pytest.mark.parametrize("path", LESSONS, ids=lambda path: f"{path.parent.name}/{path.name[:2]}")


def screens(cell):
    return cell.metadata.get("course", {}).get("screens", [])


def is_explorer(cell):
    return cell.cell_type == "code" and any(call in cell.source for call in ("cl.explore", "cl.walk_curve"))


@every_lesson
def test_one_line_follows_each_output(path):
    for cell, following in pairwise(nbformat.read(path, 4).cells):
        if cell.get("outputs") and not is_explorer(cell) and not {"skip", "quiz"} & set(cell.metadata.get("tags", [])):
            assert [screen["type"] for screen in screens(following)[:1]] == ["fragment"], cell.source


@every_lesson
def test_a_short_task_leads_each_explorer(path):
    for before, cell in pairwise(nbformat.read(path, 4).cells):
        if is_explorer(cell):
            task = screens(before)[-1]["text"]
            assert task.startswith("**") and len(task) <= 140, task


@every_lesson
def test_a_lesson_has_few_code_cells(path):
    cells = [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]
    assert path.name[:2] <= "06" or len(cells) <= 17
