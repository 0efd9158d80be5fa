import math

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from sklearn import metrics

import course_lib as cl
from course_lib.metrics.measures import weighted_harmonic_mean

tied_or_not = st.one_of(st.integers(-3, 3).map(float), st.floats(-1e6, 1e6))


@st.composite
def samples(draw):
    rows = draw(st.lists(st.tuples(st.booleans(), tied_or_not), min_size=2, max_size=40))
    y, scores = map(np.array, zip(*rows, strict=True))
    assume(0 < y.sum() < len(y))
    return y, scores


@given(samples())
def test_curves_and_areas(sample):
    sweep = cl.Sweep(*sample)
    precision, recall, thresholds = metrics.precision_recall_curve(*sample)
    fpr = metrics.roc_curve(*sample, drop_intermediate=False)[0]
    np.testing.assert_array_equal(sweep.thresholds, thresholds[::-1])
    np.testing.assert_allclose(sweep.precision, precision[-2::-1])
    np.testing.assert_allclose(sweep.recall, recall[-2::-1])
    np.testing.assert_allclose(sweep.fpr, fpr[1:])
    assert sweep.roc_auc == pytest.approx(metrics.roc_auc_score(*sample))
    assert sweep.average_precision == pytest.approx(metrics.average_precision_score(*sample))


@given(samples(), tied_or_not, st.floats(0.1, 5))
def test_measures_at_any_threshold(sample, threshold, beta):
    y, scores = sample
    predicted = scores >= threshold
    counts = cl.Sweep(y, scores).at(threshold)
    assert counts == cl.Confusion.from_labels(y, predicted)
    np.testing.assert_array_equal(counts.matrix, metrics.confusion_matrix(y, predicted))
    expected = {
        "precision": metrics.precision_score(y, predicted, zero_division=np.nan),
        "recall": metrics.recall_score(y, predicted),
        "specificity": metrics.recall_score(~y, ~predicted),
        "f1": metrics.f1_score(y, predicted),
        "accuracy": metrics.accuracy_score(y, predicted),
        "balanced_accuracy": metrics.balanced_accuracy_score(y, predicted),
        "mcc": metrics.matthews_corrcoef(y, predicted) if 0 < predicted.sum() < len(y) else math.nan,
    }
    assert {name: getattr(counts, name) for name in expected} == pytest.approx(expected, nan_ok=True)
    assert counts.fbeta(beta) == pytest.approx(metrics.fbeta_score(y, predicted, beta=beta))
    if counts.tp:
        assert weighted_harmonic_mean(counts.precision, counts.recall, beta) == pytest.approx(counts.fbeta(beta))


@given(samples(), st.floats(0, 1), st.sampled_from([("precision", "recall"), ("recall", "precision")]))
def test_a_target_is_met_and_nothing_beats_it(sample, target, names):
    precision, recall, _ = metrics.precision_recall_curve(*sample)
    curves = {"precision": precision[:-1], "recall": recall[:-1]}
    aimed, other = names
    options = [(b, a) for a, b in zip(curves[aimed], curves[other], strict=True) if a >= target]
    sweep = cl.Sweep(*sample)
    if not options:
        with pytest.raises(ValueError, match="The best is"):
            sweep.threshold_for(**{aimed: target})
        return
    chosen = sweep.at(sweep.threshold_for(**{aimed: target}))
    assert (getattr(chosen, other), getattr(chosen, aimed)) == max(options)


@given(samples(), st.integers(0, 9), st.integers(0, 9))
def test_the_cheapest_threshold_is_the_highest_of_the_cheapest(sample, fp_cost, fn_cost):
    y, scores = sample
    candidates = [math.inf, *sorted(scores, reverse=True)]
    best = min(candidates, key=lambda t: fp_cost * np.sum(~y & (scores >= t)) + fn_cost * np.sum(y & (scores < t)))
    assert cl.Sweep(y, scores).cheapest_threshold(fp_cost=fp_cost / 10, fn_cost=fn_cost / 10) == best
