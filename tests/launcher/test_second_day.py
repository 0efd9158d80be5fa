"""A learner works with real keys, presses Ctrl+C in the middle of a line, and comes back."""

import json
import re
import signal

import pytest
from playwright.sync_api import expect

from course_lib.cli import main
from course_lib.content import ROOT, numbered
from course_lib.language import LANGUAGES, in_language, tr
from course_lib.learner.issued import fingerprint
from course_lib.learner.progress import Progress
from course_lib.questions.sheets import Sheet
from tests.launcher.running import PATIENCE, course, first_slider
from tests.learner.answering import answer

SHEET = Sheet.read(numbered(ROOT / "solutions" / "src", "03"))
STOCK_SLIDER = "import ipywidgets; ipywidgets.interact(lambda x=3: x);"
LAST_WORDS = "  # 明天再算 tomorrow"


class Learner:
    def __init__(self, page):
        self.page = page
        self.next_step = page.locator(".course-next")
        self.notebook = page.locator(".jp-NotebookPanel:has(.jp-Notebook:visible)")
        self.tabs = page.locator("#jp-main-dock-panel .lm-TabBar-tabLabel")

    def sees(self, part, text):
        expect(part).to_contain_text(text, timeout=PATIENCE)

    def row(self, number):
        """The lesson's, the worksheet's and the practice link."""
        return self.page.locator("#course-home tr", has_text=f"{number} ·").locator("a")

    def takes_next_step(self):
        expect(self.next_step).to_be_focused(timeout=PATIENCE)
        self.page.keyboard.press("Enter")

    def goes_home(self):
        self.notebook.locator(".course-home-button").click()

    def cell(self, text):
        return self.notebook.locator(".jp-CodeCell", has_text=text).first

    def types(self, cell, *keys, text):
        self.cell(cell).locator(".cm-content").click()
        for key in keys:
            self.page.keyboard.press(key)
        self.page.keyboard.type(text)


def first_day(learner):
    page = learner.page
    learner.sees(learner.next_step, tr("Start: Lesson 00", "开始：第 00 课"))
    learner.takes_next_step()
    first_slider(page)
    learner.goes_home()
    learner.row("03").nth(1).click()
    expect(learner.tabs).to_have_text(
        [tr("Course home", "课程主页"), tr("Worksheet 03", "练习 03"), tr("Lesson 00", "第 00 课")], timeout=PATIENCE
    )
    learner.types("cl.worksheet(", "Control+End", "Enter", text=STOCK_SLIDER)
    page.get_by_text(tr("| Idle", "| 空闲")).wait_for()  # JupyterLab runs nothing while a kernel starts
    page.keyboard.press("Shift+Enter")
    learner.notebook.locator(".widget-slider").wait_for()
    right = SHEET.key("photo_search").right
    learner.types("search_precision =", "Control+a", text="\n".join(f"{name} = {right[name]:.5f}" for name in right))
    page.keyboard.press("Shift+Enter")
    page.keyboard.press("Shift+Enter")
    learner.sees(learner.cell('"photo_search"'), "✓")
    learner.goes_home()
    expect(learner.row("03").nth(1)).to_have_text("2/21", timeout=PATIENCE)
    learner.row("03").nth(1).click()
    learner.types("lopsided_f1 =", "End", text=LAST_WORDS)


def second_day(learner, folder):
    page, section = learner.page, Progress(folder).place().section
    assert section[:2] in ("2.", "3.")  # what is being typed, or what stands at the middle of the window
    learner.sees(learner.next_step, tr("Continue: Worksheet 03 › ", "继续：练习 03 › ") + section)
    learner.sees(learner.row("03").nth(1), tr("2/21, edited since", "2/21（之后有改动）"))
    learner.takes_next_step()
    expect(learner.notebook.locator("h2", has_text=section)).to_be_in_viewport(timeout=PATIENCE)
    learner.sees(learner.cell("lopsided_f1 ="), LAST_WORDS.strip())
    learner.notebook.hover()
    page.mouse.wheel(0, -5000)
    learner.sees(learner.cell("cl.worksheet("), tr("Run All Cells", "运行所有单元格"))
    expect(learner.notebook).not_to_contain_text("model not found")

    learner.goes_home()
    learner.row("01").nth(2).click()
    question = learner.notebook.locator(".cx[data-live=true]")
    question.wait_for()
    answer(question, saved_table(page, folder), right=False)
    learner.goes_home()
    learner.sees(learner.row("01").nth(2), tr("0 of 1 good, 1 due", "练过 1 项，掌握 0 项，1 项待复习"))


def saved_table(page, folder):
    """Nobody saves: the practice notebook's questions reach the disk by themselves."""
    (path,) = folder.glob("notebooks/*/practice.ipynb")
    for _ in range(PATIENCE // 100):
        if found := re.search(r'"table": (".*")', path.read_text("utf-8")):
            return json.loads(json.loads(found[1]))
        page.wait_for_timeout(100)
    raise AssertionError("The practice notebook was never saved")


@pytest.mark.parametrize("language", LANGUAGES)
def test_stop_at_any_moment_and_carry_on(browser, tmp_path, capsys, language):
    folder = tmp_path / "我的 课程"
    with in_language(language), browser.new_context(viewport={"width": 1280, "height": 900}) as context:
        context.set_default_timeout(PATIENCE)
        with course(folder, "--lang", language, stop=signal.SIGINT) as address:
            page = context.new_page()
            page.goto(address)
            first_day(Learner(page))
        expect(page.locator("#course-stopped")).to_be_visible(timeout=PATIENCE)
        page.close()

        assert LAST_WORDS in numbered(folder / "exercises" / language, "03").read_text("utf-8")
        was_run, original = (numbered(root / "notebooks" / language, "00").read_bytes() for root in (folder, ROOT))
        assert was_run != original and fingerprint(was_run) == fingerprint(original)

        with course(folder) as address, context.new_page() as page:
            page.goto(address)
            second_day(Learner(page), folder)

        assert main(["check", str(folder)]) == 0
        assert re.search(r"^03 · .* 2/21 ", capsys.readouterr().out, re.MULTILINE)
