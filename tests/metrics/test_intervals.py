"""The intervals and tests that need no resampling. test_coverage.py checks how often they hold the truth."""

import doctest
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest
from sklearn.metrics import average_precision_score

import course_lib as cl
from course_lib.errors import InputError
from course_lib.metrics.comparison import difference_interval
from course_lib.metrics.influence import Influence
from course_lib.metrics.intervals import mean_interval

Y = [1] * 5 + [0] * 7
A = [9, 8, 6, 6, 3, 7, 6, 4, 3, 2, 2, 1]
B = [5, 9, 2, 7, 4, 8, 3, 6, 1, 5, 2, 4]


def sample(positives, negatives, seed=0, decimals=9):
    y = np.arange(positives + negatives) < positives
    return y, (np.random.RandomState(seed).normal(size=len(y)) + y).round(decimals)


def ends(interval):
    return interval.low, interval.high


def test_delong_on_hanley_and_mcneil_ratings_matches_proc():
    ratings = np.repeat([1, 2, 3, 4, 5] * 2, [33, 6, 6, 11, 2, 3, 2, 2, 11, 33])
    result = cl.auc_interval(["normal"] * 58 + ["abnormal"] * 51, ratings, positive="abnormal", method="delong")
    assert (result.estimate, *ends(result)) == pytest.approx(
        (0.893171061528, 0.832952327658, 0.953389795398), abs=1e-11
    )


def test_delong_test_matches_proc():
    result = cl.compare_auc(Y, A, B, method="delong")
    assert (result.z, result.p_value) == pytest.approx((1.084209483486, 0.278271927786), abs=1e-11)


@given(st.integers(5, 30), st.integers(5, 30), st.integers(0, 1000))
def test_delong_test_matches_the_table_of_all_pairs(positives, negatives, seed):
    y, a = sample(positives, negatives, seed, decimals=0)
    _, b = sample(positives, negatives, seed + 1, decimals=1)
    gap = (np.sign(a[y, None] - a[~y]) - np.sign(b[y, None] - b[~y])) / 2
    variance = gap.mean(axis=1).var(ddof=1) / positives + gap.mean(axis=0).var(ddof=1) / negatives
    order = np.random.RandomState(seed).permutation(len(y))
    result = cl.compare_auc(y[order], a[order], b[order], method="delong")
    assert result.z == pytest.approx(gap.mean() / variance**0.5, abs=1e-9)


@pytest.mark.parametrize("decimals", [0, 9])
def test_influence_is_the_slope_of_scikit_learns_average_precision(decimals):
    y, scores = sample(8, 20, decimals=decimals)
    nudged = [average_precision_score(y, scores, sample_weight=1 + 1e-6 * row) for row in np.eye(len(y))]
    slopes = (np.array(nudged) - average_precision_score(y, scores)) / 1e-6
    influence = Influence(cl.Sweep(y, scores), "average_precision")
    assert influence.of_rows() == pytest.approx(slopes, abs=1e-6)
    assert influence.variance() == pytest.approx(slopes @ slopes, rel=1e-4)


@pytest.mark.parametrize("hits", [0, 1, 7, 20])
@pytest.mark.parametrize(("ours", "scipys"), [("corrected", "wilsoncc"), ("wilson", "wilson")])
def test_share_interval_matches_scipy(hits, ours, scipys):
    expected = binomtest(hits, 20).proportion_ci(0.9, method=scipys)
    assert ends(cl.share_interval(hits / 20, 20, 0.9, method=ours)) == pytest.approx(expected)


def test_delong_without_variation_is_not_certain():
    least = 0.025 ** (1 / 5)
    for scores, expected in [(-np.arange(12), (least, 1)), (np.ones(12), (least / 2, 1 - least / 2))]:
        assert ends(cl.auc_interval(Y, scores, method="delong")) == pytest.approx(expected)


@pytest.mark.parametrize("interval", [cl.auc_interval, cl.average_precision_interval, cl.bootstrap])
@pytest.mark.parametrize(("positives", "negatives"), [(20, 20), (10, 300), (300, 10)])
def test_the_first_errors_do_not_shrink_an_interval(interval, positives, negatives):
    y = np.arange(positives + negatives) < positives
    scores = -np.arange(len(y), dtype=float)
    perfect = interval(y, scores)
    assert perfect.low < perfect.high == 1
    for wrong_pairs in (1, 2, 5, 10):
        scores[positives - 1] = -positives - wrong_pairs + 0.5
        result = interval(y, scores)
        assert result.high - result.low > 0.9 * (1 - perfect.low)


