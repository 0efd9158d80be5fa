"""The intervals that lessons 10 and 11 make without the library hold the true value often enough."""

import numpy as np
import pytest
from scipy.stats import binom, binomtest, norm


def lowest_coverage(method, n, shares):
    low, high = np.array([binomtest(k, n).proportion_ci(method=method) for k in range(n + 1)]).T
    return min(binom.pmf(np.flatnonzero((low <= share) & (share <= high)), n, share).sum() for share in shares)


@pytest.mark.parametrize("n", [100, 130, 892])
def test_wilsons_interval_within_the_limits_that_the_lesson_gives(n):
    assert lowest_coverage("wilson", n, np.linspace(10 / n, 1 - 10 / n, 300)) >= 0.93


@pytest.mark.parametrize("n", [5, 30, 874])
def test_the_corrected_interval_at_any_size(n):
    assert lowest_coverage("wilsoncc", n, np.linspace(0.001, 0.999, 300)) >= 0.93


def test_the_plain_bootstrap_at_the_size_of_lesson_10():
    # Scores fall in a few bins, so that redrawing 10,000 rows is one multinomial draw.
    edges = [-np.inf, *np.linspace(0, 2.6, 7), np.inf]
    shares = np.concatenate([0.911 * np.diff(norm.cdf(edges)), 0.089 * np.diff(norm.cdf(edges, loc=2.6))])

    def auc(counts):
        negatives, positives = np.split(counts, 2, axis=-1)
        wins = np.sum(positives * (negatives.cumsum(-1) - negatives / 2), axis=-1)
        return wins / positives.sum(-1) / negatives.sum(-1)

    rng = np.random.RandomState(0)
    test_sets = rng.multinomial(10_000, shares, size=3000)
    ends = np.array([np.percentile(auc(rng.multinomial(10_000, s / 10_000, size=300)), [2.5, 97.5]) for s in test_sets])
    assert np.mean((ends[:, 0] <= auc(shares)) & (auc(shares) <= ends[:, 1])) >= 0.93
