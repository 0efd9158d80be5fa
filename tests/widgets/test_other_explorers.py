import json

import numpy as np
import pandas as pd
import pytest
from scipy.stats import norm
from sklearn import metrics
from sklearn.calibration import calibration_curve

import course_lib as cl
from course_lib.metrics.intervals import share_interval
from course_lib.metrics.measures import Counts
from course_lib.widgets.shared.columns import FRACTIONS
from tests.widgets.driving import (
    TEN_LABELS,
    TEN_SCORES,
    assert_agrees,
    assert_exact,
    drag,
    read,
    scored,
    slide_through,
    type_threshold,
    weighted,
    written,
)

GIRLS = cl.datasets.find_girls()


def test_the_class_follows_the_threshold(saved):
    root = saved(cl.explore_class(("precision", "recall", "f1", "accuracy", "fpr")))
    assert [read(root)[cell] for cell in ("tp", "fp", "fn", "tn")] == ["20", "30", "0", "50"]
    for state in slide_through(root)[::5]:
        assert_exact(state, GIRLS.y_true, GIRLS.scores)
    type_threshold(root, "0.505")
    assert read(root)["threshold"] == "0.505"
    assert_exact(read(root), GIRLS.y_true, GIRLS.scores)


@pytest.mark.parametrize("width", [390, 1100])
def test_clicked_students_move_into_their_cells(saved, page, width):
    page.set_viewport_size({"width": width, "height": 900})
    page.emulate_media(reduced_motion="reduce")
    root = saved(cl.explore_class("precision"))
    picked = GIRLS.scores >= 0.5
    for student in (GIRLS.scores.argmax(), GIRLS.scores.argmin(), 3, 3):
        root.locator(f"[data-student='{student}']").click()
        picked[student] = not picked[student]
        assert_agrees(read(root), GIRLS.y_true, picked)
    standing_in = root.evaluate(
        """root => Object.fromEntries([...root.querySelectorAll(".cx-cell")].map(cell => {
            const room = cell.getBoundingClientRect();
            const inside = [...root.querySelectorAll(".cx-student")].map(each => each.getBoundingClientRect())
                .filter(box => box.left >= room.left && box.right <= room.right)
                .filter(box => box.top >= room.top && box.bottom <= room.bottom);
            return [cell.dataset.cell, inside.length];
        }))"""
    )
    assert_agrees(standing_in, GIRLS.y_true, picked)
    root.get_by_role("button", name="Undo my clicks (2)").click()
    assert_exact(read(root), GIRLS.y_true, GIRLS.scores)


def test_students_can_be_picked_by_keyboard(saved, page):
    root = saved(cl.explore_class())
    root.get_by_role("slider").focus()
    for key in ("Tab", "ArrowRight", "Space"):
        page.keyboard.press(key)
    assert read(root)["fp"] == "29"
    assert (
        root.locator(":focus").get_attribute("aria-label") == f"Boy, score {np.sort(GIRLS.scores[~GIRLS.y_true])[-2]}"
    )


def test_pointing_at_a_measure_lights_its_fraction(saved):
    root = saved(cl.explore_class(("precision", "recall")))
    lit = {
        "Precision": ["unused", "denominator", "unused", "numerator"],
        "Recall": ["unused"] * 2 + ["denominator", "numerator"],
    }
    for name, roles in lit.items():
        root.get_by_role("group", name=name).hover()
        assert root.locator(".cx-cell").evaluate_all("cells => cells.map(cell => cell.dataset.role)") == roles


@pytest.mark.parametrize("measure", FRACTIONS)
def test_a_written_fraction_equals_its_measure(measure):
    counts = {"tp": 7, "fp": 13, "fn": 29, "tn": 101}
    top, bottom = (eval(part.format(**counts).replace("×", "*")) for part in FRACTIONS[measure])
    assert top / bottom == pytest.approx(getattr(Counts(**counts), measure))


def test_a_threshold_set_from_python_forgets_clicks():
    explorer = cl.explore_class()
    explorer.flipped = [0]
    assert (explorer.picked != (GIRLS.scores >= 0.5)).tolist() == [True] + [False] * 99
    explorer.threshold = 0.7
    assert (explorer.picked == (GIRLS.scores >= 0.7)).all()


