"""The threshold explorer: one threshold moves the histogram, the matrix, the measures and the curves together."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any

import numpy as np
import traitlets
from numpy.typing import ArrayLike

from ...errors import InputError
from ...language import tr
from ...metrics import Sweep
from ...metrics.labels import class_names, two_names
from ...metrics.short_thresholds import shortened
from ..explorer import Threshold, checked_threshold, compact_json, json_threshold
from ..shared.columns import amounts, chosen, rates, shared_words
from ..shared.digits import sprite_sheet
from ..shared.slider_stops import Floats, Stops, landmarks, require_sweep, usual_threshold
from ..sweep_explorer import SweepExplorer, count_columns, counts_at, starting_threshold
from .histogram import histogram
from .nearest_digits import NearestDigits

DEFAULT_PANELS = ("histogram", "matrix", "metrics", "pr", "roc")
PANELS = (*DEFAULT_PANELS, "tradeoff", "digits")
_MEASURES = ("precision", "recall", "f1", "fpr")
_CURVE_POINTS = 600

Marks = Mapping[str, float | tuple[float | None, float | None]]


def _usual_marks(sweep: Sweep, panels: Sequence[str]) -> dict[str, float]:
    marks = {}
    if (usual := usual_threshold(sweep)) is not None:
        marks[tr(f"Default ({usual:g})", f"默认（{usual:g}）")] = usual
    if {"metrics", "pr", "tradeoff"} & set(panels):
        with suppress(InputError):  # a target that cannot be reached has no button
            marks[tr("Best F1", "F1 最高")] = shortened(sweep, sweep.best_f1_threshold())
            marks[tr("90% precision", "精确率 90%")] = shortened(sweep, sweep.threshold_for(precision=0.9))
    return marks


def _checked_marks(marks: Marks, models: int) -> dict[str, list[float | None]]:
    """For each label, the first model's threshold, and the second's if it has one. None leaves a model where it is."""
    if not isinstance(marks, Mapping):
        example = '{"In use": 0.3}'
        raise InputError(
            tr(f"marks= takes names and thresholds, such as {example}.", f"marks= 应是名称与阈值，例如 {example}。")
        )
    checked = {}
    for label, given in marks.items():
        is_pair = models == 2 and isinstance(given, tuple | list) and len(given) == 2
        values: Any = given if is_pair else [checked_threshold(given)]
        checked[str(label)] = [None if value is None else checked_threshold(value) for value in values]
    return checked


def _checked_costs(sweep: Sweep, costs: Any) -> tuple[float, float]:
    if np.shape(costs) != (2,):
        raise InputError(
            tr("costs= takes (fp_cost, fn_cost), such as (1, 5).", "costs= 应是 (fp_cost, fn_cost)，例如 (1, 5)。")
        )
    fp_cost, fn_cost = costs
    sweep.at(0).cost(fp_cost, fn_cost)  # refuses what is no price
    return float(fp_cost), float(fn_cost)


def _curves(sweep: Sweep, name: str) -> dict[str, Any]:
    counts = counts_at(sweep, [np.inf, *landmarks(sweep, _CURVE_POINTS)])
    return {
        "name": name,
        "prevalence": rates(counts.prevalence)[0],
        **{measure: rates(getattr(counts, measure)) for measure in ("precision", "recall", "fpr")},
        **{area: rates(getattr(sweep, area))[0] for area in ("roc_auc", "average_precision")},
    }


class ThresholdExplorer(SweepExplorer):
    kind = "threshold"
    state_names = ("threshold", "_own_row", "other_threshold", "_other_row")
    other_threshold = Threshold()
    _other_row = traitlets.Unicode("null").tag(sync=True)

    def __init__(
        self,
        models: list[tuple[str, Sweep, float]],
        *,
        marks: dict[str, list[float | None]],
        costs: tuple[float, float] | None,
        panels: tuple[str, ...],
        digits: NearestDigits | None,
        classes: tuple[str, str],
        title: str,
        view: Sequence[float] | None,
    ) -> None:
        """Each of `models` is a name, a sweep and its starting threshold."""
        _name, self.sweep, threshold = models[0]
        self._costs, self._digits = costs, digits
        marked = [first for first, *_ in marks.values() if first is not None]
        self.stops = Stops.covering(self.sweep, view, [threshold, *marked], detail=100 if digits else 200)
        self._digits_per_cell = digits.most_that_fit(self.stops.every) if digits else 0
        state = {"threshold": threshold}
        self._other, other_table = None, None
        if len(models) == 2:
            _name, self._other, state["other_threshold"] = models[1]
            marked = [second for *_, second in marks.values() if second is not None]
            stops = Stops.covering(self._other, None, [state["other_threshold"], *marked])
            other_table = stops.axis() | {"rows": self._columns(self._other, stops.every)}
        measures = _MEASURES if "roc" in panels else _MEASURES[:-1]
        table = self.stops.axis() | {
            "rows": self._rows(self.stops.every),
            "other": other_table,
            "otherMeasures": [each for each in measures if each != "f1" and "metrics" in panels],
            "panels": panels,
            "measures": measures,
            # A PR curve is taught before its area, so alone it shows none.
            "withAreas": "roc" in panels or len(models) > 1,
            "classes": classes,
            "marks": [
                [label, [value and json_threshold(value) for value in values]] for label, values in marks.items()
            ],
            "costs": costs,
            "histogram": histogram(self.sweep, self.stops),
            "models": [_curves(sweep, name) for name, sweep, _threshold in models],
            "digitsPerCell": self._digits_per_cell,
            "words": shared_words()
            | {
                "histogram": tr("Scores", "分数分布"),
                "offAxis": tr("{count} off the axis", "轴外还有 {count} 个"),
                "tradeoff": tr("At each threshold", "随阈值的变化"),
                "nearest": tr("nearest images", "附最靠近阈值的图片"),
            },
        }
        super().__init__(title, table, **state)

    def _columns(self, sweep: Sweep, thresholds: Floats) -> dict[str, Any]:
        columns = count_columns(sweep, thresholds, _MEASURES)
        if self._costs:
            columns["cost"] = amounts(counts_at(sweep, thresholds).cost(*self._costs))
        return columns

    def _rows(self, thresholds: Floats) -> dict[str, Any]:
        rows = self._columns(self.sweep, thresholds)
        if self._digits:
            rows["digits"] = sprite_sheet(self._digits.images, self._digits.groups(thresholds, self._digits_per_cell))
        return rows

    @traitlets.observe("other_threshold")
    def _cover_other_threshold(self, _change: object) -> None:
        if self._other is not None:
            self._other_row = compact_json(self._columns(self._other, np.array([self.other_threshold])))


def explore(
    sweep: Sweep,
    *,
    threshold: float | None = None,
    panels: Iterable[str] = DEFAULT_PANELS,
    images: ArrayLike | None = None,
    other: Sweep | None = None,
    other_threshold: float | None = None,
    names: Sequence[str] | None = None,
    classes: Sequence[str] | None = None,
    marks: Marks | None = None,
    costs: tuple[float, float] | None = None,
    title: str | None = None,
    view: Sequence[float] | None = None,
) -> ThresholdExplorer:
    """Drag a threshold over a model's scores, and watch the counts, measures and curves move.

    threshold: where to start. Read or set it later as `.threshold`.
    panels: any of "histogram", "matrix", "metrics", "pr", "roc", "tradeoff" and "digits".
    images: one row of 784 pixels per sample; adds the "digits" panel.
    other, other_threshold, names: a second model's Sweep, its own threshold, and the names of the two.
    classes: the names of the negative and the positive class.
    marks: buttons for thresholds of your own, such as {"In use": 0.3}. With two models, a value may be a pair.
    costs: the price of a false positive and of a false negative; adds the total cost.
    title, view: the heading, and the two ends of the score axis.

    >>> explorer = cl.explore(cl.Sweep([0, 0, 1, 1], [0.1, 0.6, 0.4, 0.9]), marks={"In use": 0.3})
    >>> explorer.threshold
    0.5
    """
    require_sweep(sweep)
    panels = chosen(panels, PANELS, "panels")
    if "digits" in panels and images is None:
        raise InputError(tr('The "digits" panel needs images=.', '"digits" 面板需要同时传入 images=。'))
    first, second = two_names(names, (tr("Model A", "模型 A"), tr("Model B", "模型 B")), "names")
    models = [(first, sweep, starting_threshold(sweep, threshold))]
    if other is not None:
        require_sweep(other, "other")
        models.append((second, other, starting_threshold(other, other_threshold)))
    elif other_threshold is not None:
        raise InputError(tr("other_threshold= needs other=.", "other_threshold= 需要同时传入 other=。"))
    if title is None:
        title = tr("Move the threshold", "拖动阈值") + ("" if other is None else tr(f": {first}", f"：{first}"))
    return ThresholdExplorer(
        models,
        marks=_checked_marks(_usual_marks(sweep, panels) if marks is None else marks, len(models)),
        costs=None if costs is None else _checked_costs(sweep, costs),
        panels=panels,
        digits=None if images is None else NearestDigits(sweep, images),
        classes=class_names(classes),
        title=str(title),
        view=view,
    )
