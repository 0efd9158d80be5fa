import numpy as np
from sklearn import metrics

from tests.bank.oracles.shared import labels_for, weighted

NOT_COMPUTED = {"after_the_final_exam"}


def pr_point_at_a_step(y, scores, k):
    precisions, recalls, _ = metrics.precision_recall_curve(y, scores)
    return recalls[len(y) - k], precisions[len(y) - k]


def next_move_of_the_curve(tp, fp, fn, hit):
    y = [1] * tp + [0] * fp + [int(hit)] + [1] * (fn - hit) + [0]
    before, after = (np.array(pr_point_at_a_step(y, -np.arange(len(y)), k)) for k in (tp + fp, tp + fp + 1))
    return {(0, -1): "down", (1, 0): "right", (1, 1): "right_up"}[tuple(np.sign(after - before))]


def false_alarms_at_a_point(r, p, at, positives):
    tp = round(positives * r[at])
    fp = round(tp * (1 - p[at]) / p[at])
    rates = metrics.precision_recall_fscore_support(*labels_for(tp, fp, positives - tp, 1), average="binary")
    assert np.allclose(rates[:2], (p[at], r[at]))
    return fp


def threshold_for_a_target(y, scores, target):
    precisions, recalls, thresholds = metrics.precision_recall_curve(y, scores)
    offers = zip(recalls, precisions, thresholds, strict=False)
    recall, _, threshold = max((offer for offer in offers if offer[1] >= target / 100), default=(0, 0, 0))
    return threshold, recall


def break_even_point(y, scores):
    precisions, recalls, thresholds = metrics.precision_recall_curve(y, scores)
    (at,) = np.flatnonzero((precisions == recalls) & (recalls > 0))
    return thresholds[at], precisions[at]


def _data_with_curve(recalls, precisions):
    """Labels, scores and weights whose PR curve has these points."""
    steps = -np.arange(len(recalls))
    gains = [*np.diff(recalls, prepend=0), *np.diff(recalls / precisions - recalls, prepend=0)]
    return np.repeat([1, 0], len(steps)), [*steps, *steps], gains


def recall_from_crossing_curves(a, b, at, levels):
    best = []
    for model in (a, b):
        y, scores, weights = _data_with_curve(np.append(model, 1), np.append(levels, 0.1))
        precisions, recalls, _ = metrics.precision_recall_curve(y, scores, sample_weight=weights)
        best.append(recalls[precisions > levels[at] - 1e-9].max())
    return max(best)


def ap_of_a_ranking(y, scores):
    return metrics.average_precision_score(y, scores)


def ap_under_the_steps(r, p):
    y, scores, weights = _data_with_curve(r[1:], p)
    return metrics.average_precision_score(y, scores, sample_weight=weights)


def steps_against_trapezoid(total, positives):
    y, scores = np.arange(total) < positives, np.zeros(total)
    precisions, recalls, _ = metrics.precision_recall_curve(y, scores)
    return metrics.average_precision_score(y, scores), metrics.auc(recalls, precisions)


def ap_of_guessing(positives, negatives):
    return metrics.precision_score(**weighted(positives / 2, negatives / 2, positives / 2, negatives / 2))


def ap_against_chance(ap, percent):
    gap = ap / 100 - ap_of_guessing(percent, 100 - percent)
    return "better" if gap > 0.1 else "worse" if gap < -0.1 else "same"


def digit_recall_for_target(y_true, scores, *, label, target):
    return threshold_for_a_target(y_true == label, scores, target)[1]