def test_f_scores_are_scikit_learns(saved):
    root = saved(cl.explore_f1())
    assert (read(root)["arithmetic"], read(root)["harmonic"]) == ("0.700", "0.571")
    drag(root.locator(".cx-chart"), (0.5, 0.5), (0.2, 0.9))
    assert read(root)["arithmetic"] == "0.550"
    # TP 18, FP 2 and FN 72 give precision 0.9 and recall 0.2.
    scores = [
        metrics.fbeta_score([1, 0, 1], [1, 1, 0], beta=b, sample_weight=[18, 2, 72]) for b in (0.25, 0.5, 1, 2, 4)
    ]
    assert [state["harmonic"] for state in slide_through(root, "[data-slider=beta] input")] == [
        f"{f:.3f}" for f in scores
    ]


def test_walking_the_pr_curve_takes_a_tie_in_one_step(saved):
    root = saved(cl.walk_curve(TEN_LABELS, TEN_SCORES))
    assert read(root)["precision"] == "undefined"
    for threshold in sorted(set(TEN_SCORES), reverse=True):
        root.get_by_role("button", name="Next").click()
        assert float(read(root)["threshold"]) == threshold
        assert_exact(read(root), TEN_LABELS, TEN_SCORES)
        assert root.get_by_text("A tie: 1 positive and 1 negative").is_visible() == (threshold == 0.6)
    assert "AP" not in root.inner_text()  # the lesson has yet to teach it


def test_playing_fills_the_pairs_up_to_the_auc(saved, page):
    page.clock.install()
    root = saved(cl.walk_curve(TEN_LABELS, TEN_SCORES, "roc", pairs=True))
    assert root.locator(".cx-mark:visible").count() == 0
    root.get_by_role("button", name="Play").click()
    page.clock.run_for(30_000)
    auc = metrics.roc_auc_score(TEN_LABELS, TEN_SCORES)
    marks = root.locator(".cx-mark:visible").all_text_contents()
    assert len(marks) == 25 and (marks.count("1") + marks.count("½") / 2) / 25 == pytest.approx(auc)
    assert f"(19 + ½ × 1) / 25 pairs = {auc:.3f}" in root.inner_text()
    assert root.get_by_text(f"AUC {auc:.3f}").is_visible() and root.get_by_role("button", name="Play").is_visible()


def test_prevalence_moves_the_pr_curve_and_not_the_roc_curve(saved):
    root = saved(cl.explore_separation())
    drag(root.locator(".cx-wide"), (5.5 / 11, 0.93), (6 / 11, 0.93))  # the positives' handle, from 1.5 to 2
    roc, pr = (root.locator(f"[data-panel={name}] .cx-line") for name in ("roc", "pr"))
    before = roc.get_attribute("d"), pr.get_attribute("d")
    states = slide_through(root, "[data-slider=prevalence] input")
    root.get_by_role("slider", name="Prevalence").press("Home")
    assert roc.get_attribute("d") == before[0] and pr.get_attribute("d") != before[1]

    # A fine grid of scores, weighted by each class's density, stands for the population.
    grid = np.arange(-7, 9, 0.0005) + 0.00025
    y, scores = np.repeat([0, 1], len(grid)), np.tile(grid, 2)
    for state, share in ((states[0], 0.001), (states[3], 0.01), (states[-1], 0.5)):
        weights = {"sample_weight": np.r_[norm.pdf(grid) * (1 - share), norm.pdf(grid - 2) * share]}
        expected = {
            "roc_auc": metrics.roc_auc_score(y, scores, **weights),
            "average_precision": metrics.average_precision_score(y, scores, **weights),
            "precision": metrics.precision_score(y, scores >= 1, **weights),
            "recall": metrics.recall_score(y, scores >= 1, **weights),
        }
        assert {name: float(state[name].split()[-1]) for name in expected} == pytest.approx(expected, abs=0.0006)


def test_the_prevalence_slider_can_be_hidden(saved):
    assert "Prevalence" not in saved(cl.explore_separation(prevalence=False)).inner_text()


def test_costs_and_their_minimum_at_several_prices(saved):
    y, scores = scored(400)
    explorer = cl.explore_costs(cl.Sweep(y, scores))
    explorer.threshold = 1234.5
    explorer.fp_cost = 2.5
    root = saved(explorer)
    assert read(root)["threshold"] == "1234.5"
    picks = scores >= np.r_[scores, np.inf][:, None]
    for key, fp_cost, fn_cost in (("Shift", 2.5, 5), ("Home", 20, 1), ("End", 1, 100)):
        root.get_by_role("slider", name="Cost of FP : FN").press(key)
        shown = read(root)
        assert_exact(shown, y, scores)
        assert float(shown["cost"].replace(",", "")) == fp_cost * int(shown["fp"]) + fn_cost * int(shown["fn"])
        root.get_by_role("button", name="Go to the cheapest").click()
        lowest = (fp_cost * (picks & ~y).sum(axis=1) + fn_cost * (~picks & y).sum(axis=1)).min()
        assert read(root)["cost"] == read(root)["lowest"] == f"{lowest:,g}"


