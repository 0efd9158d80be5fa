from functools import cache

import numpy as np
from scipy import optimize
from sklearn import metrics

from tests.bank.oracles.shared import weighted

NOT_COMPUTED = {"after_rebalancing", "why_the_areas_moved", "curve_for_a_question"}


def _crowd(positives, negatives, tpr, fpr):
    return weighted(positives * tpr, negatives * fpr, positives * (1 - tpr), negatives * (1 - fpr))


def alarms_in_a_crowd(total, prevalence, recall, fpr):
    positives = total * prevalence / 100
    matrix = metrics.confusion_matrix(**_crowd(positives, total - positives, recall / 100, fpr / 100))
    return round(matrix[1, 1]), round(matrix[0, 1])


def chance_an_alarm_is_real(prevalence, recall, fpr):
    return metrics.precision_score(**_crowd(prevalence, 100 - prevalence, recall / 100, fpr / 100))


def fpr_that_a_target_allows(positives, total, recall, target):
    hits = positives * recall / 100
    return optimize.brentq(lambda fpr: hits / (hits + fpr * (total - positives)) - target / 100, 0, 1, xtol=1e-15)


def precision_in_the_wild(tp, fp, fn, tn, one_in):
    return metrics.precision_score(**_crowd(1, one_in - 1, tp / (tp + fn), fp / (fp + tn)))


def precision_at_a_roc_point(heights, at, prevalence):
    return chance_an_alarm_is_real(prevalence, 100 * heights[at], [0, 10, 20, 40][at])


@cache
def _moves(measure):
    score = {
        "recall": metrics.recall_score,
        "fpr": lambda *labels, **weights: 1 - metrics.recall_score(*labels, pos_label=0, **weights),
        "specificity": lambda *labels, **weights: metrics.recall_score(*labels, pos_label=0, **weights),
        "auc": metrics.roc_auc_score,
        "balanced": metrics.balanced_accuracy_score,
        "precision": metrics.precision_score,
        "ap": metrics.average_precision_score,
        "f1": metrics.f1_score,
        "mcc": metrics.matthews_corrcoef,
    }[measure]
    weights = ([8, 10, 2, 90], [0.8, 10, 0.2, 90])
    return not np.isclose(*(score([1, 0, 1, 0], [1, 1, 0, 0], sample_weight=each) for each in weights))


def moved_by_prevalence(keys, stays):
    (place,) = (place for place, key in enumerate(keys) if _moves(key) != stays)
    return f"measure_{place}"


def balanced_from_a_matrix(tp, fp, fn, tn):
    return metrics.balanced_accuracy_score(**weighted(tp, fp, fn, tn))


def mcc_from_a_matrix(tp, fp, fn, tn):
    return metrics.matthews_corrcoef(**weighted(tp, fp, fn, tn))


def rule_that_never_looks(positives, share):
    crowd = _crowd(positives, 1000 - positives, share / 100, share / 100)
    return metrics.accuracy_score(**crowd), metrics.balanced_accuracy_score(**crowd)


def digit_precision_in_use(y_true, y_pred, *, label, percent):
    actual = y_true == label
    weights = np.where(actual, percent / actual.sum(), (100 - percent) / np.sum(~actual))
    return metrics.precision_score(actual, y_pred == label, sample_weight=weights)
