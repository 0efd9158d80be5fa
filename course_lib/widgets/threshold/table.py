"""The threshold explorer: one threshold moves the histogram, the matrix, the measures and the curves together."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ...errors import InputError
from ...language import tr
from ...metrics import Sweep
from ...metrics.short_thresholds import shortened
from ..explorer import Threshold
from ..shared.columns import chosen, class_names, rates, shared_words, two_names
from ..shared.digits import MOST_DIGITS, checked_images, sprite_sheet
from ..shared.slider_stops import FEW_SCORES, Floats, Stops, landmarks, require_sweep, usual_threshold
from ..shared.sweep_rows import SweepExplorer, starting_threshold, sweep_columns

DEFAULT_PANELS = ("histogram", "matrix", "metrics", "pr", "roc")
PANELS = (*DEFAULT_PANELS, "tradeoff", "digits")
_BARS = 60
_CURVE_POINTS = 600
_DIGITS_PER_CELL = 4


class NearestDigits:
    """Finds the images on either side of a threshold."""

    def __init__(self, sweep: Sweep, images: ArrayLike) -> None:
        self.sweep = sweep
        self.images = checked_images(images, sweep.n)
        order = np.argsort(sweep.scores)
        self._negatives, self._positives = order[~sweep.y_true[order]], order[sweep.y_true[order]]

    def groups(self, thresholds: ArrayLike, each: int) -> list[NDArray[np.int64]]:
        """For each threshold in turn, the samples nearest it in TN, FP, FN and TP, by rising score."""
        counts = self.sweep.counts_at(thresholds)
        return [
            group
            for tn, fn in zip(counts.tn, counts.fn, strict=True)
            for ranked, cut in ((self._negatives, tn), (self._positives, fn))
            for group in (ranked[max(cut - each, 0) : cut], ranked[cut : cut + each])
        ]

    def most_that_fit(self, thresholds: Floats) -> int:
        sizes = range(_DIGITS_PER_CELL, 1, -1)
        return next((n for n in sizes if len(np.unique(np.concatenate(self.groups(thresholds, n)))) <= MOST_DIGITS), 1)


def _jumps(sweep: Sweep, panels: Sequence[str]) -> dict[str, float]:
    jumps = {}
    if (usual := usual_threshold(sweep)) is not None:
        jumps[tr(f"Default ({usual:g})", f"默认（{usual:g}）")] = usual
    if {"metrics", "pr", "tradeoff"} & set(panels):
        with suppress(ValueError):  # a target that cannot be reached has no button
            jumps[tr("Best F1", "F1 最高")] = shortened(sweep, sweep.best_f1_threshold())
            jumps[tr("90% precision", "精确率 90%")] = shortened(sweep, sweep.threshold_for(precision=0.9))
    return jumps


def _histogram(sweep: Sweep, stops: Stops) -> dict[str, Any]:
    low, high = stops.view
    per_score = len(sweep.thresholds) <= FEW_SCORES
    if per_score:
        starts = sweep.thresholds[(low <= sweep.thresholds) & (sweep.thresholds <= high)][::-1]
    else:
        starts = stops.grid[: -1 : max(len(stops.grid) // _BARS, 1)]
    below = sweep.counts_at([*starts, np.nextafter(high, np.inf)])
    under_axis = sweep.counts_at(low)
    return {
        "perScore": per_score,
        "edges": [*starts.tolist(), high],
        "negatives": np.diff(below.tn).tolist(),
        "positives": np.diff(below.fn).tolist(),
        "offAxis": [int(under_axis.tn + under_axis.fn), int(below.tp[-1] + below.fp[-1])],
    }


def _curves(sweep: Sweep, name: str) -> dict[str, Any]:
    counts = sweep.counts_at([np.inf, *landmarks(sweep, _CURVE_POINTS)])
    areas = ("roc_auc", "average_precision")
    return (
        {"name": name, "prevalence": rates(counts.prevalence)[0]}
        | {measure: rates(getattr(counts, measure)) for measure in ("precision", "recall", "fpr")}
        | {area: rates(getattr(sweep, area))[0] for area in areas}
    )


class ThresholdExplorer(SweepExplorer):
    kind = "threshold"
    state_names = ("threshold", "_own_row")

    def __init__(
        self,
        models: list[tuple[str, Sweep]],
        threshold: float,
        panels: tuple[str, ...],
        digits: NearestDigits | None,
        classes: tuple[str, str],
        title: str,
        view: Sequence[float] | None,
    ) -> None:
        self.sweep = models[0][1]
        self.models, self.panels, self.digits, self.classes = models, panels, digits, classes
        # A PR curve is taught before its area, so alone it shows none.
        self.with_areas = "roc" in panels or len(models) > 1
        jumps = _jumps(self.sweep, panels)
        self.stops = Stops.covering(self.sweep, view, [threshold, *jumps.values()], detail=100 if digits else 200)
        self._digits_per_cell = digits.most_that_fit(self.stops.every) if digits else 0
        table = self.stops.axis() | {
            "rows": self._rows(self.stops.every),
            "panels": panels,
            "withAreas": self.with_areas,
            "classes": classes,
            "jumps": list(jumps.items()),
            "histogram": _histogram(self.sweep, self.stops),
            "models": [_curves(sweep, name) for name, sweep in models],
            "digitsPerCell": self._digits_per_cell,
            "words": shared_words()
            | {
                "histogram": tr("Scores", "分数分布"),
                "ownScales": tr("each class on its own scale", "两类各用各的纵轴比例"),
                "offAxis": tr("{count} off the axis", "轴外还有 {count} 个"),
                "tradeoff": tr("At each threshold", "随阈值的变化"),
                "nearest": tr("nearest images", "附最靠近阈值的图片"),
            },
        }
        super().__init__(title, table, threshold=threshold)

    def _rows(self, thresholds: Floats) -> dict[str, Any]:
        rows = sweep_columns(self.sweep, thresholds, ("precision", "recall", "f1", "fpr"))
        if self.digits:
            rows["digits"] = sprite_sheet(self.digits.images, self.digits.groups(thresholds, self._digits_per_cell))
        return rows


def explore(
    sweep: Sweep,
    *,
    threshold: float | None = None,
    panels: Iterable[str] = DEFAULT_PANELS,
    images: ArrayLike | None = None,
    other: Sweep | None = None,
    names: Sequence[str] | None = None,
    classes: Sequence[str] | None = None,
    title: str | None = None,
    view: Sequence[float] | None = None,
) -> ThresholdExplorer:
    """Drag a threshold over a model's scores. Read or set it as `.threshold`.

    panels: any of "histogram", "matrix", "metrics", "pr", "roc", "tradeoff" and "digits".
    images: one row of 784 pixels per sample; adds the "digits" panel.
    other, names: a second model, whose curves are drawn for comparison, and the names of the two.
    classes: the names of the negative and the positive class.
    view: the two ends of the score axis.
    """
    require_sweep(sweep)
    if other is not None:
        require_sweep(other, "other")
    panels = chosen(panels, PANELS, "panels")
    if "digits" in panels and images is None:
        raise InputError(tr('The "digits" panel needs images=.', '"digits" 面板需要同时传入 images=。'))
    first, second = two_names(names, (tr("Model A", "模型 A"), tr("Model B", "模型 B")), "names")
    if title is None:
        title = tr("Move the threshold", "拖动阈值") + ("" if other is None else tr(f": {first}", f"：{first}"))
    return ThresholdExplorer(
        [(first, sweep)] if other is None else [(first, sweep), (second, other)],
        starting_threshold(sweep) if threshold is None else Threshold().validate(None, threshold),
        panels,
        None if images is None else NearestDigits(sweep, images),
        class_names(classes),
        str(title),
        view,
    )
