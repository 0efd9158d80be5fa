import numpy as np
from scipy import interpolate, stats
from sklearn import metrics

from tests.bank.oracles.shared import labels_for

NOT_COMPUTED = {"measure_for_a_complaint", "group_below_target"}


def _rate(wanted, y_true, y_pred, weights=None):
    if wanted == "fpr":
        return metrics.confusion_matrix(y_true, y_pred, sample_weight=weights, normalize="true")[0, 1]
    return getattr(metrics, f"{wanted}_score")(y_true, y_pred, sample_weight=weights)


def _of_counts(wanted, *counts):
    return _rate(wanted, *labels_for(1, 1, 1, 1), np.array(counts, float))


def rate_in_two_groups(wanted, tp, fp, fn, tn):
    return tuple(_of_counts(wanted, *counts) for counts in zip(tp, fp, fn, tn, strict=True))


def recall_of_the_rest(tp, fn):
    return _of_counts("recall", tp[1], 1, fn[1], 1)


def recall_of_both_groups(positives, percent):
    found = np.sum(positives * percent // 100)
    return _of_counts("recall", found, 1, positives.sum() - found, 1)


def roughest_group(positives, negatives, wanted):
    ends = [
        stats.binomtest(round(0.4 * n), n).proportion_ci(method="wilsoncc")
        for n in (positives, negatives)[wanted == "fpr"]
    ]
    return "XYZ"[np.argmax(np.ptp(ends, axis=1))]


def _with_precision(positives, recall, precision):
    """Counts for 1,000 people, checked against the rates that they are meant to have."""
    tp = positives * recall
    counts = tp, tp / precision - tp, positives - tp, 1000 - positives - tp / precision + tp
    assert np.allclose([_of_counts("recall", *counts), _of_counts("precision", *counts)], [recall, precision])
    return counts


def fpr_from_three_numbers(positives, recall, precision):
    return _of_counts("fpr", *_with_precision(positives, recall / 100, precision / 100))


def precision_under_equal_odds(percent, recall, fpr):
    return tuple(_of_counts("precision", p * recall, (100 - p) * fpr, 1, 1) for p in percent)


def which_way_the_gap_goes(percent, equal):
    if equal == "precision":
        a, b = (fpr_from_three_numbers(10 * p, 60, 50) for p in percent)
    else:
        a, b = precision_under_equal_odds(percent, 60, 10)
    return "same" if a == b else "a" if a > b else "b"


def parity_that_holds(rows):
    def equal(wanted):
        return np.isclose(*(_of_counts(wanted, *row) for row in rows))

    odds, parity = equal("recall") and equal("fpr"), equal("precision")
    assert not (odds and parity)
    return "odds" if odds else "parity" if parity else "neither"


def thresholds_for_equal_recall(thresholds, at):
    recalls = [0.9, 0.8, 0.6, 0.4, 0.2]
    return tuple(float(interpolate.interp1d(recalls, row)(recalls[at])) for row in thresholds)


def precision_at_equal_recall(ones, zeros, at):
    labels, bands = [1] * 5 + [0] * 5, [*range(5)] * 2
    precisions, recalls, _ = metrics.precision_recall_curve(labels, bands, sample_weight=np.append(ones, zeros))
    return precisions[np.isclose(recalls, ones[at:].sum() / 50)][-1]


def gap_to_the_rest(y_true, y_pred, groups, *, group, wanted):
    inside = groups == group
    return _rate(wanted, y_true[inside], y_pred[inside]) - _rate(wanted, y_true[~inside], y_pred[~inside])
