import numpy as np
from scipy import optimize, special, stats
from sklearn import metrics
from sklearn.calibration import calibration_curve
from sklearn.dummy import DummyClassifier

NOT_COMPUTED = {"remedy_for_a_model"}
SAID = np.array([0.1, 0.3, 0.5, 0.7, 0.9])


def forecast_by_adding(many, low, few, high):
    return round(stats.binom.mean(many, low) + stats.binom.mean(few, high))


def shape_of_a_diagram(happened):
    line = stats.linregress(special.logit(SAID), special.logit(np.clip(happened, 0.005, 0.995)))
    if abs(line.intercept) > 0.4:
        return "low" if line.intercept > 0 else "high"
    return "timid" if line.slope > 1 else "sure"


def count_from_a_diagram(happened, at, n):
    return round(stats.binom.mean(n, happened[at]))


def point_from_a_histogram(ones, zeros, at):
    counts = np.append(ones, zeros)
    labels, p = np.repeat([1] * 4 + [0] * 4, counts), np.repeat([0.1, 0.4, 0.6, 0.9] * 2, counts)
    return calibration_curve(labels, p, n_bins=4)[0][at]


def gap_beyond_luck(said, shares, reaches):
    p_values = 2 * stats.norm.sf(abs(shares - said), scale=reaches / 1.96)
    (clear,) = np.flatnonzero(p_values < 0.05)
    return "XYZ"[clear]


def brier_of_four(y, p):
    return metrics.brier_score_loss(y, p)


def brier_of_a_constant(percent):
    return metrics.brier_score_loss(np.arange(100) < percent, np.full(100, percent / 100))


def log_loss_of_two(first, second):
    return metrics.log_loss([1, 0], [first, second])


def _learned(p, positive_weight):
    """The probability that a weighted fit gives to samples whose real probability is p."""
    fitted = DummyClassifier().fit([[0], [0]], [0, 1], sample_weight=[1 - p, p * positive_weight])
    return fitted.class_prior_[1]


def threshold_for_a_weight(weight):
    return optimize.brentq(lambda p: _learned(p, weight) - 0.5, 0.01, 0.99, xtol=1e-14)


def undo_the_undersampling(one_in, percent):
    return _learned(percent / 100, 1 / one_in)


def what_a_change_moves(change):
    p = np.repeat([0.1, 0.3, 0.6, 0.8], 10)
    y = np.tile(np.arange(10), 4) < np.round(10 * p)
    new = {"halve": p / 2, "square": p**2, "flip": 1 - p, "round": p.round()}.get(change, p)
    auc, brier = (
        int(measure(y, p) != measure(y, new)) for measure in (metrics.roc_auc_score, metrics.brier_score_loss)
    )
    return [["neither", "brier"], ["auc", "both"]][auc][brier]


def gap_in_a_band(y_true, p, *, low, high):
    return stats.binned_statistic(p, p - y_true, bins=[low, high, 2]).statistic[0]
