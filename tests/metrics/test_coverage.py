"""A seeded slice of benchmarks/coverage.py: the corners where the textbook methods fail."""

import numpy as np
import pytest
from scipy.stats import binom
from sklearn.metrics import average_precision_score, brier_score_loss, roc_auc_score

from benchmarks import coverage
from benchmarks.coverage import Cell
from benchmarks.populations import SHAPES, Model

FEW_POSITIVES = Cell(20, 0.04, 0.95, "equal")
FEW_ERRORS = Cell(50, 0.5, 0.99, "equal")
RANDOM_ROWS = Cell(100, 0.1, 0.92, "equal")


def too_low(checks, cell, trials):
    """The checks with more misses than chance allows a 95% interval. A refusal counts as a miss."""
    results = coverage.simulate(checks, cell, trials, np.random.default_rng(0))
    return {name: sum(held) / trials for name, held in results.items() if sum(held) < binom.ppf(0.001, trials, 0.95)}


@pytest.mark.parametrize(
    "cell",
    [FEW_POSITIVES, FEW_ERRORS, RANDOM_ROWS, Cell(20, 0.01, 0.6, "wide"), Cell(30, 0.5, 0.9, "narrow")],
    ids=str,
)
def test_intervals_without_resampling_hold_the_truth(cell):
    assert not too_low(coverage.ONE_MODEL | coverage.TWO_MODELS, cell, 600)


@pytest.mark.parametrize(
    "cell", [Cell(30, 0.1, 0.9, "ratings", "(one label)"), Cell(100, 0.5, 0.6, "wide", "(mixed)")], ids=str
)
def test_intervals_hold_the_truth_with_several_rows_a_patient(cell):
    assert not too_low(coverage.ONE_MODEL | coverage.SHARES | coverage.TWO_MODELS, cell, 400)


@pytest.mark.parametrize("cell", [Cell(10, 0.05, 0.6, "narrow"), FEW_ERRORS, Cell(30, 0.1, 0.9, "yes/no")], ids=str)
def test_the_bootstrap_holds_the_truth(cell):
    assert not too_low(coverage.BOOTSTRAP, cell, 200)


def test_only_whole_rows_give_precision_its_width():
    checks = {name: coverage.bootstrap("precision", stratified=name == "by class") for name in ("rows", "by class")}
    assert list(too_low(checks, Cell(100, 0.1, 0.6, "equal"), 600)) == ["by class"]


@pytest.mark.parametrize("cell", [FEW_POSITIVES, FEW_ERRORS], ids=str)
def test_the_simulation_catches_delongs_interval(cell):
    assert too_low({"delong": coverage.delong}, cell, 600)


@pytest.mark.parametrize("total", [1, 2, 5, 10, 17, 50, 200, 1000])
def test_a_share_is_covered_whatever_its_true_value(total):
    assert coverage.lowest_share_coverage(total, "corrected") > 0.94
    assert coverage.lowest_share_coverage(total, "wilson") < 0.93


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("prevalence", [0.05, 0.5])
def test_the_auc_interval_is_at_most_a_tenth_wider_than_delongs(shape, prevalence):
    for auc in (0.6, 0.9):
        assert np.mean(coverage.width_ratios(Cell(200, prevalence, auc, shape), 20, np.random.default_rng(0))) < 1.1


@pytest.mark.parametrize("shape", SHAPES)
def test_true_values_match_a_huge_sample(shape):
    rng, model = np.random.default_rng(0), Model(0.8, *SHAPES[shape])
    y = rng.random(200_000) < 0.3
    scores = model.scores(y, rng.normal(size=len(y)))
    measured = {
        "roc_auc": roc_auc_score(y, scores),
        "average_precision": average_precision_score(y, scores),
        "brier": brier_score_loss(y, model.probabilities(scores, 0.3)),
        "precision": y[scores >= model.threshold].mean(),
    }
    assert {name: model.truth(name, 0.3) for name in measured} == pytest.approx(measured, abs=0.006)
