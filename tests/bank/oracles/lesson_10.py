import numpy as np
from scipy import special, stats
from sklearn import metrics

from tests.bank.oracles.shared import labels_for

NOT_COMPUTED = {
    "positives_for_a_width",
    "what_narrows_an_interval",
    "overlap_or_difference",
    "what_a_tiny_p_shows",
    "which_kind_of_luck",
}


def k_and_n_for_an_interval(tp, fp, fn, tn, measure):
    matrix = metrics.confusion_matrix(*labels_for(tp, fp, fn, tn))
    return {
        "precision": (matrix[1, 1], matrix[:, 1].sum()),
        "recall": (matrix[1, 1], matrix[1].sum()),
        "specificity": (matrix[0, 0], matrix[0].sum()),
        "accuracy": (matrix.trace(), matrix.sum()),
    }[measure]


def wilson_by_hand(k, n, z=1.96):
    return tuple(stats.binomtest(k, n).proportion_ci(2 * special.ndtr(z) - 1, "wilson"))


def one_bootstrap_round(y, scores, drawn, k, measure):
    return getattr(metrics, f"{measure}_score")(y[drawn], scores[drawn] >= scores[k - 1])


def rows_that_only_one_gets(total, only_a, only_b, neither):
    rows = np.arange(total)
    a_right, b_right = rows >= only_b + neither, (rows < only_b) | (rows >= only_b + neither + only_a)
    table = metrics.confusion_matrix(a_right, b_right)
    return table[0, 1] + table[1, 0], table[1, 0]


def mcnemar_by_hand(tosses, fewer):
    return stats.binomtest(fewer, tosses).pvalue


def gap_over_five_folds(a, b):
    return np.sum(a > b), stats.tmean(a) - stats.tmean(b)


def digit_wilson_interval(y_true, y_pred, *, label, measure, z):
    (_, fp), (fn, tp) = metrics.confusion_matrix(y_true == label, y_pred == label)
    return wilson_by_hand(int(tp), int(tp + (fn if measure == "recall" else fp)), z)
