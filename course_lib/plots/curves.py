"""Figures read from a Sweep."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, StrMethodFormatter
from numpy.typing import NDArray

from .. import palette
from ..language import tr
from ..metrics import Sweep
from ..metrics.histogram_scale import enlargement_note, enlargements
from ..metrics.labels import class_names
from ..metrics.measures import measure_name, show_value
from .style import axes, styled, tint

_DOTS_UP_TO = 30
_DASHES = ("-", "--", "-.", ":")


def _thinned(*columns: NDArray[Any]) -> list[NDArray[Any]]:
    """Drop the points of a curve in the unit square that lie within a fraction of a pixel of the one before."""
    keep = np.zeros(len(columns[0]), dtype=bool)
    keep[[0, -1]] = True
    for column in columns:
        moved = np.diff(np.rint(np.nan_to_num(column) * 4000)) != 0
        keep[1:] |= moved
        keep[:-1] |= moved
    return [column[keep] for column in columns]


def _score_axis(ax: Axes, sweep: Sweep, view: Sequence[float] | None, threshold: float | None) -> tuple[float, float]:
    low, high = (sweep.sorted_scores[0], sweep.sorted_scores[-1]) if view is None else view
    if low == high:
        low, high = low - 0.5, high + 0.5
    ax.set_xlim(low, high)
    ax.xaxis.set_major_formatter(StrMethodFormatter("{x:,.10g}"))
    ax.locator_params(axis="x", nbins=5)
    if threshold is not None and low <= threshold <= high:
        ax.axvline(threshold, color=palette.INK, lw=1.2, ls=":", zorder=4)
    return low, high


@styled
def histogram(
    sweep: Sweep,
    threshold: float | None = None,
    *,
    view: Sequence[float] | None = None,
    classes: Sequence[str] | None = None,
    bins: int = 40,
    ax: Axes | None = None,
    **style: Any,
) -> Axes:
    """Scores of the positives above the axis, and of the negatives below.

    Both halves share one scale, unless a class would be too small to see. The figure then says how far it is enlarged.

    sweep: a `Sweep`.
    threshold: cuts the bars into the four cells.
    view: the lowest and highest score to show.
    classes: the names of the negative class and the positive.
    bins: the number of bars.
    ax: the axes to draw on. They are returned.
    style: figsize, title, xlabel and the like, or matplotlib's arguments for the bars, such as alpha.

    >>> girls = cl.datasets.find_girls()
    >>> ax = cl.plots.histogram(cl.Sweep(girls.y_true, girls.scores), 0.5, classes=["boys", "girls"])
    """
    ax = axes(ax, (7.2, 3.4))
    low, high = _score_axis(ax, sweep, view, threshold)
    edges = np.linspace(low, high, bins + 1)
    compared = sweep.rounded(edges)
    compared[-1] = np.nextafter(compared[-1], np.inf)
    counts = sweep.counts_at(compared)
    negative, positive = class_names(classes)
    cut = low if threshold is None else float(np.clip(threshold, low, high))
    bars = np.diff(counts.fn), np.diff(counts.tn)
    tallest = max(bars[0].max(), bars[1].max(), 1)
    factors = enlargements(bars[0].max(), bars[1].max())
    sides = ((1, "fn", "tp", positive, sweep.positives), (-1, "tn", "fp", negative, sweep.negatives))
    ticks = {0.0: "0"}
    for (sign, left, right, name, total), sizes, factor in zip(sides, bars, factors, strict=True):
        unit = sign * factor / tallest  # the height of one sample
        for cell, start, end in ((left, low, cut), (right, cut, high)):
            colour = palette.CELLS[cell] if threshold is not None else palette.CELLS["tp" if sign > 0 else "tn"]
            ax.stairs(sizes * unit, np.clip(edges, start, end), fill=True, color=colour, lw=0).set(**style)
            if threshold is not None:
                text = f"{cell.upper()} {getattr(sweep.at(threshold), cell):,}"
                side, x = ("left", 0.01) if cell == left else ("right", 0.99)
                box = {"fc": tint(colour, 0.25), "ec": "none", "pad": 2}
                ax.text(x, 0.5 + sign * 0.44, text, ha=side, va="center", size=10, bbox=box, transform=ax.transAxes)
        label = f"{name}\n({total:,})"
        ax.text(-0.015, 0.5 + sign * 0.22, label, ha="right", va="center", size=10, transform=ax.transAxes)
        if note := enlargement_note(factor):
            box = {"fc": "white", "ec": palette.INK, "lw": 0.8, "pad": 2}
            ax.text(0.5, 0.5 + sign * 0.44, note, ha="center", va="center", bbox=box, zorder=5, transform=ax.transAxes)
        marks = MaxNLocator(3, integer=True, steps=[1, 2, 5, 10]).tick_values(0, tallest / factor)
        ticks |= {mark * unit: f"{mark:,.0f}" for mark in marks if 0 < mark * abs(unit) <= 1.1 and mark % 1 == 0}
    ax.axhline(0, color="white", lw=1)
    ax.set_yticks(list(ticks), list(ticks.values()))
    ax.yaxis.tick_right()
    ax.yaxis.set_label_position("right")
    ax.set(ylim=(-1.35, 1.35), xlabel=tr("Score", "分数"), ylabel=tr("Samples in a bar", "每个条形的样本数"))
    ax.set_axisbelow(True)
    ax.grid(True, axis="y")
    ax.spines["left"].set_visible(False)
    return ax


@styled
def tradeoff(
    sweep: Sweep,
    threshold: float | None = None,
    *,
    view: Sequence[float] | None = None,
    ax: Axes | None = None,
    **style: Any,
) -> Axes:
    """Precision and recall against the threshold.

    sweep: a `Sweep`.
    threshold: marked on both lines.
    view: the lowest and highest threshold to show.
    ax: the axes to draw on. They are returned.
    style: figsize, title, xlabel and the like, or matplotlib's arguments for both lines, such as linewidth.

    >>> girls = cl.datasets.find_girls()
    >>> ax = cl.plots.tradeoff(cl.Sweep(girls.y_true, girls.scores), 0.5)
    """
    ax = axes(ax)
    low, high = _score_axis(ax, sweep, view, threshold)
    thresholds = np.linspace(low, high, 1500)
    counts = sweep.counts_at(thresholds)
    (precision,) = ax.plot(thresholds, counts.precision, "--", c=palette.PRECISION, label=measure_name("precision"))
    (recall,) = ax.plot(thresholds, counts.recall, c=palette.RECALL, label=measure_name("recall"))
    precision.set(**style)
    recall.set(**style)
    if threshold is not None and low <= threshold <= high:
        at = sweep.at(threshold)
        ax.scatter([threshold] * 2, [at.precision, at.recall], c=[precision.get_color(), recall.get_color()], zorder=5)
    ax.set(ylim=(0, 1.03), xlabel=tr("Threshold", "阈值"))
    ax.legend(loc="center left")
    ax.grid(True)
    return ax


def _curve(
    ax: Axes,
    x: NDArray[Any],
    y: NDArray[Any],
    label: str,
    shade: bool,
    steps: bool,
    dots: bool,
    chance: Sequence[float],
    style: dict[str, Any],
) -> Any:
    """Add one model's curve to the unit square, and return its colour."""
    earlier = sum(line.get_gid() == "model" for line in ax.lines)
    x, y = _thinned(x, y)
    (line,) = ax.plot(x, y, _DASHES[earlier % 4], label=label, gid="model", ds="steps-pre" if steps else "default")
    line.set_color(palette.MODELS[earlier % len(palette.MODELS)])
    line.set(**style)
    colour = line.get_color()
    if dots:
        ax.scatter(x[1:], y[1:], s=22, color=colour, alpha=line.get_alpha(), zorder=3)
    if shade:
        ax.fill_between(x, y, step="pre" if steps else None, color=colour, alpha=0.13, lw=0)
    # Unlabelled after the first model, whose chance level is the same on the same data.
    ax.plot([0, 1], chance, ":", color=palette.MUTED, lw=1.4, label=None if earlier else tr("Chance", "随机水平"))
    ax.set(xlim=(-0.02, 1.02), ylim=(-0.02, 1.02), aspect="equal", axisbelow=True)
    ax.grid(True)
    return colour


