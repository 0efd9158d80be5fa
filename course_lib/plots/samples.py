"""A handful of scored samples, each one visible."""

from __future__ import annotations

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle
from numpy.typing import ArrayLike

from .. import palette
from ..language import tr
from ..metrics.confusion import cell_masks
from ..metrics.inputs import labels_and_scores
from .style import axes, mark_samples, styled, tint


def _short(score: float) -> str:
    return f"{score:,.0f}" if abs(score) >= 1000 else f"{score:.3g}"


@styled
def ranking(
    y_true: ArrayLike,
    scores: ArrayLike,
    threshold: float | None = None,
    *,
    images: ArrayLike | None = None,
    ax: Axes | None = None,
    **style: Any,
) -> Axes:
    """The samples in a row, lowest score on the left.

    y_true, scores: the true label and the score of each of a few samples.
    threshold: cuts the row, and names each sample's cell.
    images: a row of 784 pixels to show above each.
    ax: the axes to draw on. They are returned.
    style: figsize, title, xlabel and the like, or matplotlib's arguments for the marks, such as alpha.

    >>> ax = cl.plots.ranking([0, 1, 0, 1], [0.1, 0.4, 0.6, 0.9], threshold=0.5)
    """
    actual, values = labels_and_scores(y_true, scores)
    order = np.argsort(values, kind="stable")
    actual, values = actual[order], values[order]
    ax = axes(ax, (8.6, 1.45 if images is None else 2.15))
    top = 0.6 if images is None else 1.45
    for cell, mask in cell_masks(actual, values >= (np.inf if threshold is None else threshold)).items():
        places = np.flatnonzero(mask).tolist()
        plain = palette.INK if cell == "fn" else "#A5ADB5"
        mark_samples(ax, places, np.zeros(len(places)), cell, 520, style, plain if threshold is None else None)
        text = cell.upper() if threshold is not None else "+" if cell == "fn" else "−"
        for place in places:
            ink = "white" if cell == "tp" else palette.INK
            ax.text(place, -0.01, text, size=9 if threshold is not None else 13, color=ink, ha="center", va="center")
    for place, score in enumerate(values):
        ax.text(place, -0.55, _short(score), size=8.5 if abs(score) >= 1000 else 10, ha="center", va="center")
        if images is not None:
            picture = np.asarray(images)[order[place]].reshape(28, 28)
            ax.imshow(picture, cmap="binary", extent=(place - 0.44, place + 0.44, 0.42, 1.36), aspect="auto")
    if threshold is not None:
        cut = np.count_nonzero(values < threshold) - 0.5
        ax.plot([cut, cut], [-0.75, top + 0.3], color=palette.INK, lw=1.5)
        ax.text(cut - 0.1, top + 0.15, tr("threshold ", "阈值 ") + _short(threshold), size=10, ha="right", va="center")
        ax.text(cut + 0.1, top + 0.15, tr("predicted positive →", "预测为正 →"), size=10, va="center")
    ax.text(-0.6, -0.55, tr("score", "分数"), size=10, color=palette.MUTED, ha="right", va="center")
    ax.set(xlim=(-0.6, len(values) - 0.4), ylim=(-0.8, top + 0.35))
    ax.set_axis_off()
    return ax


@styled
def pair_grid(y_true: ArrayLike, scores: ArrayLike, *, ax: Axes | None = None, **style: Any) -> Axes:
    """One square for each positive-negative pair. Those ranked rightly make up the area under the ROC curve.

    y_true, scores: the true label and the score of each of a few samples.
    ax: the axes to draw on. They are returned.
    style: figsize, title, xlabel and the like, or matplotlib's arguments for the squares, such as edgecolor.

    >>> ax = cl.plots.pair_grid([0, 1, 0, 1], [0.1, 0.4, 0.6, 0.9])
    """
    actual, values = labels_and_scores(y_true, scores)
    positives, negatives = np.sort(values[actual])[::-1], np.sort(values[~actual])[::-1]
    ax = axes(ax, (4.6, 4.4))
    for y, positive in enumerate(positives):
        for x, negative in enumerate(negatives):
            text, strength = ("1", 0.3) if positive > negative else ("½", 0.15) if positive == negative else ("0", 0.02)
            ax.add_patch(Rectangle((x, y), 1, 1, fc=tint(palette.MODELS[0], strength), ec="#D0D4D9")).set(**style)
            ax.text(x + 0.5, y + 0.5, text, ha="center", va="center")
    ax.set_xticks(np.arange(len(negatives)) + 0.5, [_short(score) for score in negatives])
    ax.set_yticks(np.arange(len(positives)) + 0.5, [_short(score) for score in positives])
    ax.set(xlim=(0, len(negatives) or 1), ylim=(0, len(positives) or 1), box_aspect=1)
    ax.set(xlabel=tr("Score of the negative", "反例的分数"), ylabel=tr("Score of the positive", "正例的分数"))
    ax.tick_params(length=0)
    return ax
