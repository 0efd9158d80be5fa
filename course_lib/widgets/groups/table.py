"""One threshold for everyone: its precision, recall and false positive rate in each subgroup."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ...errors import InputError
from ...language import tr
from ...metrics import Sweep
from ...metrics.intervals import share_interval
from ...metrics.labels import class_key
from ..shared.columns import rates, shared_words
from ..shared.slider_stops import Floats, Stops
from ..sweep_explorer import SweepExplorer, count_columns, counts_at, starting_threshold

MOST_GROUPS = 12
MEASURES = ("precision", "recall", "fpr")


def _members(groups: Any, count: int) -> dict[str, NDArray[np.bool_]]:
    """For each group's name, which samples it holds. Groups are sorted, unless pandas categories give an order."""
    column = np.asarray(groups, dtype=object)
    if column.shape != (count,):
        raise InputError(
            tr(
                f"groups needs one name per sample, shape ({count},), not {column.shape}.",
                f"groups 应是每个样本一个组名，形状为 ({count},)，而不是 {column.shape}。",
            )
        )
    names = set(column.tolist())
    if any(not name if isinstance(name, str) else not class_key(name) for name in names):
        raise InputError(
            tr(
                'Some samples have no group. Give them one, such as "unknown".',
                '有些样本没有组名。请给它们一个组名，例如 "未知"。',
            )
        )
    if len(names) > MOST_GROUPS:
        raise InputError(
            tr(
                f"Up to {MOST_GROUPS} groups fit, not {len(names):,}. Merge some, or cut numbers into bands.",
                f"最多显示 {MOST_GROUPS} 个组，现在有 {len(names):,} 个。请合并一些组，或把年龄之类的数值分段。",
            )
        )
    categories = getattr(getattr(groups, "dtype", None), "categories", None)
    if categories is None:
        categories = sorted(names, key=lambda name: (isinstance(name, str), name))
    return {str(name): column == name for name in categories if name in names}


def _share(count: int, total: int) -> list[Any]:
    """The share, the ends of its 95% interval, and the fraction that it comes from."""
    if not total:
        return [None, None, None, count, total]
    interval = share_interval(count / total, total)
    return [*rates([count / total, interval.low, interval.high]), count, total]


def _shares(sweep: Sweep, thresholds: Floats) -> list[list[Any]]:
    """For each threshold, each of MEASURES."""
    counts = counts_at(sweep, thresholds)
    return [
        [_share(tp, tp + fp), _share(tp, sweep.positives), _share(fp, sweep.negatives)]
        for tp, fp in zip(counts.tp.tolist(), counts.fp.tolist(), strict=True)
    ]


class GroupExplorer(SweepExplorer):
    kind = "groups"
    state_names = ("threshold", "_own_row")

    def __init__(self, sweep: Sweep, members: dict[str, NDArray[np.bool_]], threshold: float) -> None:
        self.sweep = sweep
        self._groups = {name: Sweep(sweep.y_true[rows], sweep.scores[rows]) for name, rows in members.items()}
        self.stops = Stops.covering(sweep, None, [threshold], detail=100)
        table = self.stops.axis() | {
            "rows": self._rows(self.stops.every),
            "measures": MEASURES,
            "groups": [
                {"name": name, "samples": group.n, "prevalence": rates(group.positives / group.n)[0]}
                for name, group in self._groups.items()
            ],
            "words": shared_words()
            | {
                "group": tr("Group", "分组"),
                "samples": tr("n = {count}", "{count} 个样本"),
                "interval": tr("95% interval {low} to {high}", "95% 置信区间 {low} 至 {high}"),
                "hint": tr(
                    "Each scale runs from 0 to 1. The band around a dot is its 95% interval.",
                    "每条刻度都从 0 到 1。圆点两侧的色带是 95% 置信区间。",
                ),
            },
        }
        super().__init__(tr("One threshold, several groups", "同一个阈值，不同的群体"), table, threshold=threshold)

    def _rows(self, thresholds: Floats) -> dict[str, Any]:
        by_group = [_shares(group, thresholds) for group in self._groups.values()]
        return count_columns(self.sweep, thresholds) | {"shares": list(zip(*by_group, strict=True))}


def explore_groups(
    y_true: ArrayLike, scores: ArrayLike, groups: ArrayLike, threshold: float | None = None, *, positive: Any = None
) -> GroupExplorer:
    """Drag one threshold, and compare each group's precision, recall and false positive rate, with 95% intervals.

    groups: each sample's group, up to 12 different ones. Pandas categories keep their order.
    threshold: where to start. Read or set it later as `.threshold`.
    positive: the label of the positive class, unless it is 1 or True.

    >>> ages = ["young", "young", "old", "old"]
    >>> cl.explore_groups([0, 1, 0, 1], [0.1, 0.4, 0.3, 0.8], ages, threshold=0.2).threshold
    0.2
    """
    sweep = Sweep(y_true, scores, positive=positive)
    return GroupExplorer(sweep, _members(groups, sweep.n), starting_threshold(sweep, threshold))