def test_the_matrix_in_each_mode_and_the_images_behind_a_cell(saved, page):
    data = cl.datasets.mnist()
    actual, images = data.y_test[:2000], data.X_test[:2000]
    predicted = np.where(np.arange(2000) % 4, actual, np.random.RandomState(0).randint(10, size=2000))
    root = saved(cl.explore_matrix(actual, predicted, images))
    for label, normalize, scale in (("% of row", "true", 100), ("% of column", "pred", 100), ("Counts", None, 1)):
        root.get_by_role("button", name=label).click()
        expected = metrics.confusion_matrix(actual, predicted, normalize=normalize).ravel() * scale
        assert list(map(float, root.locator(".cx-tile").all_text_contents())) == pytest.approx(expected, abs=0.0501)

    root.get_by_role("button", name="Actually 3, predicted 5").click()
    behind = images[(actual == 3) & (predicted == 5)]
    assert read(root)["counts"] == str(len(behind))
    pixels = root.locator("canvas").evaluate("canvas => [...canvas.getContext('2d').getImageData(0, 0, 28, 28).data]")
    assert abs(255 - np.array(pixels[::4]) - behind[0]).max() <= 43  # four greys
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    assert root.get_by_text("Actually 4, predicted 5").is_visible()


def test_a_small_false_positive_rate_keeps_its_digits(saved):
    explorer = cl.explore_separation()
    for threshold, shown in ((3.5, f"{norm.sf(3.5):.5f}"), (7, "<0.00001"), (-4, ">0.999")):
        explorer.threshold = threshold
        assert read(saved(explorer))["fpr"] == shown


def test_a_cost_above_the_axis_is_written_and_not_drawn(saved):
    root = saved(cl.explore_costs(cl.Sweep(*scored(400)), fp_cost=1, fn_cost=1))
    dot = root.locator(".cx-handle")
    assert dot.is_visible() and read(root)["beyond"] == ""
    root.get_by_role("slider", name="Threshold").press("Home")
    assert not dot.is_visible() and read(root)["beyond"] == f"↑ {read(root)['cost']}"


def test_the_matrix_needs_no_images(saved):
    root = saved(cl.explore_matrix(["cat", "dog", "dog"], ["cat", "cat", "dog"]))
    assert root.locator(".cx-tile").all_text_contents() == ["1", "0", "1", "1"]
    assert read(root)["row"] == "50.0%" and "image" not in root.inner_text()


def test_calibration_at_each_weight_is_scikit_learns(saved):
    y, by_weight = weighted()
    explorer = cl.explore_calibration(y, by_weight)
    states = slide_through(saved(explorer))
    models = json.loads(explorer.spec()["table"])["models"]
    for state, model, probabilities in zip(states, models, by_weight.values(), strict=True):
        assert state["mean"] == written(probabilities.mean())
        assert state["brier"] == written(metrics.brier_score_loss(y, probabilities))
        assert state["roc_auc"] == written(metrics.roc_auc_score(y, probabilities))
        observed, predicted = calibration_curve(y, probabilities, n_bins=10, strategy="quantile")
        assert model["observed"] + model["predicted"] == pytest.approx([*observed, *predicted], abs=0.00051)
    explorer.weight = 8
    assert explorer.weight == 7.876


def test_each_group_has_its_own_measures_and_intervals(saved):
    y, scores = scored()
    order = ["young", "<b>old</b>", "no positives"]
    names = np.where(np.arange(len(y)) % 5, order[0], order[1]).astype(object)
    names[np.flatnonzero(~y)[:40]] = order[2]
    root = saved(cl.explore_groups(y, scores, pd.Series(pd.Categorical(names, [*order, "unused"])), threshold=1234.5))
    rows = root.locator("[data-group]").all()
    assert [row.locator("b").first.inner_text() for row in rows] == order
    for threshold in (1234.5, -200_000):
        type_threshold(root, str(threshold))
        for name, row in zip(order, rows, strict=True):
            actual, picked, shown = y[names == name], scores[names == name] >= threshold, read(row)
            assert shown["prevalence"] == written(actual.mean())
            assert shown["fpr"] == written(picked[~actual].mean())
            assert shown["precision"] == written(metrics.precision_score(actual, picked))
            assert shown["recall"] == (written(picked[actual].mean()) if actual.any() else "–")
            interval = share_interval(picked[~actual].mean(), int((~actual).sum()))
            spoken = f"95% interval {written(interval.low)} to {written(interval.high)}"
            assert row.get_by_role("img").last.get_attribute("aria-label") == spoken
