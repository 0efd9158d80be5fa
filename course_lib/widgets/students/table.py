"""The class of 100: students move between the four cells as they are picked."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import numpy as np
import traitlets
from numpy.typing import NDArray

from ...datasets import find_girls
from ...language import tr
from ...metrics.measures import Counts
from ..explorer import Explorer, Threshold
from ..shared.columns import FRACTIONS, chosen, rates, shared_words


class ClassExplorer(Explorer):
    kind = "students"
    state_names = ("threshold", "flipped")
    threshold = Threshold()
    flipped = traitlets.List(traitlets.Int()).tag(sync=True)  # students picked or dropped against the threshold

    def __init__(self, metrics: tuple[str, ...]) -> None:
        self.students = find_girls()
        girls = int(self.students.y_true.sum())
        boys = len(self.students.y_true) - girls
        tp, fp = np.indices((girls + 1, boys + 1))
        counts = Counts(tp=tp, fp=fp, fn=girls - tp, tn=boys - fp)
        table: dict[str, Any] = {
            "isGirl": self.students.y_true.tolist(),
            "scores": self.students.scores.tolist(),
            "measures": {metric: list(map(rates, getattr(counts, metric))) for metric in metrics},
            "words": shared_words()
            | {
                "classes": [tr("Boy", "男生"), tr("Girl", "女生")],
                "columns": [
                    tr("Not picked (predicted boy)", "没选（预测为男生）"),
                    tr("Picked (predicted girl)", "选中（预测为女生）"),
                ],
                "rows": [tr("Actually boys", "实际是男生"), tr("Actually girls", "实际是女生")],
                "student": tr("{who}, score {score}", "{who}，分数 {score}"),
                "hint": tr(
                    "Each student shows the model's score. Click one to pick or drop them.",
                    "每位同学身上写着模型给的分数。点一下，就能选中或去掉这位同学。",
                ),
                "point": tr("Point at a measure to see what it counts.", "指向一个指标，看看它数的是哪些人。"),
                "undo": tr("Undo my clicks ({count})", "撤销点选（{count}）"),
                "everything": tr("← pick everyone", "← 全都选"),
                "nothing": tr("pick no one →", "一个不选 →"),
            },
        }
        super().__init__(tr("Find the girls", "找女生"), table, threshold=0.5)

    @traitlets.observe("threshold")
    def _forget_clicks(self, _change: object) -> None:
        # The script does this itself, and its message may carry clicks made since.
        if "threshold" not in self._property_lock:
            self.flipped = []

    @property
    def picked(self) -> NDArray[np.bool_]:
        """Who is picked now, in the order of `datasets.find_girls()`."""
        scores = self.students.scores
        return (scores >= self.threshold) ^ np.isin(np.arange(len(scores)), self.flipped)


def explore_class(metrics: Iterable[str] = ()) -> ClassExplorer:
    """Move the threshold over the class, or click students. Read or set `.threshold`; read `.picked`.

    metrics: any of "precision", "recall", "f1", "accuracy", "fpr" and "specificity".

    >>> int(cl.explore_class(["precision", "recall"]).picked.sum())
    50
    """
    return ClassExplorer(chosen(metrics, FRACTIONS, "metrics"))
