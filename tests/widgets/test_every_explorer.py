import base64
import io
import json
import re

import numpy as np
import pytest
from PIL import Image

import course_lib as cl
from course_lib.language import LANGUAGES, in_language
from course_lib.widgets import embed
from tests.widgets.driving import every_explorer, read, type_threshold

SWEEP = cl.Sweep([0, 1, 1, 0, 1], [1, 2, 3, 4, 5])
# Moves every control to its extremes, and reports the heights taken and anything cut off or outside the frame.
EXERCISE = """root => {
    const [heights, faults] = [new Set(), new Set()];
    function inspect() {
        const frame = root.getBoundingClientRect();
        heights.add(Math.round(frame.height));
        for (const node of root.querySelectorAll(":not(svg *, .cx-unseen, .cx-unseen *), text:not(.cx-unseen)")) {
            const box = node.getBoundingClientRect();
            if (!box.width) continue;
            const outside = box.left < frame.left || box.right > frame.right || box.bottom > frame.bottom;
            const tooWide = node.matches("span, b, button") && node.scrollWidth > node.clientWidth + 1;
            const tooTall = node.matches(".cx-vertical") && node.scrollHeight > node.clientHeight + 1;
            if (outside || tooWide || tooTall) faults.add(node.textContent || node.outerHTML);
        }
    }
    inspect();
    for (const slider of root.querySelectorAll("input[type=range]")) {
        for (const position of [slider.max, 0, slider.max >> 1]) {
            slider.value = position;
            slider.dispatchEvent(new Event("input"));
            inspect();
        }
    }
    for (const button of [...root.querySelectorAll("button:not(.cx-main)")].slice(0, 7)) {
        button.click();
        inspect();
    }
    return { heights: [...heights], faults: [...faults] };
}"""


@pytest.fixture(scope="module", params=LANGUAGES)
def explorers(request):
    with in_language(request.param):
        return every_explorer()


def open_together(page, path, explorers):
    fragments = "".join(embed.html_fragment(explorer.spec()) for explorer in explorers)
    head = f'<meta charset="utf-8"><style>{embed.page_style()}</style><script>{embed.page_script()}</script>'
    path.write_text(f"<!doctype html>{head}<body data-theme=auto>{fragments}", "utf-8")
    page.goto(path.as_uri())
    return page.locator(".cx").all()


@pytest.mark.parametrize("width", [390, 700, 880, 1920])
def test_nothing_is_clipped_and_nothing_jumps(page, tmp_path, explorers, width):
    page.set_viewport_size({"width": width, "height": 800})
    page.emulate_media(reduced_motion="reduce")
    roots = open_together(page, tmp_path / "all.html", explorers.values())
    found = {name: root.evaluate(EXERCISE) for name, root in zip(explorers, roots, strict=True)}
    assert {name: each for name, each in found.items() if each["faults"] or len(each["heights"]) > 1} == {}
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    if width > 1100:
        assert {name: each["heights"] for name, each in found.items() if each["heights"][0] > 640} == {}


SMALLEST_TEXT = """root => Math.min(...[...root.querySelectorAll("*")]
    .filter(node => node.checkVisibility() && [...node.childNodes].some(child => child.data?.trim()))
    .map(node => parseFloat(getComputedStyle(node).fontSize) || Infinity))"""


@pytest.mark.parametrize("height", [460, 600])
def test_presenting_fills_the_slide_with_large_text(page, tmp_path, explorers, height):
    page.emulate_media(reduced_motion="reduce")
    roots = open_together(page, tmp_path / "all.html", explorers.values())
    page.evaluate(f"document.body.style = 'width: 1160px; --cx-height: {height}px'")
    page.evaluate("document.body.className = 'cx-presenting'")
    found = {
        name: root.evaluate(EXERCISE) | {"smallest": root.evaluate(SMALLEST_TEXT)}
        for name, root in zip(explorers, roots, strict=True)
    }
    good = {"heights": [height], "faults": [], "smallest": 20}
    assert {name: each for name, each in found.items() if each != good} == {}


def test_a_still_follows_the_state():
    def still(explorer):
        return explorer._repr_mimebundle_()[0]["image/png"]

    moved = cl.explore(SWEEP, panels="histogram")
    before = still(moved)
    moved.threshold = 4.5
    assert before != still(moved) == still(cl.explore(SWEEP, panels="histogram", threshold=4.5))


