"""Walk through a lecture in a browser, and measure each step as the room sees it."""

import json
import re
from dataclasses import dataclass

from course_lib.build.lessons import built_lesson
from course_lib.language import in_language
from course_lib.slides import make_deck
from tests.launcher.running import PATIENCE, course

SHOWN = "[data-step=shown]"


def wait_until_run(page, state="ready"):
    footer = page.wait_for_selector(".course-footer[data-state]:not([data-state=running])", timeout=PATIENCE)
    assert footer.get_attribute("data-state") == state, footer.inner_text()
    page.wait_for_function("() => !document.querySelector('.course-stage').textContent.includes('Loading widget')")


def start_lecture(page, address):
    page.goto(address)
    wait_until_run(page)


def go_to(page, words):
    """Page Down until the words show, in prose or in code."""
    for _ in range(int(page.get_attribute(".course-footer", "data-steps"))):
        if page.locator(SHOWN, has_text=words).count():
            return
        page.keyboard.press("PageDown")
    raise AssertionError(f"No later step shows {words!r}")


def saved_steps(page, folder, numbers, language):
    """Every step of some lessons, from their saved outputs and one server. Nothing is run."""
    # Loading JupyterLab costs as much as a lesson, but a notebook of all the lessons is slow at every step.
    groups = [numbers[start : start + 4] for start in range(0, len(numbers), 4)]
    with course(folder, "lecture", numbers[0], "--lang", language) as address:
        for group in groups:
            name = "-".join(group)
            (folder / f"{name}.ipynb").write_text(json.dumps(_as_one_deck(group, language)), "utf-8")
            start_lecture(page, re.sub(r"/lab/.*\?", f"/lab/workspaces/{name}/tree/{name}.ipynb?", address))
            yield from steps(page)
            footer = page.locator(".course-footer")
            assert footer.get_attribute("data-step") == footer.get_attribute("data-steps")
            page.evaluate("sessionStorage.clear()")
        page.close()


def _as_one_deck(numbers, language):
    with in_language(language):
        decks = [make_deck(built_lesson(number).notebook) for number in numbers]
    cells = [cell for deck in decks for cell in deck["cells"]]
    for number, cell in enumerate(cells):
        cell["id"], cell["metadata"]["tags"] = f"cell-{number}", ["skip-execution"]
    return decks[0] | {"cells": cells}


@dataclass
class Step:
    slide: int
    is_last: bool  # of its slide
    has_slider: bool
    text: str
    overflow: float  # pixels beyond the stage's edge
    smallest: float  # the height of the smallest type, in pixels of a 1280 x 720 screen
    smallest_text: str
    figure_scale: float

    def faults(self):
        found = {
            f"runs {self.overflow:.0f} px off the screen": self.overflow > 1,
            f"{self.smallest_text!r} is {self.smallest:.1f} px": self.smallest < 19.9,
            f"its figure had to shrink to {self.figure_scale:.0%}": self.figure_scale < 1,
            "it shows raw Markdown or LaTeX": re.search(r"\*\*|\$|\\[a-z]{3,}", self.text),
        }
        return [f"slide {self.slide} ({self.text[:40]!r}): {fault}" for fault, present in found.items() if present]


# A formula counts by the size of its main line. Text inside a picture cannot be measured, so its scale stands for it.
_MEASURE = """async () => {
    for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
    const stage = document.querySelector('.course-stage');
    const edge = stage.getBoundingClientRect(), scale = edge.width / stage.offsetWidth;
    const cells = [...stage.querySelectorAll('[data-step=shown]')];
    const all = (selector) => cells.flatMap((cell) => [...cell.querySelectorAll(selector)]);
    const hasText = (node) => [...node.childNodes].some((child) => child.nodeType === 3 && child.data.trim());
    const texts = all('mjx-container, input[type=text], :not(mjx-container *, style, script)').filter(
        (node) => (hasText(node) || node.matches('mjx-container, input[type=text]'))
            && node.checkVisibility({ visibilityProperty: true }) && node.getBoundingClientRect().width > 2);
    const size = (node) => {
        const drawn = node.getScreenCTM?.();
        return parseFloat(getComputedStyle(node).fontSize) * (drawn ? Math.hypot(drawn.a, drawn.b) / scale : 1);
    };
    const [smallest, smallestText] = texts.map((node) => [size(node), node.textContent])
        .filter(([pixels]) => pixels > 0).sort((a, b) => a[0] - b[0])[0] ?? [20, ''];
    const rigid = all('img, pre, mjx-math, .cx, .cx-panels > *, .jupyter-widgets, .jp-RenderedMarkdown table');
    const boxes = [...cells, ...rigid.filter((part) => !part.closest('.jp-RenderedHTML, .jp-RenderedText'))]
        .map((part) => part.getBoundingClientRect()).filter((box) => box.width && box.height);
    const beyond = (box) =>
        [edge.top - box.top, edge.left - box.left, box.bottom - edge.bottom, box.right - edge.right];
    const prose = all('.jp-MarkdownOutput').map((part) => {
        const copy = part.cloneNode(true);
        copy.querySelectorAll('code, mjx-container, .jp-InternalAnchorLink').forEach((each) => each.remove());
        return copy.textContent;
    });
    const { slide, step, steps } = document.querySelector('.course-footer').dataset;
    const report = all('.jp-RenderedHTML')[0];
    const figures = all('.jp-RenderedImage img').filter((image) => image.width);
    return {
        slide: Number(slide),
        is_last: !stage.querySelector('[data-step=later]'),
        has_slider: all('input[type=range]').length > 0,
        text: prose.join(' ').trim(),
        overflow: Math.max(...boxes.flatMap(beyond)),
        smallest,
        smallest_text: smallestText.slice(0, 30),
        figure_scale: Math.min(9, ...figures.map((image) => image.width / image.style.getPropertyValue('--width'))),
        place: [step, report?.scrollLeft ?? 0],
    };
}"""


def measure(page):
    measured = page.evaluate(_MEASURE)
    del measured["place"]
    return Step(**measured)


def steps(page):
    """Press Page Down until it leads nowhere, stopping at each step."""
    before = None
    while (measured := page.evaluate(_MEASURE))["place"] != before:
        before = measured.pop("place")
        yield Step(**measured)
        page.keyboard.press("PageDown")
