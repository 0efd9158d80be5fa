import re

import matplotlib.pyplot as plt
import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

import course_lib as cl
from course_lib.content import ROOT
from course_lib.language import LANGUAGES


@pytest.fixture(params=LANGUAGES)
def page(request):
    return (ROOT / "handbook" / request.param / "watermelon_book.md").read_text(encoding="utf-8")


def test_the_cost_curve_is_the_cheapest_threshold_for_each_price(page):
    names = {}
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], names)
    plt.close("all")
    sweep = cl.Sweep([1, 1, 0, 1, 1, 0, 0, 1, 0, 0], np.arange(10, 0, -1))
    cheapest = [sweep.cost(1 - x, x).min() / 5 for x in names["x"][1:-1]]
    assert names["lines"].min(axis=1)[1:-1] == pytest.approx(cheapest)


def test_the_answers(page):
    answers = [float(number) for number in re.findall(r"0\.\d+", page[page.index("<details>") : page.index("</de")])]
    counts = cl.Confusion(tp=30, fn=10, fp=20, tn=140)
    ranking_loss = 1 - roc_auc_score([1, 1, 0, 0, 0], [0.9, 0.5, 0.7, 0.5, 0.1])
    worst = cl.Confusion(tp=0, fn=20, fp=80, tn=0).cost(1, 4)
    costs = [20 * 4 / worst, cl.Confusion(tp=16, fn=4, fp=8, tn=72).cost(1, 4) / worst]
    assert answers == pytest.approx([counts.precision, counts.recall, counts.accuracy, ranking_loss, *costs])
