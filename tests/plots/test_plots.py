import io
import re
from pathlib import Path

import numpy as np
import pytest
from matplotlib.figure import Figure
from matplotlib.font_manager import get_font
from sklearn import metrics

import course_lib as cl
from course_lib.language import in_language
from course_lib.plots.style import FONT_FILE

GIRLS = cl.datasets.find_girls()
SWEEP = cl.Sweep(GIRLS.y_true, GIRLS.scores)
PICKED = GIRLS.scores >= 0.5
IMAGES = np.random.RandomState(0).randint(0, 256, (100, 784))
PLOTS = {
    "boundary": (),
    "confusion": (SWEEP.at(0.5),),
    "crowd": (SWEEP.at(0.5),),
    "one_vs_rest": ([[1, 2], [3, 4]], 1),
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


@pytest.mark.parametrize("name", cl.plots.__all__)
def test_every_figure_takes_matplotlibs_styling(name):
    ax = draw(name, *PLOTS[name], alpha=0.37, title="Mine", xlabel="Across", figsize=(3, 2))
    assert 0.37 in [artist.get_alpha() for artist in ax.get_children()]
    assert (ax.get_title(), ax.get_xlabel(), *ax.figure.get_size_inches()) == ("Mine", "Across", 3, 2)


@pytest.mark.parametrize("name", ["roc_curve", "pr_curve", "tradeoff"])
@pytest.mark.parametrize(
    "style", [{"c": "red", "lw": 5, "ls": ":"}, {"color": "red", "linewidth": 5, "linestyle": ":"}]
)
def test_a_curve_takes_its_line_style_by_either_name(name, style):
    line = draw(name, SWEEP, **style).lines[0]
    assert (line.get_color(), line.get_linewidth(), line.get_linestyle()) == ("red", 5, ":")


@pytest.mark.parametrize(("positives", "negatives", "factor"), [(6, 9, 1), (10, 60, 1), (3, 40, 10), (700, 2, 200)])
def test_a_histogram_has_one_scale_or_says_that_it_has_two(positives, negatives, factor):
    ax = draw("histogram", cl.Sweep([1] * positives + [0] * negatives, [1] * positives + [0] * negatives))
    above, below = (abs(ax.patches[index].get_data().values).max() for index in (0, -1))
    units = sorted([above / positives, below / negatives])
    assert units[1] / units[0] == pytest.approx(factor)
    notes = [text.get_text() for text in ax.texts if "enlarged" in text.get_text()]
    assert notes == ([f"bars enlarged ×{factor}"] if factor > 1 else [])
    for height, label in zip(ax.get_yticks(), ax.get_yticklabels(), strict=True):
        unit = above / positives if height > 0 else below / negatives
        assert abs(height) == pytest.approx(unit * int(label.get_text()))


def test_the_fonts_cover_all_chinese_in_the_lessons_and_figures():
    root = Path(__file__).parents[2]
    sources = [*root.glob("*/src/*.md"), *root.glob("course_lib/plots/*.py"), *root.glob("course_lib/metrics/*.py")]
    used = set(re.findall("[\u3000-\u9fff\uff00-\uffef]", "".join(p.read_text(encoding="utf-8") for p in sources)))
    assert len(used) > 500
    assert not used - set(map(chr, get_font(FONT_FILE).get_charmap()))
