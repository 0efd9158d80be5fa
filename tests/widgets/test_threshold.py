import json
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import average_precision_score, precision_recall_curve, roc_auc_score

import course_lib as cl
from tests.widgets.driving import (
    assert_agrees,
    assert_exact,
    crowded,
    drag,
    read,
    scored,
    slide_through,
    spot,
    type_threshold,
)

Y, SCORES = scored()
SWEEP = cl.Sweep(Y, SCORES)


def test_the_slider_is_exact_and_reaches_both_ends_and_round_values(saved):
    states = slide_through(saved(cl.explore(SWEEP)))
    thresholds = [float(state["threshold"]) for state in states]
    assert thresholds == sorted(set(thresholds)) and {0, 50000, math.inf} <= set(thresholds)
    assert states[0]["tn"] == states[0]["fn"] == states[-1]["tp"] == states[-1]["fp"] == "0"
    assert [int(state["tp"]) for state in states] == [(SCORES[Y] >= threshold).sum() for threshold in thresholds]
    for state in [*states[::25], states[-1]]:
        assert_exact(state, Y, SCORES)


def test_the_slider_separates_every_one_of_a_few_scores(saved):
    y, scores = [0, 1, 1, 0, 1, 0], [1e-9, 2e-9, 3e-9, 0.5, 0.5, 1.0]
    states = {(s["tp"], s["fp"]): s for s in slide_through(saved(cl.explore(cl.Sweep(y, scores))))}
    assert len(states) == len(set(scores)) + 1
    for state in states.values():
        assert_exact(state, y, scores)


@pytest.mark.parametrize(
    ("panel", "end", "name", "expected", "within"),
    [
        ("histogram", (0.75, 0.5), "threshold", 350_000, 5000),
        ("tradeoff", (0.25, 0.5), "threshold", -350_000, 5000),
        ("pr", (0.3, 1), "recall", 0.3, 0.02),
        ("roc", (0.6, 1), "fpr", 0.6, 0.02),
    ],
)
def test_dragging_a_chart(saved, panel, end, name, expected, within):
    root = saved(cl.explore(SWEEP, panels=("matrix", "metrics", panel), view=(-700_000, 700_000)))
    drag(root.locator(f"[data-panel={panel}]"), (0.5, 0.5), end)
    assert float(read(root)[name]) == pytest.approx(expected, abs=within)
    assert_exact(read(root), Y, SCORES)


def test_touch_and_keyboard(browser, tmp_path):
    cl.explore(SWEEP, view=(-700_000, 700_000)).save_html(tmp_path / "a.html")
    with browser.new_context(has_touch=True, viewport={"width": 390, "height": 800}) as phone:
        page = phone.new_page()
        page.goto((tmp_path / "a.html").as_uri())
        root = page.locator(".cx")
        page.get_by_role("slider", name="Threshold").press("ArrowRight")
        assert read(root)["threshold"] == "5000"
        assert f"true positive {read(root)['tp']}" in page.get_by_role("slider").get_attribute("aria-valuetext")
        page.touchscreen.tap(*spot(root.locator("[data-panel=histogram]"), 0.75, 0.5))
        assert float(read(root)["threshold"]) == pytest.approx(350_000, abs=10_000)


def test_buttons_jump_to_the_best_thresholds(saved):
    root = saved(cl.explore(SWEEP))
    precision, recall, _ = precision_recall_curve(Y, SCORES)
    best = {
        "Best F1": ("f1", f"{(2 * precision * recall / (precision + recall)).max():.3f}"),
        "90% precision": ("recall", f"{recall[precision >= 0.9].max():.3f}"),
        "Default (0)": ("threshold", "0"),
    }
    for label, (name, value) in best.items():
        root.get_by_role("button", name=label).click()
        assert read(root)[name] == value and "." not in read(root)["threshold"]
        assert_exact(read(root), Y, SCORES)


def test_a_saved_page_keeps_an_exact_threshold_and_snaps_a_typed_one(saved):
    explorer = cl.explore(SWEEP)
    explorer.threshold = SCORES[7]
    root = saved(explorer)
    assert float(read(root)["threshold"]) == SCORES[7]
    assert_exact(read(root), Y, SCORES)
    typed = {"50,000": "50000", "５０００": "5000", "−10000": "-10000", "five": "-10000", "inf": "Infinity"}
    for text, threshold in typed.items():
        type_threshold(root, text)
        assert read(root)["threshold"] == threshold
        assert_exact(read(root), Y, SCORES)
    assert root.get_by_text("nothing is predicted positive").is_visible()


