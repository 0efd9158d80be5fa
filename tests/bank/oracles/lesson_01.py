import numpy as np
from sklearn.metrics import confusion_matrix

from tests.bank.oracles.shared import labels_for

NOT_COMPUTED = {"name_one_outcome", "what_the_name_means", "which_sum"}


def _cells(y_true, y_pred):
    tn, fp, fn, tp = confusion_matrix(y_true, y_pred, labels=[0, 1]).ravel()
    return tp, fp, fn, tn


def cells_from_a_story(tp, fp, fn, tn):
    return _cells(*labels_for(tp, fp, fn, tn))


def errors_in_two_lists(y_true, y_pred):
    return _cells(y_true, y_pred)[1:3]


def pick_the_top(labels, scores, picks):
    return _cells(labels, scores >= np.sort(scores)[-picks])


def cells_from_mistakes(tp, fp, fn, tn):
    return cells_from_a_story(tp, fp, fn, tn)[:2]


def errors_in_a_matrix(tp, fp, fn, tn):
    return cells_from_a_story(tp, fp, fn, tn)[1:3]


def totals_of_a_matrix(tp, fp, fn, tn):
    matrix = confusion_matrix(*labels_for(tp, fp, fn, tn))
    return matrix[:, 1].sum(), matrix[1].sum()


def printed_matrix(tp, fp, fn, tn, place):
    assert confusion_matrix(*labels_for(tp, fp, fn, tn)).tolist() == [[tn, fp], [fn, tp]]
    return cells_from_a_story(tp, fp, fn, tn)[place]


def name_after_a_swap(place):
    y_true, y_pred = labels_for(*np.eye(4, dtype=int)[place])
    return ["tp", "fp", "fn", "tn"][np.argmax(_cells(1 - y_true, 1 - y_pred))]


def matrix_after_a_swap(tp, fp, fn, tn):
    y_true, y_pred = labels_for(tp, fp, fn, tn)
    return _cells(1 - y_true, 1 - y_pred)[:2]


def count_for_label(y_true, y_pred, *, label, wanted):
    return np.array(_cells(y_true == label, y_pred == label))[wanted]