def test_labels_language_and_themes(page, tmp_path, explorers):
    for root in open_together(page, tmp_path / "all.html", explorers.values()):
        assert not re.search(r"^\s*- (button|slider|textbox|img)(:|$| \[)", root.aria_snapshot(), re.MULTILINE)
        text = root.inner_text()
        if root.get_attribute("lang") == "en":
            assert not re.search("[一-鿿]", text)
        else:
            assert not re.search("[a-z]{4}", text.replace("Brier", ""))
    paper = []
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        paper.append(np.mean(Image.open(io.BytesIO(page.screenshot())).convert("L")))
    assert paper[0] > 200 and paper[1] < 100


def test_two_copies_on_a_page_are_independent(page, tmp_path):
    first, second = open_together(page, tmp_path / "two.html", [cl.explore(SWEEP)] * 2)
    before = read(second)
    type_threshold(first, "5")
    assert read(first)["tp"] == "1" and read(second) == before != read(first)


@pytest.mark.filterwarnings("error")
def test_output_carries_the_spec_and_a_still(explorers):
    for name, explorer in explorers.items():
        data, _ = explorer._repr_mimebundle_()
        assert json.loads(json.dumps(data[embed.MIME_TYPE], allow_nan=False))["table"] == explorer.spec()["table"]
        assert data["text/plain"] == f"<{explorer.title}>"
        picture = Image.open(io.BytesIO(base64.b64decode(data["image/png"]))).convert("L")
        assert np.mean(np.asarray(picture) < 250) > 0.03, name


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: cl.explore([0.1, 0.2]), "cl.Sweep"),
        (lambda: cl.explore(SWEEP, other=[1]), "other must be a Sweep"),
        (lambda: cl.explore(SWEEP, panels=["rock"]), "no 'rock'.*roc"),
        (lambda: cl.explore(SWEEP, panels="digits"), "needs images="),
        (lambda: cl.explore(SWEEP, images=np.zeros((4, 784))), r"\(5, 784\)"),
        (lambda: cl.explore(SWEEP, classes="ab"), "two names"),
        (lambda: cl.explore(SWEEP, view=(3, 1)), "lower first"),
        (lambda: cl.explore(SWEEP, threshold=float("nan")), "must be a number"),
        (lambda: setattr(cl.explore(SWEEP), "threshold", "3"), "must be a number"),
        (lambda: cl.explore_class(["auc"]), "no 'auc'"),
        (lambda: cl.explore_costs(SWEEP, fp_cost=-1), "not negative"),
        (lambda: setattr(cl.explore_costs(SWEEP), "fn_cost", -1), "not negative"),
        (lambda: cl.walk_curve([0, 1], [1, 2], "det"), "pr, roc"),
        (lambda: cl.walk_curve([1, 1], [1, 2]), "one positive and one negative"),
        (lambda: cl.walk_curve([0, 1] * 101, range(202)), "up to 200"),
        (lambda: cl.explore_matrix([1, 2], [1], np.zeros((2, 784))), "one label per sample"),
        (lambda: cl.explore_matrix([1, 2], ["1", "2"], np.zeros((2, 784))), "all numbers or all text"),
        (lambda: cl.explore_matrix(range(30), range(30), np.zeros((30, 784))), "up to 20 classes"),
        (lambda: cl.explore(SWEEP, marks=[1, 2]), "names and thresholds"),
        (lambda: cl.explore(SWEEP, marks={"a": (1, 2)}), "must be a number"),
        (lambda: cl.explore(SWEEP, costs=5), "fp_cost, fn_cost"),
        (lambda: cl.explore(SWEEP, other_threshold=5), "needs other="),
        (lambda: cl.explore_calibration([0, 1], [0.1, 0.2]), "Give a dict"),
        (lambda: cl.explore_calibration([0, 1], {"balanced": [0.1, 0.2]}), "number above 0"),
        (lambda: cl.explore_calibration([0, 1], {1: [0, 1], 2: [-1, 3]}), "At weight 2.*probabilities"),
        (lambda: cl.explore_groups([0, 1], [1, 2], ["a"]), "one name per sample"),
        (lambda: cl.explore_groups([0, 1], [1, 2], ["a", None]), "no group"),
        (lambda: cl.explore_groups([0, 1], [1, 2], [1.0, np.nan]), "no group"),
        (lambda: cl.explore_groups([0, 1] * 7, range(14), range(14)), "Up to 12 groups"),
        (lambda: embed.html_fragment({"version": 0}), "another version"),
    ],
)
def test_bad_input_is_explained(call, message):
    with pytest.raises(ValueError, match=message):
        call()