def test_only_the_chosen_panels_appear(saved):
    root = saved(cl.explore(SWEEP, panels=("histogram", "matrix")))
    assert root.locator("[data-panel]").evaluate_all("all => all.map(p => p.dataset.panel)") == ["histogram", "matrix"]
    assert not any(word in root.inner_text().lower() for word in ("precision", "recall", "f1", "auc"))
    assert "AP" not in saved(cl.explore(SWEEP, panels="pr")).inner_text()


def test_two_models_show_their_areas(saved):
    rough = np.round(SCORES + scored(seed=1)[1], -5)
    text = saved(cl.explore(SWEEP, other=cl.Sweep(Y, rough), names=("fine", "rough"))).inner_text()
    for name, scores in (("fine", SCORES), ("rough", rough)):
        assert f"{name} AUC {roc_auc_score(Y, scores):.3f}" in text
        assert f"{name} AP {average_precision_score(Y, scores):.3f}" in text


def test_each_cell_shows_the_images_nearest_the_threshold(saved, page):
    # An image's first twelve pixels spell its row number in binary.
    images = np.zeros((len(Y), 784), np.uint8)
    images[:, :12] = 255 * (np.arange(len(Y))[:, None] >> np.arange(12) & 1)
    root = saved(cl.explore(SWEEP, images=images))
    page.wait_for_function("document.querySelector('canvas').getContext('2d').getImageData(0, 0, 1, 1).data[3]")
    for threshold in (0, 50000):
        type_threshold(root, str(threshold))
        picked = threshold <= SCORES
        for cell, mask in {"tn": ~Y & ~picked, "fp": ~Y & picked, "fn": Y & ~picked, "tp": Y & picked}.items():
            pixels = root.locator(f"[data-cell={cell}] canvas").evaluate(
                "canvas => [...canvas.getContext('2d').getImageData(0, 0, canvas.width, 1).data]"
            )
            drawn = (np.reshape(pixels[::4], (4, 28))[:, :12] == 0) @ 2 ** np.arange(12)
            assert set(drawn) == set(np.flatnonzero(mask)[np.argsort(abs(SCORES[mask] - threshold))[:4]])


def test_names_stay_text(saved, page):
    text = "</script><!--<img src=x onerror=alert(1)> $a$ {count} & 五"
    explorer = cl.explore(SWEEP, other=SWEEP, title=text, classes=(text, text), names=(text, text))
    root = saved(explorer)
    assert page.title() == root.locator(".cx-title").text_content() == text
    assert text in root.locator(".cx-column-name").first.text_content() and not page.locator("img").count()
    assert explorer._repr_mimebundle_()[0]["image/png"]


@pytest.mark.parametrize(
    ("y", "scores"),
    [([1], [3]), ([0, 0], [0.2, 0.7]), ([1, 1], [-1, 1]), ([0, 1], [7, 7]), ([0, 1], [1e15, 1e15 + 1])],
)
def test_odd_sweeps_are_drawn(saved, y, scores):
    sweep = cl.Sweep(y, scores)
    for explorer in (cl.explore(sweep), cl.explore_costs(sweep)):
        states = slide_through(saved(explorer))
        assert_exact(states[0], y, scores)
        assert_exact(states[-1], y, scores)
        assert explorer._repr_mimebundle_()[0]["image/png"]


@given(st.lists(st.tuples(st.booleans(), st.floats(-1e300, 1e300)), min_size=1, max_size=30))
def test_the_table_is_exact_and_complete_for_any_scores(samples):
    y, scores = map(np.array, zip(*samples, strict=True))
    rows = json.loads(cl.explore(cl.Sweep(y, scores)).spec()["table"])["rows"]
    picked = scores >= np.array(rows["threshold"], dtype=float)[:, None]
    assert rows["tp"] == (picked & y).sum(axis=1).tolist() and rows["fp"] == (picked & ~y).sum(axis=1).tolist()
    assert len(set(picked.sum(axis=1))) == len(set(scores)) + 1


