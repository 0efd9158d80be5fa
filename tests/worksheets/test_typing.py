"""A written answer, typed with real keys in JupyterLab."""

import nbformat
import pytest

from course_lib.grading.assignments import EXAMPLE
from course_lib.worksheets.notebooks import exercise_notebook
from tests.jupyterlab import command, jupyterlab


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    with jupyterlab(tmp_path_factory.mktemp("typing")) as lab:
        yield lab


@pytest.mark.parametrize(("language", "clicks", "words"), [("en", 2, "add a bad alarm"), ("zh", 1, "调高阈值 add")])
def test_the_words_go_into_the_answer_even_after_the_cell_was_run(lab, browser, language, clicks, words):
    notebook = exercise_notebook(EXAMPLE, language, handout=True)
    place = [cell.id for cell in notebook.cells].index("advice_answer")
    notebook.cells = notebook.cells[place - 1 : place + 1]
    path = lab.folder / f"{language}.ipynb"
    nbformat.write(notebook, path)
    with browser.new_context() as context:
        page = context.new_page()
        lab.open(page, path.name)
        command(page, "notebook:run-all-cells")
        page.locator(".jp-Notebook .jp-Cell").nth(1).click(click_count=clicks)
        page.keyboard.type(words)
        command(page, "docmanager:save")
    assert [cell.source for cell in nbformat.read(path, 4).cells] == [notebook.cells[0].source, words]