@given(st.integers(2, 30), st.integers(2, 30), st.integers(0, 1000), st.sampled_from([-9, -1, 0, 1, 9]))
def test_an_interval_surrounds_its_estimate(positives, negatives, seed, gap):
    y, noise = sample(positives, negatives, seed, decimals=0)
    scores = gap * (noise + gap * abs(gap) * y)
    for interval in (cl.auc_interval, cl.average_precision_interval):
        for cluster in (None, np.arange(len(y)) // 4):
            result = interval(y, scores, cluster=cluster)
            assert 0 <= result.low <= result.estimate <= result.high <= 1
            assert result.low < result.high
    difference = cl.compare_auc(y, scores, noise).difference
    assert -1 <= difference.low <= difference.estimate <= difference.high <= 1


@given(st.integers(10, 200), st.integers(0, 1000))
def test_the_p_value_agrees_with_the_interval(positives, seed):
    y, a = sample(positives, 100, seed)
    b = sample(positives, 100, seed + 1)[1] + a
    result = cl.compare_auc(y, b, a)
    assert cl.compare_auc(y, a, b).z == pytest.approx(-result.z)
    if 1e-6 < result.p_value < 0.99:
        touching = cl.compare_auc(y, b, a, level=1 - result.p_value).difference
        assert min(map(abs, ends(touching))) < 1e-7


@pytest.mark.parametrize("method", ["score", "delong"])
def test_models_that_rank_alike_do_not_differ(method):
    result = cl.compare_auc(Y, A, np.exp(A), method=method)
    assert (result.z, result.p_value) == (0, 1)


def test_with_many_errors_the_default_test_is_close_to_delongs():
    y, a = sample(2000, 2000)
    b = a + 0.3 * (sample(2000, 2000, seed=1)[1] - 0.7 * y)
    assert cl.compare_auc(y, a, b).z == pytest.approx(cl.compare_auc(y, a, b, method="delong").z, rel=0.05)


@pytest.mark.parametrize("name", [int, str, float, lambda number: -(10**12) * number])
def test_copies_of_a_patient_add_nothing(name):
    y, scores = sample(60, 90)
    copies = np.tile(np.arange(150), 4)
    cluster = [name(number) for number in copies.tolist()]
    for interval in (cl.auc_interval, cl.average_precision_interval):
        for given_as in (list, np.array, pd.Series):
            copied = interval(y[copies], scores[copies], cluster=given_as(cluster))
            assert ends(copied) == pytest.approx(ends(interval(y, scores)), abs=0.002)
    assert ends(mean_interval(y[copies], cluster=cluster)) == pytest.approx(ends(mean_interval(y)), abs=0.002)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: cl.auc_interval([1, 0, 0], [3, 2, 1]), "at least 2 positives"),
        (lambda: cl.compare_auc([1, 0, 0], [3, 2, 1], [1, 2, 3]), "at least 2 positives"),
        (lambda: cl.compare_auc(Y, Y, np.ones(12), method="delong"), "no variation"),
        (lambda: cl.compare_auc(Y, A, B[1:]), "lengths differ"),
        (lambda: cl.auc_interval(Y, A, level=95), "0.95"),
        (lambda: cl.auc_interval(Y, A, method="DeLong"), "one of: score, delong"),
        (lambda: cl.auc_interval(Y, A, method="delong", cluster=A), "leave out method"),
        (lambda: cl.auc_interval(Y, A, cluster="patient"), "each of the 12 rows"),
        (lambda: cl.auc_interval(Y, A, cluster=["a"] * 11 + [np.nan]), "index 11 is missing"),
        (lambda: cl.auc_interval(Y, A, cluster=pd.Series([*A[1:], None], dtype="Int64")), "index 11 is missing"),
        (lambda: cl.share_interval(18, 20), "18 / 20"),
        (lambda: cl.share_interval(0, 0), "total of 1 or more"),
        (lambda: mean_interval(np.array([0.5, 2])), "from 0 to 1"),
        (lambda: difference_interval(cl.Sweep(Y, A), cl.Sweep(Y[::-1], A), "roc_auc"), "same rows"),
    ],
)
def test_clear_errors(call, message):
    with pytest.raises(InputError, match=message):
        call()


def test_the_manuals_example_runs():
    page = Path(__file__).parents[2] / "docs" / "intervals.md"
    result = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert result.attempted and not result.failed
