"""Natural frequencies: one mark for every person."""

from __future__ import annotations

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from ..errors import InputError
from ..language import tr
from ..metrics import Confusion
from ..metrics.measures import cell_name
from .style import axes, mark_samples, styled

_MOST = 2000
_ROWS = 20


@styled
def crowd(counts: Confusion, *, ax: Axes | None = None, **style: Any) -> Axes:
    """One mark for every sample, with those predicted positive in a block of their own.

    counts: a `Confusion` of up to 2,000 samples.
    ax: the axes to draw on. They are returned.
    style: figsize, title, xlabel and the like, or matplotlib's arguments for the marks, such as alpha.

    >>> ax = cl.plots.crowd(cl.Confusion(tp=9, fp=89, fn=1, tn=901))
    """
    sizes = {cell: getattr(counts, cell) for cell in ("tp", "fp", "fn", "tn")}
    total = sum(sizes.values())
    if not 0 < total <= _MOST:
        raise InputError(
            tr(
                f"A crowd shows 1 to {_MOST:,} samples, not {total:,}. Scale the counts to fit.",
                f"这张图能画 1 到 {_MOST:,} 个样本，现在有 {total:,} 个。请按比例缩放各格的计数。",
            )
        )
    ax = axes(ax, (8.6, 3.9))
    cells = np.repeat(list(sizes), list(sizes.values()))
    column, row = np.divmod(np.arange(total), _ROWS)
    # A gap sets the predicted positives apart, so that precision can be seen as a share of one block.
    picked = counts.tp + counts.fp
    if picked:
        rest_column, rest_row = np.divmod(np.arange(total - picked), _ROWS)
        column[picked:], row[picked:] = rest_column + column[picked - 1] + 3, rest_row
    width = max(column.max() + 1, 50)
    for cell, size in sizes.items():
        here = cells == cell
        mark_samples(
            ax, column[here], row[here], cell, 110_000 / width**2, {"lw": 0.6} | style if cell == "tn" else style
        )
        ax.collections[-1].set(label=f"{cell.upper()} {cell_name(cell)} × {size:,}")
    ax.set(xlim=(-1, width), ylim=(_ROWS, -1))
    ax.legend(loc="upper center", bbox_to_anchor=(0.5, 0), ncols=4, columnspacing=0.8, handletextpad=0, fontsize=9)
    ax.set_axis_off()
    return ax
