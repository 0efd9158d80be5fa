"""A tick in real JupyterLab, with real keys."""

import nbformat
from playwright.sync_api import expect

from course_lib.content import ROOT, numbered
from course_lib.questions.sheets import Sheet
from course_lib.worksheets.notebooks import exercise_notebook
from tests.jupyterlab import jupyterlab, wait_for_kernel

SOURCE = numbered(ROOT / "solutions" / "src", "03")
PATIENT = {"timeout": 30_000, "use_inner_text": True}


def test_a_tick_goes_when_its_answer_changes(browser, tmp_path):
    notebook = exercise_notebook(SOURCE, "zh")
    kept = ("screening_test_answer", "screening_test", "two_jobs_answer")
    notebook.cells = [
        cell
        for cell in notebook.cells
        if cell.id in kept or "cl.worksheet" in cell.source or '"two_jobs' in cell.source
    ]
    right = Sheet.read(SOURCE).key("screening_test").right["screening_test"]
    (tmp_path / "练习").mkdir()
    nbformat.write(notebook, tmp_path / "练习" / "03.ipynb")
    with jupyterlab(tmp_path) as lab, browser.new_page(viewport={"width": 1100, "height": 1000}) as page:
        lab.open(page, "练习/03.ipynb")
        opening, answer, check, words, compare = (page.locator(".jp-Notebook .jp-Cell").nth(n) for n in range(5))

        def type_in(cell, text):
            cell.locator(".cm-content").click()
            page.keyboard.press("Control+a")
            page.keyboard.type(text)

        def run(cell):
            cell.locator(".cm-content").click()
            page.keyboard.press("Control+Enter")
            wait_for_kernel(page)

        run(opening)
        type_in(answer, f'screening_test = "{right}"')
        run(answer)
        run(check)
        expect(check).to_contain_text("✓ 正确", **PATIENT)
        type_in(answer, "screening_test = C")
        expect(check).not_to_contain_text("✓", **PATIENT)
        run(answer)
        expect(check).to_contain_text("作答已有改动", **PATIENT)
        run(check)
        expect(check).to_contain_text("NameError", **PATIENT)

        run(compare)
        expect(compare).to_contain_text("还没有已保存的回答", **PATIENT)
        type_in(words, "先保精确率。")
        with page.expect_response(lambda response: response.request.method == "PUT" and "/contents/" in response.url):
            page.keyboard.press("Control+s")
        run(compare)
        expect(compare.locator("table")).to_contain_text("分值", **PATIENT)
