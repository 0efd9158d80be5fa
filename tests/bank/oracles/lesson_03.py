import numpy as np
from sklearn import metrics

from tests.bank.oracles.shared import labels_for

NOT_COMPUTED = {"measure_for_a_job"}


def rates_from_a_matrix(tp, fp, fn, tn):
    return metrics.precision_recall_fscore_support(*labels_for(tp, fp, fn, tn), average="binary")[:2]


def one_count_grows(tp, fp, fn, tn, cell, extra):
    counts = {"tp": tp, "fp": fp, "fn": fn, "tn": tn}
    before, after = rates_from_a_matrix(**counts), rates_from_a_matrix(**counts | {cell: counts[cell] + extra})
    return [["neither", "recall"], ["precision", "both"]][int(before[0] != after[0])][int(before[1] != after[1])]


def digit_fbeta(y_true, y_pred, *, label, beta):
    return metrics.fbeta_score(y_true == label, y_pred == label, beta=beta)


def rate_from_a_story(tp, fp, fn, tn, wanted):
    return rates_from_a_matrix(tp, fp, fn, tn)[wanted == "recall"]


def errors_from_rates(tp, precision, recall):
    fn, fp = round(tp / recall * 100) - tp, round(tp / precision * 100) - tp
    assert np.allclose(rates_from_a_matrix(tp, fp, fn, 1), (precision / 100, recall / 100), rtol=1e-12)
    return fn, fp


def gamed_rates(total, positives, everything):
    y_true, y_pred = np.arange(total) < positives, np.arange(total) < (total if everything else 1)
    return metrics.precision_recall_fscore_support(y_true, y_pred, average="binary")[:2]


def _f_of_rates(p, r, beta):
    return metrics.fbeta_score([1, 0, 1], [1, 1, 0], beta=beta, sample_weight=[1, 1 / p - 1, 1 / r - 1])


def f1_of_two_rates(p, r):
    return _f_of_rates(p, r, 1)


def f1_from_a_matrix(tp, fp, fn, tn):
    return metrics.f1_score(*labels_for(tp, fp, fn, tn))


def highest_fbeta(p, r, beta):
    return "XYZ"[np.argmax([_f_of_rates(*pair, beta) for pair in zip(p, r, strict=True)])]


highest_f1 = highest_fbeta


def fbeta_of_two_rates(p, r, lean):
    return _f_of_rates(p, r, {"recall": 2, "precision": 0.5}[lean])
