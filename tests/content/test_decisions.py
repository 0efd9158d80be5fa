"""Lessons 07 to 09: their own figures, and the claims that the build cannot fill in."""

import numpy as np
import pytest
from matplotlib.figure import Figure
from sklearn.linear_model import SGDClassifier
from sklearn.metrics import auc, confusion_matrix, multilabel_confusion_matrix

import course_lib as cl
from course_lib.widgets.separation import SEPARATIONS, THRESHOLDS, expected_counts


def test_the_answers_to_the_prevalence_tasks():
    start = expected_counts(1.5, 0.01, np.array(THRESHOLDS))
    assert round(start.recall[start.precision > 0.5].max(), 2) == 0.02

    curves = (expected_counts(separation, 0.01, np.array(THRESHOLDS)) for separation in SEPARATIONS)
    first = next(curve for curve in curves if np.any((curve.precision > 0.5) & (curve.recall > 0.5)))
    assert round(auc(first.fpr, first.recall), 2) == 0.97


@pytest.mark.parametrize("seed", range(3))
def test_other_seeds_keep_the_three_mistakes_near_the_top(seed):
    data = cl.datasets.mnist()
    model = SGDClassifier(max_iter=5, tol=None, average=True, random_state=seed)
    model.fit(data.X_train[:10_000], data.y_train[:10_000])
    errors = confusion_matrix(data.y_train[-10_000:], model.predict(data.X_train[-10_000:]))
    np.fill_diagonal(errors, 0)
    assert min(errors[9, 7], errors[3, 5], errors[4, 9]) >= np.sort(errors, axis=None)[-5]


def test_the_crowd_has_one_mark_each_and_sets_the_flagged_apart():
    ax = cl.plots.crowd(cl.Confusion(tp=8, fp=99, fn=2, tn=891), ax=Figure().subplots())
    tp, fp, fn, tn = (np.asarray(marks.get_offsets()) for marks in ax.collections)
    assert list(map(len, (tp, fp, fn, tn))) == [8, 99, 2, 891]
    assert len(np.unique(np.vstack([tp, fp, fn, tn]), axis=0)) == 1000
    assert fp[:, 0].max() + 1 < fn[:, 0].min()


def test_one_class_against_the_rest_has_scikit_learns_counts():
    y_true, y_pred = np.random.RandomState(0).randint(4, size=(2, 200))
    tn, fp, fn, tp = multilabel_confusion_matrix(y_true, y_pred)[2].ravel()
    ax = cl.plots.one_vs_rest(confusion_matrix(y_true, y_pred), 2, ax=Figure().subplots())
    shown = {words[0]: int(words[-1]) for words in (text.get_text().split() for text in ax.get_legend().texts)}
    assert shown == {"TP": tp, "FP": fp, "FN": fn, "TN": tn}


def test_what_cannot_be_drawn_is_refused():
    with pytest.raises(ValueError, match="Scale the counts"):
        cl.plots.crowd(cl.Confusion(tp=1, fp=0, fn=0, tn=60_000))
    with pytest.raises(ValueError, match="square matrix"):
        cl.plots.one_vs_rest(np.eye(3), 3)
