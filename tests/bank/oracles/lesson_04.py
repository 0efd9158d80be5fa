import numpy as np
from sklearn import metrics
from sklearn.linear_model import SGDClassifier
from sklearn.model_selection import FixedThresholdClassifier

from tests.bank.oracles.shared import banded

NOT_COMPUTED = {"what_two_scores_say", "ship_a_threshold"}


def _linear(weights=(1,), constant=0):
    model = SGDClassifier()
    model.coef_, model.intercept_, model.classes_ = np.array([weights], float), np.array([constant]), np.arange(2)
    return model


def _rates(y_true, y_pred):
    return metrics.precision_recall_fscore_support(y_true, y_pred, average="binary")[:2]


def what_predict_returns(score):
    return ["zero", "one"][_linear().predict([[score]])[0]]


def linear_score(w, x, b):
    return _linear(w, b).decision_function([x])[0]


def rates_at_a_cut(pos, neg, cut):
    precisions, recalls, _ = metrics.precision_recall_curve(*banded(pos, neg))
    return precisions[cut], recalls[cut]


def one_step_up(y, scores, k):
    precisions, recalls, _ = metrics.precision_recall_curve(y, scores)
    moves = tuple(np.sign(np.diff(rates)[len(y) - k]) for rates in (precisions, recalls))
    return {(1, -1): "trade", (1, 0): "cleaner", (-1, -1): "both_fall", (0, -1): "fewer"}[moves]


def price_of_a_move(pos, neg, cut, new):
    y, scores = banded(pos, neg)
    change = metrics.confusion_matrix(y, scores >= new / 5) - metrics.confusion_matrix(y, scores >= cut / 5)
    return change[1, 0], change[0, 1]


def threshold_for_a_recall(y, scores, target):
    precisions, recalls, thresholds = metrics.precision_recall_curve(y, scores)
    last = np.flatnonzero(recalls >= target / 100)[-1]
    return thresholds[last], precisions[last]


def ends_of_the_arrays(total, positives):
    precisions, recalls, _ = metrics.precision_recall_curve(np.arange(total) < positives, np.sin(np.arange(total)))
    return precisions[0], recalls[0], precisions[-1], recalls[-1]


def lengths_of_the_arrays(y, scores):
    precisions, _, thresholds = metrics.precision_recall_curve(y, scores)
    return len(thresholds), len(precisions)


def misses_from_two_curves(p, r, at, positives):
    found = round(positives * r[np.argmax(p >= p[at])])
    assert np.isclose(metrics.recall_score(np.ones(positives), np.arange(positives) < found), r[at])
    return positives - found


def on_the_threshold(scores, threshold):
    wrapper = FixedThresholdClassifier(_linear(), threshold=threshold)
    wrapper.estimator_ = wrapper.estimator
    return _linear().predict(scores[:, None]).sum(), wrapper.predict(scores[:, None]).sum()


def threshold_after_rescaling(threshold, times, shift):
    return _linear([times], shift).decision_function([[threshold]])[0]


def digit_rates_at(y_true, scores, *, label, threshold):
    return _rates(y_true == label, scores >= threshold)