def test_what_is_sent_stays_small():
    def size(explorer):
        """To a notebook: the widget, with its script and style, and then the output."""
        return len(json.dumps([explorer.get_state(), explorer._repr_mimebundle_()], ensure_ascii=False).encode())

    y, scores = scored(60_000)
    digits = cl.datasets.mnist().X_train
    noise = np.random.RandomState(0).randint(256, size=digits.shape, dtype=np.uint8)
    assert size(cl.explore(cl.Sweep(y, scores), images=digits)) < 1_000_000
    assert size(cl.explore(cl.Sweep(y, scores), images=noise)) < 1_000_000
    assert size(cl.explore_matrix(np.arange(60_000) % 20, np.arange(60_000) // 3000, noise)) < 1_000_000
    assert size(cl.explore(cl.Sweep(*scored(1_000_000)))) < 400_000


def test_the_box_reads_numbers_as_people_type_them_and_says_when_it_cannot(saved):
    root = saved(cl.explore(cl.Sweep([0, 1, 0, 1], [0.1, 0.5, 0.6, 0.9])))
    typed = {"0,6": 0.6, "0。5": 0.5, "０．７": 0.7, "0，168": 0.168, " .25 ": 0.25, "35%": 0.35, "–1e-3": -0.001}
    for text, threshold in typed.items():
        type_threshold(root, text)
        assert float(read(root)["threshold"]) == threshold
        assert_exact(read(root), [0, 1, 0, 1], [0.1, 0.5, 0.6, 0.9])
        assert root.get_by_role("status").text_content() == ""
    for text in ("half", "0.5.1", "0x10", "1,2,3"):
        type_threshold(root, text)
        assert root.get_by_role("status").inner_text() == "That is not a number. The threshold is still −0.001."
        assert root.locator(".cx-typed").input_value() == text


def test_marks_are_reached_exactly_and_priced_where_scores_crowd_near_zero(saved):
    y, scores = crowded()
    root = saved(cl.explore(cl.Sweep(y, scores), marks={"Ours": 0.00168, "None": math.inf}, costs=(1, 2.5)))
    assert root.get_by_role("button").all_text_contents() == ["Ours", "None"]
    type_threshold(root, "0.00168")
    shown = read(root)
    assert shown["threshold"] == "0.00168" and root.get_by_role("button", name="Ours", pressed=True).count()
    assert_exact(shown, y, scores)
    assert float(shown["cost"].replace(",", "")) == int(shown["fp"]) + 2.5 * int(shown["fn"])

    type_threshold(root, "0.00123")
    assert "0.00123 needs Python" in root.get_by_role("status").inner_text()
    assert_exact(read(root), y, scores)

    states = slide_through(root)
    assert "log axis" in root.inner_text()
    assert np.diff([int(state["tn"]) for state in states]).max() < 0.03 * len(y)
    for state in states[::20]:
        assert_exact(state, y, scores)


def test_each_of_two_models_has_its_own_threshold(saved):
    other = 1 / (1 + np.exp(-(SCORES + scored(seed=1)[1]) / 300_000))
    marks = {"Both": (1234.5, 0.321), "Second": (None, 0.777)}
    root = saved(cl.explore(SWEEP, other=cl.Sweep(Y, other), marks=marks))
    second = root.locator("[data-model=other]")
    assert second.get_attribute("data-threshold") == "0.5"
    for label, threshold in (("Both", 0.321), ("Second", 0.777)):
        root.get_by_role("button", name=label).click()
        assert read(root)["threshold"] == "1234.5"
        shown = {node.get_attribute("data-other"): node.inner_text() for node in second.locator("[data-other]").all()}
        assert_agrees(shown, Y, other >= threshold)


@pytest.mark.parametrize("count", [9, 500])
def test_float32_scores_compare_as_numpy_compares_them(count):
    scores = np.linspace(0.1, 0.9, count).round(3).astype(np.float32)
    y = np.arange(count) % 2 == 0
    table = json.loads(cl.explore(cl.Sweep(y, scores), threshold=0.7).spec()["table"])
    rows = table["rows"]
    for column in ("threshold", "first", "last"):
        assert rows["tp"] == [((scores >= float(threshold)) & y).sum() for threshold in rows[column]]
    assert sum(sum(side["counts"]) for side in table["histogram"]["sides"]) == count


def test_the_histogram_has_one_scale_or_says_that_it_has_two(saved):
    girls = cl.datasets.find_girls()
    even = cl.explore(cl.Sweep(girls.y_true, girls.scores))
    negatives, positives = json.loads(even.spec()["table"])["histogram"]["sides"]
    assert negatives["top"] == positives["top"] and "enlarged" not in saved(even).inner_text()

    uneven = cl.explore(SWEEP)
    negatives, positives = json.loads(uneven.spec()["table"])["histogram"]["sides"]
    assert negatives["top"] == 5 * positives["top"]
    root = saved(uneven)
    assert root.get_by_text("bars enlarged ×5").is_visible()
    ticks = root.locator("[data-panel=histogram] .cx-y-tick").all_text_contents()
    assert ticks == ["", str(max(negatives["counts"])), str(max(positives["counts"]))]


def test_only_a_clickers_keys_and_commands_leave_the_box(saved, page):
    root = saved(cl.explore(SWEEP))
    page.evaluate("window.heard = []; document.addEventListener('keydown', event => heard.push(event.key))")
    root.locator(".cx-typed").click()
    for key in ("b", "5", "Enter", "ArrowDown", "PageDown", "PageUp", "Shift+Enter"):
        page.keyboard.press(key)
    assert page.evaluate("heard") == ["PageDown", "PageUp", "Enter"]
