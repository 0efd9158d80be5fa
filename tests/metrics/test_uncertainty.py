import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest, ks_2samp
from sklearn.metrics import average_precision_score, roc_auc_score

import course_lib as cl
from course_lib.metrics import uncertainty

Y = [1] * 5 + [0] * 7
A = [9, 8, 6, 6, 3, 7, 6, 4, 3, 2, 2, 1]
B = [5, 9, 2, 7, 4, 8, 3, 6, 1, 5, 2, 4]


def sample(positives, negatives, seed=0, decimals=9):
    y = np.arange(positives + negatives) < positives
    return y, (np.random.RandomState(seed).normal(size=len(y)) + y).round(decimals)


def test_hanley_and_mcneil_ratings_match_proc():
    ratings = np.repeat([1, 2, 3, 4, 5] * 2, [33, 6, 6, 11, 2, 3, 2, 2, 11, 33])
    result = cl.auc_interval(["normal"] * 58 + ["abnormal"] * 51, ratings, positive="abnormal")
    assert (result.estimate, result.low, result.high) == pytest.approx(
        (0.893171061528, 0.832952327658, 0.953389795398), abs=1e-11
    )


def test_paired_test_matches_proc():
    result = cl.compare_auc(Y, A, B)
    assert (result.z, result.p_value) == pytest.approx((1.084209483486, 0.278271927786), abs=1e-11)
    assert cl.compare_auc(Y, B, A).z == -result.z


@given(st.integers(5, 30), st.integers(5, 30), st.integers(0, 1000))
def test_paired_test_matches_the_table_of_all_pairs(positives, negatives, seed):
    y, a = sample(positives, negatives, seed, decimals=0)
    _, b = sample(positives, negatives, seed + 1, decimals=1)
    gap = (np.sign(a[y, None] - a[~y]) - np.sign(b[y, None] - b[~y])) / 2
    variance = gap.mean(axis=1).var(ddof=1) / positives + gap.mean(axis=0).var(ddof=1) / negatives
    order = np.random.RandomState(seed).permutation(len(y))
    assert cl.compare_auc(y[order], a[order], b[order]).z == pytest.approx(gap.mean() / variance**0.5, abs=1e-9)


def test_interval_covers_the_true_auc_as_often_as_it_says():
    true_auc = 0.76025  # two unit normals, one apart
    intervals = [cl.auc_interval(*sample(100, 300, seed)) for seed in range(600)]
    assert 0.92 < np.mean([i.low < true_auc < i.high for i in intervals]) < 0.98


def test_no_variation_is_not_certainty():
    least = 0.025 ** (1 / 5)
    perfect, backwards, constant = (cl.auc_interval(Y, s) for s in (-np.arange(12), np.arange(12), np.ones(12)))
    assert (perfect.estimate, perfect.low, perfect.high) == pytest.approx((1, least, 1))
    assert (backwards.estimate, backwards.low, backwards.high) == pytest.approx((0, 0, 1 - least))
    assert (constant.low, constant.high) == pytest.approx((least / 2, 1 - least / 2))


def test_models_that_rank_alike_do_not_differ():
    result = cl.compare_auc(Y, A, np.exp(A))
    assert (result.z, result.p_value) == (0, 1)
    assert not cl.bootstrap(Y, A, minus=A).samples.any()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: cl.auc_interval([1, 0, 0], [3, 2, 1]), "at least 2 positives"),
        (lambda: cl.compare_auc([1, 0, 0], [3, 2, 1], [1, 2, 3]), "at least 2 positives"),
        (lambda: cl.bootstrap([1, 1, 0], [3, 2, 1]), "at least 2 positives"),
        (lambda: cl.compare_auc(Y, Y, np.ones(12)), "no variation"),
        (lambda: cl.compare_auc(Y, A, B[1:]), "lengths differ"),
        (lambda: cl.auc_interval(Y, A, level=95), "0.95"),
        (lambda: cl.bootstrap(Y, Y), "Every round gives 1"),
        (lambda: cl.bootstrap(Y, A, "auc"), "one of: roc_auc"),
        (lambda: cl.bootstrap(Y, A, "recall"), "needs threshold"),
        (lambda: cl.bootstrap(Y, A, threshold=3), "leave out threshold"),
        (lambda: cl.bootstrap(Y, A, "precision", threshold=9), "nothing is predicted positive"),
        (lambda: cl.bootstrap(Y, A, rounds=0), "rounds"),
    ],
)
def test_clear_errors(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize("paired", [False, True])
@pytest.mark.parametrize("decimals", [0, 9])
@pytest.mark.parametrize("measure", ["roc_auc", "average_precision", "precision", "recall", "mcc"])
def test_bootstrap_is_distributed_like_redrawing_the_rows(measure, decimals, paired):
    y, a = sample(40, 400, decimals=decimals)
    b = (a + sample(40, 400, seed=1)[1]).round(decimals) if paired else None
    threshold = None if measure in uncertainty.AREAS else 1.0

    def plainly(rows):
        sweeps = [cl.Sweep(y[rows], scores[rows]) for scores in (a, b) if scores is not None]
        values = [getattr(s.at(threshold) if threshold else s, measure) for s in sweeps]
        return values[0] - sum(values[1:])

    rng = np.random.RandomState(1)
    plain = [plainly(np.r_[rng.randint(40, size=40), rng.randint(40, 440, size=400)]) for _ in range(1000)]
    result = cl.bootstrap(y, a, measure, threshold=threshold, minus=b, rounds=3000)
    assert result.estimate == plainly(slice(None))
    assert ks_2samp(np.round(plain, 12), result.samples.round(12)).statistic < 0.07
    assert [result.low, result.high] == pytest.approx(np.quantile(result.samples, [0.025, 0.975]))


@given(st.integers(1, 30), st.integers(1, 30), st.integers(0, 2))
def test_areas_from_slot_counts_match_scikit_learn(positives, negatives, decimals):
    y, scores = sample(positives, negatives, decimals=decimals)
    counts = uncertainty._slot_counts(cl.Sweep(y, scores), np.unique(scores[y]))[:, None]
    assert uncertainty._measure("roc_auc", *counts) == pytest.approx(roc_auc_score(y, scores))
    assert uncertainty._measure("average_precision", *counts) == pytest.approx(average_precision_score(y, scores))


def test_seed_fixes_the_draws():
    first, again, other = (cl.bootstrap(Y, A, seed=seed).samples for seed in (1, 1, 2))
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


def test_merging_scores_barely_moves_the_average_precision_interval():
    y, scores = sample(4500, 20_000)
    exact = cl.bootstrap(y, scores, "average_precision")
    quick = uncertainty.average_precision_interval(cl.Sweep(y, scores))
    assert (quick.low, quick.high) == pytest.approx((exact.low, exact.high), abs=0.1 * (exact.high - exact.low))


@pytest.mark.parametrize("hits", [0, 7, 20])
def test_share_interval_matches_scipy(hits):
    ours = uncertainty.share_interval(hits / 20, 20)
    assert (ours.low, ours.high) == pytest.approx(binomtest(hits, 20).proportion_ci(method="wilson"))
