import numpy as np
import pytest
from sklearn.calibration import calibration_curve
from sklearn.metrics import brier_score_loss

import course_lib as cl
from course_lib.errors import InputError
from course_lib.metrics.calibration import brier_score, calibration_bins


def samples():
    """Small and large, spread out and crowded near 0, with and without ties."""
    for seed in range(60):
        rng = np.random.RandomState(seed)
        scores = rng.random(rng.choice([2, 8, 54, 998])) ** rng.choice([1, 8])
        scores = scores.round(rng.choice([1, 2, 15]))
        yield rng.random(len(scores)) < scores, scores, int(rng.choice([1, 3, 10]))


@pytest.mark.parametrize("strategy", ["quantile", "uniform"])
def test_bins_agree_with_scikit_learn(strategy):
    for y, scores, bins in samples():
        found = calibration_bins(cl.Sweep(y, scores), bins, strategy)
        observed, mean_score = calibration_curve(y, scores, n_bins=bins, strategy=strategy, pos_label=True)
        assert found.observed == pytest.approx(observed)
        assert found.mean_score == pytest.approx(mean_score)
        assert (found.rows.sum(), found.positives.sum()) == (len(y), y.sum())


def test_balanced_bins_separate_the_few_high_scores():
    scores = np.repeat([0.001, 0.2, 0.9], [9900, 50, 50])
    sweep = cl.Sweep(scores > 0.5, scores)
    assert calibration_bins(sweep).rows.tolist() == [9900, 100]
    assert calibration_bins(sweep, strategy="balanced").rows.tolist() == [9900, 50, 50]


def test_brier_score_agrees_with_scikit_learn():
    for y, scores, _ in samples():
        assert brier_score(cl.Sweep(y, scores)) == pytest.approx(brier_score_loss(y, scores, pos_label=True))


@pytest.mark.parametrize("measure", [brier_score, calibration_bins])
def test_scores_that_are_no_probabilities_are_refused(measure):
    with pytest.raises(InputError, match="from -1 to 2"):
        measure(cl.Sweep([0, 1], [-1, 2]))


@pytest.mark.parametrize("options", [{"bins": 0}, {"bins": 2.5}, {"strategy": "equal"}])
def test_bad_options_are_named(options):
    with pytest.raises(InputError, match=next(iter(options))):
        calibration_bins(cl.Sweep([0, 1], [0.2, 0.7]), **options)