def _mark(ax: Axes, x: float, y: float, colour: str) -> None:
    ax.scatter([x], [y], s=90, fc="white", ec=colour, lw=2.5, zorder=5, clip_on=False)


def _legend(ax: Axes, place: str, height: float = 0) -> None:
    handles = sorted(ax.get_legend_handles_labels()[0], key=lambda handle: handle.get_gid() != "model")
    ax.legend(handles=handles, loc=place, bbox_to_anchor=(0, height, 1, 1 - height))  # type: ignore[call-overload]


@styled
def pr_curve(
    sweep: Sweep,
    threshold: float | None = None,
    *,
    label: str | None = "",
    shade: bool = False,
    ax: Axes | None = None,
    **style: Any,
) -> Axes:
    """Precision against recall, in the steps whose area is the average precision.

    sweep: a `Sweep`.
    threshold: marked with a ring.
    label: the model's name in the legend. `None` leaves out the legend, and with it the area.
    shade: whether to fill the area.
    ax: the axes to draw on. They are returned.
    style: figsize, title, xlabel and the like, or matplotlib's arguments for the line, such as color and linestyle.

    >>> girls = cl.datasets.find_girls()
    >>> ax = cl.plots.pr_curve(cl.Sweep(girls.y_true, girls.scores), 0.5, color="black")
    """
    ax = axes(ax, (4.6, 4.4))
    recall, precision = np.r_[0, sweep.recall], sweep.precision
    level = sweep.positives / sweep.n
    name = f"{label} AP {show_value('average_precision', sweep.average_precision)}".strip()
    dots = len(precision) <= _DOTS_UP_TO
    colour = _curve(ax, recall, np.r_[precision[0], precision], name, shade, True, dots, (level, level), style)
    if threshold is not None:
        _mark(ax, sweep.at(threshold).recall, sweep.at(threshold).precision, colour)
    ax.set(xlabel=measure_name("recall"), ylabel=measure_name("precision"))
    if label is not None:
        _legend(ax, "lower left", level + 0.02 if level < 0.25 else 0)
    return ax


