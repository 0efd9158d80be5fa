import numpy as np
from sklearn.metrics import accuracy_score, zero_one_loss
from sklearn.model_selection import KFold

from tests.bank.oracles.shared import labels_for

NOT_COMPUTED = {"best_depth", "flattered_by", "perfect_on_training"}


def accuracy_from_a_matrix(tp, fp, fn, tn):
    return accuracy_score(*labels_for(tp, fp, fn, tn))


def false_alarms_from_accuracy(total, errors, tp, fn):
    fp = round(total * errors / 100) - fn
    assert np.isclose(accuracy_from_a_matrix(tp, fp, fn, total - tp - fp - fn), 1 - errors / 100, rtol=1e-12)
    return fp


def accuracy_of_two_classes(positives, found, passed):
    tp, tn = round(positives * found / 100), round((1000 - positives) * passed / 100)
    return accuracy_from_a_matrix(tp, 1000 - positives - tn, positives - tp, tn)


def never_flag(total, positives):
    return accuracy_score(np.arange(total) < positives, np.zeros(total, bool))


def model_against_baseline(tp, fp, fn, tn):
    y_true, y_pred = labels_for(tp, fp, fn, tn)
    return [zero_one_loss(y_true, predicted, normalize=False) for predicted in (y_pred, 0 * y_pred)]


def accuracy_claim(share, errors):
    return {1: "fewer", 0: "same", -1: "more"}[100 - errors - round(100 * never_flag(100, share))]


def fold_sizes(folds, total):
    splits = list(KFold(folds).split(np.zeros(total)))
    (size,) = {len(training) for training, _ in splits}
    return len(splits), size


def one_sample_in_folds(folds, total):
    splits = list(KFold(folds).split(np.zeros(total)))
    return sum(0 in training for training, _ in splits), sum(len(held_out) for _, held_out in splits)


def gain_over_never(y_true, y_pred, *, label):
    return accuracy_score(y_true == label, y_pred == label) - accuracy_score(y_true == label, 0 * y_true)
