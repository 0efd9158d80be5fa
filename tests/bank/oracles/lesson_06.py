import numpy as np
from sklearn import metrics

from tests.bank.oracles.shared import labels_for, weighted

NOT_COMPUTED = {"far_below_the_diagonal"}


def roc_rates_from_a_matrix(tp, fp, fn, tn):
    fpr, tpr, _ = metrics.roc_curve(*labels_for(tp, fp, fn, tn), drop_intermediate=False)
    return tpr[1], fpr[1]


def positive_class_first(tp, fp, fn, tn):
    return metrics.confusion_matrix(*labels_for(tp, fp, fn, tn), labels=[1, 0], normalize="true").diagonal()


def alarms_behind_a_high_auc(tpr, fpr, positives, negatives):
    return 1 - metrics.precision_score(**weighted(tpr * positives, fpr * negatives, 1, 1))


def roc_point_at_a_step(y, scores, k):
    fpr, tpr, _ = metrics.roc_curve(y, scores, drop_intermediate=False)
    return fpr[k], tpr[k]


def _best_tpr(y, scores, limit, weights=None):
    fpr, tpr, _ = metrics.roc_curve(y, scores, sample_weight=weights, drop_intermediate=False)
    return tpr[fpr <= limit + 1e-9].max()


def hits_from_crossing_curves(a, b, at, positives):
    stops, y, scores = [0, 0.1, 0.2, 0.4, 0.6, 1], np.repeat([1, 0], 5), np.tile(-np.arange(5), 2)
    return round(positives * max(_best_tpr(y, scores, stops[at], [*np.diff(m), *np.diff(stops)]) for m in (a, b)))


def auc_with_ties(pos, neg):
    return metrics.roc_auc_score(np.repeat([1, 0], [len(pos), len(neg)]), [*pos, *neg])


def pairs_under_a_staircase(y, positives, negatives):
    auc = metrics.roc_auc_score(y, -np.arange(len(y)))
    return round((1 - auc) * positives * negatives), auc


def ranking_loss(pos, neg):
    return 1 - auc_with_ties(pos, neg)


def auc_of_predicted_labels(tpr, fpr):
    return metrics.roc_auc_score([1, 0, 1, 0], [1, 1, 0, 0], sample_weight=[tpr, fpr, 1 - tpr, 1 - fpr])


def auc_of_one_score(total, positives, flags):
    y, y_pred = np.arange(total) < positives, np.full(total, flags)
    return metrics.roc_auc_score(y, y_pred), metrics.accuracy_score(y, y_pred)


def auc_after_a_change(auc, which):
    y, s = np.array([1, 0, 0]), np.array([0.5, 0.2, 0.8])
    changed = [(y, 100 * s), (y, s - 3), (y, s**2), (y, 1 - s), (y, -2 * s), (1 - y, s)][which]
    return metrics.roc_auc_score(*changed, sample_weight=[1, auc, 1 - auc])


def digit_tpr_for_limit(y_true, scores, *, label, limit):
    return _best_tpr(y_true == label, scores, limit)
