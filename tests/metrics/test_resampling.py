import numpy as np
import pytest
from scipy.stats import binomtest, ks_2samp

import course_lib as cl
from course_lib.errors import InputError
from course_lib.metrics.influence import AREAS

Y = [1] * 5 + [0] * 7
A = [9, 8, 6, 6, 3, 7, 6, 4, 3, 2, 2, 1]


def sample(positives, negatives, seed=0, decimals=9):
    y = np.arange(positives + negatives) < positives
    return y, (np.random.RandomState(seed).normal(size=len(y)) + y).round(decimals)


@pytest.mark.parametrize("stratified", [False, True])
@pytest.mark.parametrize("paired", [False, True])
@pytest.mark.parametrize("decimals", [0, 9])
@pytest.mark.parametrize("measure", ["roc_auc", "average_precision", "precision", "mcc"])
def test_rounds_are_distributed_like_redrawing_the_rows(measure, decimals, paired, stratified):
    y, a = sample(40, 400, decimals=decimals)
    b = (a + sample(40, 400, seed=1)[1]).round(decimals) if paired else None
    threshold = None if measure in AREAS else 1.0
    rng = np.random.RandomState(1)

    def draw():
        if stratified:
            return np.r_[rng.randint(40, size=40), rng.randint(40, 440, size=400)]
        return rng.randint(440, size=440)

    def plainly(rows):
        sweeps = [cl.Sweep(y[rows], scores[rows]) for scores in (a, b) if scores is not None]
        values = [getattr(s.at(threshold) if threshold else s, measure) for s in sweeps]
        return values[0] - sum(values[1:])

    plain = [plainly(draw()) for _ in range(1000)]
    options = {"threshold": threshold, "minus": b, "rounds": 3000, "stratified": stratified}
    textbook = cl.bootstrap(y, a, measure, method="percentile", **options)
    assert textbook.estimate == plainly(slice(None))
    assert ks_2samp(np.round(plain, 12), textbook.samples.round(12)).statistic < 0.07
    assert [textbook.low, textbook.high] == pytest.approx(np.quantile(textbook.samples, [0.025, 0.975]))
    padded = cl.bootstrap(y, a, measure, method="padded", **options)
    assert np.array_equal(padded.samples, textbook.samples)
    assert padded.low < textbook.low < textbook.high < padded.high
    assert cl.bootstrap(y, a, measure, **options) == (textbook if stratified else padded)


@pytest.mark.parametrize("measure", ["recall", "fpr"])
@pytest.mark.parametrize("hits", [0, 1, 50, 99, 100])
def test_a_padded_share_is_close_to_the_exact_interval(measure, hits):
    picked = np.tile(np.arange(100) < hits, 2)
    result = cl.bootstrap(np.arange(200) < 100, picked, measure, threshold=1, rounds=20_000)
    assert (result.low, result.high) == pytest.approx(binomtest(hits, 100).proportion_ci(), abs=0.006)


def test_a_model_against_itself_differs_in_no_round():
    assert np.nanmax(np.abs(cl.bootstrap(Y, A, minus=A).samples)) == 0


def test_rounds_without_a_positive_still_give_an_interval():
    result = cl.bootstrap([1, 1, 0, 0, 0, 0], [6, 4, 5, 3, 2, 1], "average_precision")
    assert np.isnan(result.samples).any()
    assert 0 <= result.low < result.estimate < result.high <= 1


def test_a_float32_score_is_picked_at_its_own_threshold():
    scores = np.float32([0.7] * 5 + [0.1] * 7)
    result = cl.bootstrap(Y, scores, "recall", threshold=0.7, minus=np.zeros(12))
    assert result.estimate == np.nanmin(result.samples) == 1


def test_seed_fixes_the_draws():
    first, again, other = (cl.bootstrap(Y, A, seed=seed).samples for seed in (1, 1, 2))
    assert np.array_equal(first, again, equal_nan=True)
    assert not np.array_equal(first, other, equal_nan=True)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: cl.bootstrap([1, 1, 0], [3, 2, 1]), "at least 2 positives"),
        (lambda: cl.bootstrap(Y, Y, stratified=True), 'Every round gives 1.*method="padded"'),
        (lambda: cl.bootstrap(Y, A, "auc"), "one of: roc_auc"),
        (lambda: cl.bootstrap(Y, A, method="bca"), "one of: padded"),
        (lambda: cl.bootstrap(Y, A, "recall"), "needs threshold"),
        (lambda: cl.bootstrap(Y, A, threshold=3), "leave out threshold"),
        (lambda: cl.bootstrap(Y, A, "precision", threshold=10), "nothing is predicted positive"),
        (lambda: cl.bootstrap(Y, A, "precision", threshold=9, method="percentile"), "too many rounds"),
        (lambda: cl.bootstrap(Y, A, rounds=0), "rounds"),
    ],
)
def test_clear_errors(call, message):
    with pytest.raises(InputError, match=message):
        call()
