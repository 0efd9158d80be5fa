"""Lectures in JupyterLab, with a teacher's keys and slips."""

import json
import string

import pytest
from playwright.sync_api import expect

from course_lib.content import ROOT
from course_lib.language import LANGUAGES
from tests.launcher.running import PATIENCE, course
from tests.slides.presenting import SHOWN, go_to, measure, saved_steps, start_lecture, steps, wait_until_run

OWN_LESSON = r"""
# 我的一课

<!-- slide
# 我的一课
-->

```{code-cell}
:tags: [skip]
count = int(open("数据.txt").read())
```

## 翻一倍

先算一算。

<!-- slide
## 翻一倍
-->

```{code-cell}
print(count * 2)
```

结果是 $\frac{84}{2}$。

## 换个数

名字还是那个名字。

<!-- fragment
原来是 {= count =}。
-->
<!-- slide
## 换个数
-->

```{code-cell}
count = 1000
print(count)
```
"""


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def retype(page, code):
    press(page, "Enter", "ControlOrMeta+a")
    page.keyboard.insert_text(code)
    press(page, "Control+Enter")


def output(page):
    return page.locator(f"{SHOWN} .jp-OutputArea-output:visible")


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_step_of_every_deck_is_readable(page, tmp_path, language):
    numbers = [path.name[:2] for path in sorted(ROOT.glob(f"notebooks/{language}/*.ipynb"))]
    shown = []
    for step in saved_steps(page, tmp_path, numbers, language):
        shown.append(step)
        for slider in page.locator(f"{SHOWN} input[type=range]:visible").all() if step.has_slider else ():
            for key in ("End", "Home"):
                slider.press(key)
                shown.append(measure(page))
    assert len(shown) > 30 * len(numbers)
    assert [fault for step in shown for fault in step.faults()] == []


def test_plan_04s_demonstration_leaves_no_trace(page, tmp_path):
    page.clock.install()
    with course(tmp_path, "lecture", "04") as address, page:
        deck = next(tmp_path.glob("lectures/en/*.ipynb"))
        written = deck.read_bytes()
        start_lecture(page, address)
        total = page.get_attribute(".course-footer", "data-steps")
        go_to(page, "precisions[:-1]")
        press(page, *(key for key in string.ascii_lowercase if key not in "nfb"), "d", "d", "Delete", "b", "x", "b")
        page.locator(SHOWN).first.dblclick()
        press(page, "Enter", "ControlOrMeta+Home", "ArrowUp", "ControlOrMeta+Home")
        press(page, *["ArrowRight"] * len("plt.plot(thresholds, precisions"), *["Delete"] * 5, "Shift+Enter")
        failed = page.locator(f"{SHOWN}[data-error*='x and y must have same first dimension']")
        expect(failed).to_be_visible(timeout=PATIENCE)
        assert measure(page).faults() == []

        page.clock.fast_forward("10:00")  # long enough for JupyterLab to save by itself
        press(page, "r")
        expect(output(page).locator("img")).to_be_visible(timeout=PATIENCE)
        wait_until_run(page)
        assert deck.read_bytes() == written

        go_to(page, "Reach 95% recall")
        press(page, "PageDown")
        explorer = page.locator(f"{SHOWN} [data-threshold][data-live=true]")
        explorer.locator(".cx-typed").fill("50000")
        press(page, "Enter")
        expect(explorer).to_have_attribute("data-threshold", "50000")
        expect(page.locator(SHOWN, has_text="Reach 95% recall")).to_be_visible()
        press(page, "PageDown")
        expect(page.locator(SHOWN)).to_contain_text(["Build your own slider"])
        assert [fault for step in steps(page) for fault in step.faults()] == []
        assert page.get_attribute(".course-footer", "data-steps") == total


def test_a_teachers_own_lesson_from_first_slide_to_second_start(page, tmp_path):
    source = tmp_path / "我的 课" / "第一课.md"
    source.parent.mkdir()
    source.write_text(OWN_LESSON, "utf-8")
    (source.parent / "数据.txt").write_text("21")
    deck = source.with_name("第一课.slides-zh.ipynb")
    page.set_viewport_size({"width": 1024, "height": 768})
    footer = page.locator(".course-footer")

    with course(tmp_path, "lecture", source) as address, page.context.new_page() as page_one:
        start_lecture(page_one, address)
        with page_one.expect_popup() as popup:
            press(page_one, "n")
        notes = popup.value
        expect(notes).to_have_title("讲稿")
        press(notes, "2", "Enter", "PageDown")
        expect(notes.locator("main")).to_contain_text("结果是")
        expect(notes.locator("main")).not_to_contain_text("名字")
        notes.wait_for_function(
            "[...document.fonts].some((font) => /MJX/.test(font.family) && font.status == 'loaded')"
        )

        retype(page_one, "print(count * 3)")
        expect(output(page_one)).to_have_text("63")  # not the 1000 that a later cell has put under that name
        retype(page_one, "while True: pass")
        press(page_one, "r")
        expect(output(page_one)).to_have_text("42", timeout=PATIENCE)
        retype(page_one, "for line in range(500): print(line)")
        expect(output(page_one)).to_contain_text("499")
        assert measure(page_one).faults() == []

        for _ in range(4):  # each gets a new kernel, which is where a page can be left waiting
            page_one.reload()
            wait_until_run(page_one)
        expect(output(page_one)).to_have_text("42")
        press(page_one, "End")
        expect(notes.locator("main")).to_contain_text("名字")
        notes.reload()
        expect(notes.locator("header")).to_have_text("3 / 3")

        press(page_one, "2", "Enter", "PageDown")
        retype(page_one, "1 / 0")
        press(page_one, "ControlOrMeta+s")
        expect(page_one.locator(".course-footer")).to_contain_text("已保存")
        assert "1 / 0" in deck.read_text("utf-8")

    with course(tmp_path, "lecture", source) as address, page:
        page.goto(address)
        wait_until_run(page, "failed")
        expect(footer).to_contain_text("页码： 2")
        press(page, "End")
        retype(page, "print(count + 1)")
        expect(output(page)).to_have_text("22")

        page.get_by_role("button", name="编辑课件").click()
        press(page, "b")  # in the notebook, JupyterLab's keys work again
        page.get_by_role("button", name="回到放映").click()
        expect(footer).to_be_visible()
        sources = ["".join(cell["source"]) for cell in json.loads(deck.read_bytes())["cells"]]
        assert "" in sources and "print(count + 1)" not in sources
