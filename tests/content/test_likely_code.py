"""A declared mistake is only a model of what learners write. This is the code itself, scikit-learn calls included."""

import numpy as np
import pytest

from course_lib import Sweep
from course_lib.content import ROOT, numbered
from course_lib.questions.judge import judge
from course_lib.questions.sheets import Sheet
from course_lib.runner.collecting import collect

GIVEN = """
import numpy as np
from sklearn.metrics import accuracy_score, confusion_matrix, f1_score, fbeta_score
from sklearn.model_selection import cross_val_predict
from sklearn.tree import DecisionTreeClassifier
tree = DecisionTreeClassifier()
def cut(x, y): return (x[y == 0].mean() + x[y == 1].mean()) / 2
"""
ATTEMPTS = {
    ("01", "four_counts", "t, p"): {
        "[sum(a == i and b == j for a, b in zip(t, p)) for i, j in [(1, 1), (0, 1), (1, 0), (0, 0)]]": None,
        "np.sum(t == 1 and p == 1)": "python_and",
        "np.bincount(2 * t + p, minlength=4)": "tp_tn_swapped",
    },
    ("01", "clinic_matrix", "t, p"): {
        "confusion_matrix(t == 'ill', p == 'ill', labels=[False, True])": None,
        "confusion_matrix(t, p)": "sorted_label_order",
        "confusion_matrix(t == 'ill', p == 'ill')": "absent_class_dropped",
        "confusion_matrix(p, t, labels=['well', 'ill'])": "arguments_swapped",
    },
    ("02", "honest_matrix", "X, y"): {
        "confusion_matrix(y, cross_val_predict(tree.fit(X, y), X, y, cv=3)).tolist()": None,
        "confusion_matrix(y, tree.fit(X, y).predict(X))": "scored_on_training_data",
        "cross_val_predict(tree, X, y, cv=3)": "predictions_for_matrix",
    },
    ("02", "holdout_accuracy", "X, y, n"): {
        "tree.fit(X[:n], y[:n]).score(X[n:], y[n:])": None,
        "tree.fit(X, y).score(X[n:], y[n:])": "scored_on_training_data",
        "accuracy_score(y, tree.fit(X[:n], y[:n]).predict(X))": "training_rows_in_score",
    },
    ("02", "my_cross_val_predict", "x, y, f"): {
        "[x[i] >= cut(x[f != f[i]], y[f != f[i]]) for i in range(len(x))]": None,
        "x >= cut(x, y)": "one_model_for_all_folds",
        "np.concatenate([x[f == k] >= cut(x[f != k], y[f != k]) for k in np.unique(f)])": "predictions_in_fold_order",
    },
    ("03", "inspection_score", "t, p"): {
        "round(fbeta_score(t == 'cracked', p == 'cracked', beta=2), 3)": None,
        "fbeta_score(t, p, beta=4, pos_label='cracked')": "beta_not_squared",
        "fbeta_score(p, t, beta=2, pos_label='cracked')": "beta_leans_wrong_way",
        "f1_score(t, p, pos_label='cracked')": "errors_weighed_equally",
    },
}


@pytest.mark.parametrize(("number", "name", "parameters"), ATTEMPTS)
def test_likely_code_gets_the_diagnosis_meant_for_it(number, name, parameters):
    sheet = Sheet.read(numbered(ROOT / "solutions" / "src", number))
    for code, misconception in ATTEMPTS[number, name, parameters].items():
        namespace = {}
        exec(f"{GIVEN}def {name}({parameters}): return {code}", namespace)
        result = judge(sheet.key(name), collect(namespace, sheet.request(name)))
        assert (result.misconception, result.status == "right") == (misconception, misconception is None), code


@pytest.mark.parametrize("seed", ["practice", "li", "wang"])
def test_the_librarys_threshold_for_a_precision_target_gets_full_marks(seed):
    def threshold_for_precision(y_true, scores, target):
        sweep = Sweep(y_true, scores)
        return sweep.threshold_for(precision=target) if sweep.precision.max() >= target else None

    def final_exam(y_train, train_scores, y_test, test_scores, target):
        counts = Sweep(y_test, test_scores).at(threshold_for_precision(y_train, train_scores, target))
        return counts.precision, counts.recall

    sheet = Sheet.read(numbered(ROOT / "solutions" / "src", "05"))
    for function in (threshold_for_precision, final_exam):
        key = sheet.key(function.__name__, trial=seed)
        calls = [function(*(np.array(a) if isinstance(a, list) else a for a in inputs)) for inputs in key.inputs]
        assert judge(key, {"calls": [{"value": value} for value in np.array(calls).tolist()]}).status == "right"
