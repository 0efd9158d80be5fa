import io

import numpy as np
import pytest
from matplotlib.figure import Figure
from sklearn import metrics

import course_lib as cl
from course_lib.language import in_language

GIRLS = cl.datasets.find_girls()
SWEEP = cl.Sweep(GIRLS.y_true, GIRLS.scores)
PICKED = GIRLS.scores >= 0.5
IMAGES = np.random.RandomState(0).randint(0, 256, (100, 784))
PLOTS = {
    "boundary": (),
    "confusion": (SWEEP.at(0.5),),
    "digit_cells": (IMAGES, GIRLS.y_true, PICKED),
    "digits": (IMAGES[:7], range(7)),
    "folds": (),
    "histogram": (SWEEP, 0.5),
    "mean_contours": (),
    "pair_grid": ([0, 1, 1], [-1, -1, 2]),
    "pr_curve": (SWEEP, np.inf),
    "ranking": ([0, 1, 1], [-1, -1, 2], 0),
    "roc_curve": (SWEEP, 0.5),
    "students": (GIRLS.y_true, PICKED),
    "tradeoff": (SWEEP, 0.5),
}


def draw(name, *args, **kwargs):
    ax = Figure().subplots()
    assert getattr(cl.plots, name)(*args, ax=ax, **kwargs) is ax
    ax.figure.savefig(io.BytesIO())
    return ax


@pytest.mark.filterwarnings("error::UserWarning")  # matplotlib warns of a missing glyph
@pytest.mark.parametrize("name", PLOTS)
def test_chinese_draws_without_setup_or_a_system_font(name):
    with in_language("zh"):
        assert draw(name, *PLOTS[name]).has_data()


def test_the_matrix_has_tn_at_the_top_left():
    ax = draw("confusion", metrics.confusion_matrix(GIRLS.y_true, PICKED), classes=["$a^$", "b"])
    places = {text.get_text(): tuple(map(int, text.get_position())) for text in ax.texts}
    assert [places[count] for count in ("50", "30", "0", "20")] == [(0, 0), (1, 0), (0, 1), (1, 1)]
    assert ax.yaxis_inverted()


def test_every_student_is_drawn_once():
    ax = draw("students", GIRLS.y_true, PICKED)
    assert [len(group.get_offsets()) for group in ax.collections] == [50, 30, 0, 20]


@pytest.mark.parametrize("size", [50, 200_000])
def test_the_drawn_curves_have_the_areas_they_claim(size):
    random = np.random.RandomState(size)
    y = random.rand(size) < 0.2
    scores = random.randn(size) + y
    sweep = cl.Sweep(y, scores)
    fpr, tpr = draw("roc_curve", sweep).lines[0].get_data()
    assert metrics.auc(fpr, tpr) == pytest.approx(metrics.roc_auc_score(y, scores), abs=1e-3)
    recall, precision = draw("pr_curve", sweep).lines[0].get_data()
    assert np.diff(recall) @ precision[1:] == pytest.approx(metrics.average_precision_score(y, scores), abs=1e-3)
