"""Pictures of ideas, not of data."""

from __future__ import annotations

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from .. import palette
from ..errors import InputError
from ..language import tr
from ..metrics.confusion import cell_masks
from ..metrics.measures import measure_name, weighted_harmonic_mean
from .style import axes, mark_samples, styled, tint


@styled
def folds(count: int = 3, *, ax: Axes | None = None, **style: Any) -> Axes:
    """How `cross_val_predict` joins the predictions of several models.

    count: the number of folds.
    ax: the axes to draw on. They are returned.
    style: figsize, title, xlabel and the like, or matplotlib's arguments for the blocks, such as edgecolor.

    >>> ax = cl.plots.folds(3)
    """
    ax = axes(ax, (7.6, 3.0))

    def block(x: int, y: float, text: str, colour: str | None) -> None:
        face = tint(colour, 0.35) if colour else "#F0F2F4"
        ax.add_patch(Rectangle((x + 0.02, y - 0.38), 0.96, 0.76, fc=face)).set(**style)
        ax.text(x + 0.5, y, text, color=palette.INK if colour else palette.MUTED, ha="center", va="center")

    joined = count + 0.6
    for fold in range(count):
        colour, number = palette.MODELS[fold % len(palette.MODELS)], fold + 1
        ax.text(fold + 0.5, -0.65, tr(f"fold {number}", f"第 {number} 折"), ha="center")
        ax.text(-0.05, fold, tr(f"model {number}", f"模型 {number}"), ha="right", va="center")
        for x in range(count):
            block(x, fold, tr("predicts", "预测") if x == fold else tr("trains", "训练"), colour if x == fold else None)
        block(fold, joined, tr(f"from model {number}", f"来自模型 {number}"), colour)
        arrow = {"arrowstyle": "->", "color": colour, "lw": 1.8}
        ax.annotate("", (fold + 0.85, joined - 0.38), (fold + 0.85, fold + 0.3), arrowprops=arrow)
    ax.text(-0.05, joined, tr("result", "结果"), ha="right", va="center")
    ax.set(xlim=(-0.5, count), ylim=(joined + 0.5, -1))
    ax.set_axis_off()
    return ax


@styled
def mean_contours(kind: str = "harmonic", *, ax: Axes | None = None, **style: Any) -> Axes:
    """Lines along which the mean of precision and recall stays the same.

    kind: "arithmetic", or "harmonic" for F1.
    ax: the axes to draw on. They are returned.
    style: figsize, title, xlabel and the like, or matplotlib's arguments for the lines, such as linewidth.

    >>> ax = cl.plots.mean_contours("harmonic")
    """
    if kind not in ("arithmetic", "harmonic"):
        raise InputError(tr('kind must be "arithmetic" or "harmonic".', 'kind 只能是 "arithmetic" 或 "harmonic"。'))
    ax = axes(ax, (4.2, 4.0))
    recall, precision = np.meshgrid(np.linspace(0.001, 1, 120), np.linspace(0.001, 1, 120))
    title, mean = {
        "arithmetic": (tr("Arithmetic mean", "算术平均"), (precision + recall) / 2),
        "harmonic": (tr("Harmonic mean (F1)", "调和平均（F1）"), weighted_harmonic_mean(precision, recall)),
    }[kind]
    levels = [0.1, 0.3, 0.5, 0.7, 0.9]
    shades = [tint(palette.MODELS[0], strength) for strength in np.linspace(0, 0.45, 6)]
    ax.contourf(recall, precision, mean, [0, *levels, 1.001], colors=shades)
    lines = ax.contour(recall, precision, mean, levels, colors=palette.MODELS[0], linewidths=1)
    lines.set(**style)
    ax.clabel(lines, manual=[(level, level) for level in levels], fontsize=10)
    ax.set(xlim=(0, 1), ylim=(0, 1), aspect="equal")
    ax.set_title(title, loc="center")
    ax.set(xlabel=measure_name("recall"), ylabel=measure_name("precision"))
    return ax


@styled
def boundary(*, ax: Axes | None = None, **style: Any) -> Axes:
    """A linear model on two made-up features: its score grows with the distance from the boundary.

    ax: the axes to draw on. They are returned.
    style: figsize, title, xlabel and the like, or matplotlib's arguments for the marks, such as alpha.

    >>> ax = cl.plots.boundary()
    """
    ax = axes(ax, (6.4, 4.0))
    random, weights = np.random.RandomState(5), np.array([2.0, 1.0])
    # A shaken grid, so that no mark hides another.
    points = np.mgrid[-2.8:2.9:0.8, -1.6:1.7:0.8].reshape(2, -1).T + random.uniform(-0.25, 0.25, size=(40, 2))
    actual = points @ weights + random.normal(scale=2, size=40) > 0
    for cell, mask in cell_masks(actual, points @ weights >= 0).items():
        mark_samples(ax, points[mask, 0], points[mask, 1], cell, 60, style)
        ax.collections[-1].set_label(cell.upper())
    heights = np.array([-2.3, 2.3])
    for score in (-4, -2, 0, 2, 4):
        across = (score - weights[1] * heights) / weights[0]
        ax.plot(across, heights, "-" if score == 0 else ":", color=palette.INK, lw=2 if score == 0 else 1)
        ax.text(across[1], 2.4, f"{score:+}".replace("-", "−") if score else "0", ha="center")
    ax.text(1.35, 2.4, tr("← score", "← 分数"))
    ax.set(xlim=(-3.5, 3.5), ylim=(-2.3, 2.3), aspect="equal", xticks=[], yticks=[])
    ax.set(xlabel=tr("Feature 1", "特征 1"), ylabel=tr("Feature 2", "特征 2"))
    ax.legend(loc="upper left", bbox_to_anchor=(0.92, 1))
    return ax
