import numpy as np
from scipy import stats
from sklearn import metrics

NOT_COMPUTED = {"meaning_of_a_share", "gap_between_averages"}


def _samples(m):
    """A sample for each cell, weighted by its count."""
    actual, predicted = np.indices(m.shape)
    return {"y_true": actual.ravel(), "y_pred": predicted.ravel(), "sample_weight": m.ravel()}


def cell_for_ten_scores(scores, digit):
    return np.argwhere(metrics.confusion_matrix([digit], [np.argsort(scores)[-1]], labels=range(10)))[0]


def one_mistake_of_many(m, a, b):
    return metrics.confusion_matrix(**_samples(m))[a, b], metrics.zero_one_loss(**_samples(m), normalize=False)


def cells_of_one_class(m, a):
    (tn, fp), (fn, _) = metrics.multilabel_confusion_matrix(**_samples(m))[a]
    return fp, fn, tn


def rates_of_one_class(m, a):
    precisions, recalls, *_ = metrics.precision_recall_fscore_support(**_samples(m))
    return precisions[a], recalls[a]


def one_normalised_cell(m, a, b, by):
    return metrics.confusion_matrix(**_samples(m), normalize=by)[a, b]


def precision_behind_row_shares(shares, support, a):
    return rates_of_one_class(shares * support[:, None], a)[0]


def _classes_with(p, r, support):
    """Three labels, as a multilabel task, since each then has its own precision and recall."""
    one_hot, none = np.eye(3), np.zeros((3, 3))
    return {
        "y_true": np.vstack([one_hot, none, one_hot]),
        "y_pred": np.vstack([one_hot, one_hot, none]),
        "sample_weight": np.concatenate([support * r, support * r * (1 / p - 1), support * (1 - r)]),
    }


def macro_and_weighted(f1, support):
    return [metrics.f1_score(**_classes_with(f1, f1, support), average=average) for average in ("macro", "weighted")]


def micro_from_a_matrix(m):
    precision, recall, f1, _ = metrics.precision_recall_fscore_support(**_samples(m), average="micro")
    assert np.allclose([precision, recall], f1)
    return f1


def two_macro_f1s(p, r):
    precision, recall, f1, _ = metrics.precision_recall_fscore_support(**_classes_with(p, r, 1), average="macro")
    return f1, stats.hmean([precision, recall])


def macro_of_three_digits(y_true, y_pred, *, digits, measure):
    return getattr(metrics, f"{measure}_score")(y_true, y_pred, labels=digits, average="macro")
