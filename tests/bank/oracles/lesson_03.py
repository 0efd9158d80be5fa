from sklearn import metrics

from tests.bank.oracles.shared import labels_for

NOT_COMPUTED = set()


def rates_from_a_matrix(tp, fp, fn, tn):
    return metrics.precision_recall_fscore_support(*labels_for(tp, fp, fn, tn), average="binary")[:2]


def one_count_grows(tp, fp, fn, tn, cell, extra):
    counts = {"tp": tp, "fp": fp, "fn": fn, "tn": tn}
    before, after = rates_from_a_matrix(**counts), rates_from_a_matrix(**counts | {cell: counts[cell] + extra})
    return [["neither", "recall"], ["precision", "both"]][int(before[0] != after[0])][int(before[1] != after[1])]


def digit_fbeta(y_true, y_pred, *, label, beta):
    return metrics.fbeta_score(y_true == label, y_pred == label, beta=beta)
