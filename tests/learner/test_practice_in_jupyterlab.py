"""A learner's two days with a quiz: real keys, a reload, a new server, and the files on disk."""

import json
import shutil

import nbformat
import pytest
from playwright.sync_api import expect

from course_lib import content
from course_lib.language import LANGUAGES
from course_lib.learner.progress import Progress
from course_lib.widgets.embed import MIME_TYPE
from tests.jupyterlab import command, jupyterlab, wait_for_kernel
from tests.learner.answering import answer, answer_and_go_on

PATIENCE = 60_000
CELLS = "jupyterapp.shell.currentWidget.content.model.cells"


def table_on_show(page):
    spec = page.evaluate(f"(type) => {CELLS}.get(0).outputs.get(0).data[type]", MIME_TYPE)
    return json.loads(spec["table"])


def wait_until_saved(page, folder, count):
    for _ in range(300):
        if sum(standing.asked for standing in Progress(folder).skills().values()) == count:
            return
        page.wait_for_timeout(100)
    raise AssertionError(f"{count} answers were expected on disk: {Progress(folder).skills()}")


@pytest.mark.parametrize("language", LANGUAGES)
def test_answers_survive_a_reload_and_a_new_server(browser, tmp_path, language):
    folder, name = tmp_path / "我的 course", f"notebooks/{language}/quiz.ipynb"
    (folder / ".course").mkdir(parents=True)
    (folder / name).parent.mkdir(parents=True)
    lesson = shutil.copy(content.numbered(content.ROOT / "notebooks" / language, "01"), (folder / name).parent)
    code = f"import course_lib as cl\ncl.use_language({language!r})\ncl.quiz('01')"
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code), nbformat.v4.new_markdown_cell("End")])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3", "language": "python"}
    nbformat.write(notebook, folder / name)

    with browser.new_context(viewport={"width": 1280, "height": 900}) as context:
        page = context.new_page()
        root, live = page.locator(".cx"), page.locator(".cx[data-live=true]")
        with jupyterlab(folder) as lab:
            lab.open(page, name)
            page.locator(".jp-CodeCell .cm-content").click()
            page.keyboard.press("Shift+Enter")
            expect(live).to_be_visible(timeout=PATIENCE)
            table = table_on_show(page)
            missed = answer_and_go_on(root, table, right=False)  # with no click first
            answer(root, table)
            page.keyboard.type("abdd12")
            assert page.evaluate(f"[...{CELLS}].map((cell) => cell.sharedModel.source)") == [code, "End"]
            wait_until_saved(page, folder, 2)
            assert Progress(folder).skills()[missed["skill"]].level == "missed"
            before = root.locator(".cx-card").inner_text()
            command(page, "docmanager:save")
            page.reload()
            expect(live.locator(".cx-card")).to_have_text(before, use_inner_text=True, timeout=PATIENCE)
            stored = page.evaluate("({ ...localStorage })")

        with jupyterlab(folder) as lab:
            # A learner's server comes back on the same port, and so with the same storage. A test's does not.
            page.goto(f"{lab.url}api")
            page.evaluate("(stored) => { Object.assign(localStorage, stored); }", stored)
            lab.open(page, name)
            expect(root.locator(".cx-card")).to_have_text(before, use_inner_text=True, timeout=PATIENCE)
            root.get_by_role("button", name=table["words"]["next"]).click()
            last = answer(root, table)
            expect(root).to_contain_text(table["words"]["waiting"])
            root.locator(".cx-solution a").click()
            section = next(skill["section"] for skill in table["skills"] if skill["id"] == last["skill"])
            heading = section.split(": " if language == "en" else "：", 1)[1]
            expect(page.locator(".jp-Notebook :is(h2, h3)", has_text=heading)).to_be_in_viewport(timeout=PATIENCE)
            assert lesson.endswith(page.evaluate("jupyterapp.shell.currentWidget.context.path").rpartition("/")[2])
            command(page, "docmanager:open", path=name)
            wait_for_kernel(page)
            command(page, "notebook:run-all-cells")
            wait_until_saved(page, folder, 3)
