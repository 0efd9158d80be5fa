import numpy as np
from scipy import optimize
from sklearn import metrics

from tests.bank.oracles.shared import banded, labels_for, weighted

NOT_COMPUTED = {"set_for_a_step", "cost_to_report"}


def _cost(miss, alarm, *labels, **weighted_labels):
    return np.sum(metrics.confusion_matrix(*labels, **weighted_labels) * [[0, alarm], [miss, 0]])


def _root(function):
    return optimize.brentq(function, 0, 1000, xtol=1e-15)


def bill_from_a_matrix(tp, fp, fn, tn, miss, alarm):
    return _cost(miss, alarm, *labels_for(tp, fp, fn, tn))


def price_the_baselines(tp, fp, fn, tn, miss, alarm):
    y_true, y_pred = labels_for(tp, fp, fn, tn)
    baseline = min(_cost(miss, alarm, y_true, np.full_like(y_true, answer)) for answer in (0, 1))
    return baseline, baseline - _cost(miss, alarm, y_true, y_pred)


def normalised_cost(p, miss, alarm, tpr, fpr):
    """With each sample weighted by its price, these are the prevalence and the error rate."""
    positives, negatives = p * miss, (1 - p) * alarm
    priced = weighted(positives * tpr, negatives * fpr, positives * (1 - tpr), negatives * (1 - fpr))
    return np.average(priced["y_true"], weights=priced["sample_weight"]), metrics.zero_one_loss(**priced)


def _costs_by_threshold(y, scores, miss, alarm, weights=None):
    fpr, tpr, thresholds = metrics.roc_curve(y, scores, sample_weight=weights, drop_intermediate=False)
    negatives, positives = np.bincount(y, weights)
    return dict(zip(thresholds, np.round(miss * positives * (1 - tpr) + alarm * negatives * fpr), strict=True))


def cheapest_in_a_histogram(pos, neg, miss, alarm):
    costs = _costs_by_threshold(*banded(pos, neg), miss, alarm)
    best = min([0.2, 0.4, 0.6, 0.8], key=costs.get)
    return best, costs[best]


def saving_over_the_default(fn, fp, miss, alarm):
    weights = [*np.diff([0, *fn, 60]), *-np.diff([60, *fp, 0])]
    costs = _costs_by_threshold(np.repeat([1, 0], 6), np.tile(np.arange(6), 2), miss, alarm, weights)
    return costs[3] - min(costs[threshold] for threshold in range(1, 6))


def price_at_which_they_tie(fn, fp, saved, ratio, alarm):
    return _root(lambda miss: (miss * (fn + saved) + alarm * fp) - (miss * fn + alarm * (fp + saved * ratio)))


def threshold_from_costs(miss, alarm):
    return _root(lambda p: p * miss - (1 - p) * alarm)


def flag_or_let_pass(total, percent, miss, alarm):
    y_true = np.arange(total) < total * percent / 100
    return [_cost(miss, alarm, y_true, np.full(total, answer)) for answer in (True, False)]


def price_behind_best_f1(t):
    return _root(lambda miss: t * miss - (1 - t))


def digit_lowest_cost(y_true, scores, *, label, miss, alarm):
    return min(_costs_by_threshold(y_true == label, scores, miss, alarm).values())
