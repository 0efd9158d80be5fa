"""The four cells of one class, inside a matrix of many."""

from __future__ import annotations

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Patch, Rectangle
from numpy.typing import ArrayLike

from .. import palette
from ..errors import InputError
from ..language import tr
from ..metrics.confusion import cell_masks
from ..metrics.measures import cell_name
from .style import axes, styled, tint

_STRENGTHS = {"tp": 0.5, "fp": 0.5, "fn": 0.5, "tn": 0.12}


@styled
def one_vs_rest(matrix: ArrayLike, positive: int, *, ax: Axes | None = None, **style: Any) -> Axes:
    """A matrix of many classes, coloured by what each cell is to one of them: TP, FP, FN or TN.

    matrix: scikit-learn's confusion matrix.
    positive: that class's row, counted from 0.
    ax: the axes to draw on. They are returned.
    style: figsize, title, xlabel and the like, or matplotlib's arguments for the cells, such as edgecolor.

    >>> ax = cl.plots.one_vs_rest([[8, 1, 1], [2, 7, 1], [0, 3, 7]], positive=1)
    """
    counts = np.asarray(matrix)
    if counts.ndim != 2 or counts.shape[0] != counts.shape[1] or positive not in range(len(counts)):
        raise InputError(
            tr(
                "Give a square matrix, and the number of one of its rows, counting from 0.",
                "请给出一个方阵，以及其中某一行的行号（从 0 数起）。",
            )
        )
    ax = axes(ax, (5.2, 4.6))
    rows, columns = np.indices(counts.shape)
    handles = []
    for cell, inside in cell_masks(rows == positive, columns == positive).items():
        colour = tint(palette.CELLS[cell], _STRENGTHS[cell])
        handles.append(Patch(color=colour, label=f"{cell.upper()} {cell_name(cell)} = {counts[inside].sum():,}"))
        ink = palette.MUTED if cell == "tn" else palette.INK
        for row, column in np.argwhere(inside):
            ax.add_patch(Rectangle((column - 0.5, row - 0.5), 1, 1, fc=colour, ec="white")).set(**style)
            ax.text(column, row, str(counts[row, column]), size=9, color=ink, ha="center", va="center")
    end, ticks = len(counts) - 0.5, range(len(counts))
    ax.set(xlim=(-0.5, end), ylim=(end, -0.5), xticks=ticks, yticks=ticks)
    ax.set(xlabel=tr("Predicted", "预测"), ylabel=tr("Actual", "实际"))
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
    ax.legend(handles=handles, loc="center left", bbox_to_anchor=(1, 0.5), labelspacing=1)
    return ax