@styled
def roc_curve(
    sweep: Sweep,
    threshold: float | None = None,
    *,
    label: str | None = "",
    shade: bool = False,
    ax: Axes | None = None,
    **style: Any,
) -> Axes:
    """The true positive rate against the false positive rate. Draw twice on one `ax` to compare models.

    sweep: a `Sweep`.
    threshold: marked with a ring.
    label: the model's name in the legend. `None` leaves out the legend, and with it the area.
    shade: whether to fill the area.
    ax: the axes to draw on. They are returned.
    style: figsize, title, xlabel and the like, or matplotlib's arguments for the line, such as color and linestyle.

    >>> girls = cl.datasets.find_girls()
    >>> ax = cl.plots.roc_curve(cl.Sweep(girls.y_true, girls.scores), 0.5, linestyle="--")
    """
    ax = axes(ax, (4.6, 4.4))
    name = f"{label} AUC {show_value('roc_auc', sweep.roc_auc)}".strip()
    dots = len(sweep.thresholds) <= _DOTS_UP_TO
    colour = _curve(ax, np.r_[0, sweep.fpr], np.r_[0, sweep.recall], name, shade, False, dots, (0, 1), style)
    if threshold is not None:
        _mark(ax, sweep.at(threshold).fpr, sweep.at(threshold).recall, colour)
    ax.set(xlabel=measure_name("fpr"), ylabel=tr("True positive rate (recall)", "真正例率（召回率）"))
    if label is not None:
        _legend(ax, "lower right")
    return ax
