import math
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

import course_lib as cl
from course_lib.metrics.short_thresholds import shortened

A = cl.Sweep([0, 1, 1, 0, 1], [1, 2, 3, 4, 5])


def test_a_score_on_the_threshold_is_positive():
    assert (A.at(3).precision, A.at(3).recall, A.roc_auc) == (2 / 3, 2 / 3, 2 / 3)


def test_predicting_nothing():
    nothing = A.at(99)
    assert math.isnan(nothing.precision)
    assert (nothing.recall, nothing.f1) == (0, 0)
    assert "undefined (nothing is predicted positive)" in str(nothing)


def test_a_recall_target_takes_the_threshold_that_is_better_on_both():
    assert A.threshold_for(recall=0.6) == 2


def test_an_unreachable_target_gives_the_best_value():
    with pytest.raises(ValueError, match="best is 0.666667"):
        cl.Sweep([1, 1, 0], [1, 2, 3]).threshold_for(precision=0.9)


def test_all_scores_equal():
    sweep = cl.Sweep([1, 0, 0, 0, 0], [7] * 5)
    assert (sweep.roc_auc, sweep.average_precision) == (0.5, 0.2)


@pytest.mark.parametrize("positive", [None, "阳 性"])
@pytest.mark.parametrize("labels", [["阳性", "阴性"], [1, 2]])
def test_the_positive_class_is_never_guessed(labels, positive):
    with pytest.raises(ValueError, match=f"{labels[0]!r}, {labels[1]!r}"):
        cl.Sweep(labels, [0.9, 0.1], positive=positive)
    with pytest.raises(ValueError, match="positive="):
        cl.Confusion.from_labels(labels, labels, positive=positive)


@pytest.mark.parametrize("wrap", [list, tuple, np.array, lambda values: pd.Series(values, index=[9, 4])])
@pytest.mark.parametrize(
    ("labels", "positive"),
    [([True, False], None), ([1.0, 0.0], None), ([1, -1], None), ([0, 1], 0), (["阳性", "阴性"], "阳性"), ([1, 2], 1)],
)
def test_label_forms(wrap, labels, positive):
    assert cl.Sweep(wrap(labels), wrap([0.9, 0.1]), positive=positive).roc_auc == 1


@pytest.mark.parametrize(("label", "matrix"), [(0, [[1, 1], [0, 0]]), (1, [[0, 0], [1, 1]])])
def test_one_class(label, matrix):
    sweep = cl.Sweep([label] * 2, [1, 2])
    assert sweep.at(2).matrix.tolist() == matrix
    assert math.isnan(sweep.roc_auc)
    assert "only one class" in repr(sweep)


@pytest.mark.parametrize(
    ("labels", "scores", "cause"),
    [
        ([0, 1], [0.1, math.nan], "index 1 is NaN"),
        ([0, 1], [-math.inf, 1], "index 0 is infinite"),
        ([0, 1], [None, 1], "index 0 is NaN"),
        ([0, 1, 1], [1, 2], "lengths differ"),
        ([], [], "empty"),
        ([0, 1], [[0.9, 0.1], [0.2, 0.8]], "predict_proba"),
        ([0, 1], ["no", "yes"], "must be numbers"),
        ([0, math.nan], [1, 2], "index 1 of y_true is missing"),
        (["a", math.nan], [1, 2], "index 1 of y_true is missing"),
        (pd.Series([True, pd.NA], dtype="boolean"), [1, 2], "index 1 of y_true is missing"),
        ([0.1, 0.5, 0.9], [0, 1, 1], "3 different labels"),
        (1, 0.5, "one value per sample"),
    ],
)
def test_bad_input_names_its_cause(labels, scores, cause):
    with pytest.raises(ValueError, match=cause):
        cl.Sweep(labels, scores)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: A.at(math.nan), "must be a number"),
        (lambda: A.threshold_for(), "exactly one"),
        (lambda: A.threshold_for(precision=90), "write 90% as 0.9"),
        (lambda: A.cheapest_threshold(fp_cost=-1, fn_cost=1), "not negative"),
        (lambda: A.at(3).fbeta(-1), "beta"),
        (lambda: cl.Confusion(tp=-1, fp=0, fn=0, tn=0), "whole number"),
        (lambda: cl.Confusion(tp=0.5, fp=0, fn=0, tn=0), "whole number"),
        (lambda: cl.Sweep([0, 0], [1, 2]).threshold_for(recall=0.5), "no actual positives"),
    ],
)
def test_bad_arguments_name_their_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


@pytest.mark.parametrize("integer", [np.int32, np.int64, np.uint16])
def test_mcc_does_not_overflow(integer):
    right, wrong = integer(48000), integer(12000)
    assert cl.Confusion(tp=right, tn=right, fp=wrong, fn=wrong).mcc == pytest.approx(0.6)


def test_a_sweep_keeps_its_own_copy():
    y, scores = np.array([False, True]), np.array([0.1, 0.9])
    sweep = cl.Sweep(y, scores)
    y[:], scores[:] = True, 0
    assert (sweep.roc_auc, sweep.scores.tolist(), sweep.y_true.tolist()) == (1, [0.1, 0.9], [False, True])


def test_metrics_load_nothing_heavy():
    code = "import sys, course_lib as cl; cl.Sweep([0, 1], [1, 2]).roc_auc; cl.datasets; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "numpy" in loaded
    assert not {"sklearn", "matplotlib", "anywidget", "polars", "scipy"} & set(loaded)


@pytest.mark.parametrize("kind", [np.float16, np.float32, np.float64])
def test_thresholds_meet_scores_as_in_numpy(kind):
    scores = (np.arange(1, 100) / 100).astype(kind)
    sweep = cl.Sweep(np.ones(99), scores)
    typed = [number / 100 for number in range(101)]
    for threshold in [*typed, *np.array(typed), *scores, *sweep.thresholds]:
        assert sweep.at(threshold).tp == np.sum(scores >= threshold)
    assert sweep.counts_at(typed).tp.tolist() == [sweep.at(threshold).tp for threshold in typed]
    assert [shortened(sweep, float(score)) for score in scores] == typed[1:-1]


def test_a_specificity_target_keeps_the_most_recall():
    assert (A.threshold_for(specificity=0.5), A.threshold_for(specificity=1)) == (2, 5)


def test_a_budget_is_never_overspent():
    sweep = cl.Sweep([0, 1, 0, 1, 1], [1, 2, 2, 3, 3])
    assert [sweep.threshold_for_top(k) for k in range(1, 7)] == [math.inf, 3, 3, 2, 1, 1]


def test_one_class_against_the_rest():
    assert cl.Sweep([3, 5, 8, 5], [1, 2, 3, 4], positive=5).y_true.tolist() == [False, True, False, True]
    with pytest.raises(ValueError, match="scores passed as labels"):
        cl.Sweep([0.1, 0.5, 1], [0, 1, 1], positive=1)
