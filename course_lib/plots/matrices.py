"""The four cells: as counts, and as the students in them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle
from matplotlib.path import Path
from numpy.typing import ArrayLike

from .. import palette
from ..errors import InputError
from ..language import tr
from ..metrics import Confusion
from ..metrics.confusion import MATRIX_LAYOUT, cell_masks
from ..metrics.inputs import positive_masks
from ..metrics.labels import class_names
from ..metrics.measures import cell_name, measure_name, show_value
from .style import axes, styled, tint

# The numerator, and the corner, width and height of the row or column that is the denominator.
_FRACTIONS = {"precision": ("tp", (1, 0), 1, 2), "recall": ("tp", (0, 1), 2, 1), "fpr": ("fp", (0, 0), 2, 1)}


def four_cells(
    ax: Axes, rows: Sequence[str], columns: Sequence[str], style: Mapping[str, Any], faded: Sequence[str] = ()
) -> Iterator[tuple[str, int, int]]:
    """Draw the labelled 2 × 2 frame, and yield each cell with the top left corner of its unit square."""
    ax.set(xlim=(0, 2), ylim=(2, 0), xlabel=tr("Predicted", "预测"), ylabel=tr("Actual", "实际"))
    ax.set_xticks([0.5, 1.5], columns, parse_math=False)
    ax.set_yticks([0.5, 1.5], rows, parse_math=False)
    ax.xaxis.set_label_position("top")
    ax.tick_params(length=0, labeltop=True, labelbottom=False, labelcolor=palette.INK)
    ax.spines[:].set_visible(False)
    for y, row in enumerate(MATRIX_LAYOUT):
        for x, cell in enumerate(row):
            colour = "#F7F8F9" if cell in faded else tint(palette.CELLS[cell], 0.2)
            ax.add_patch(Rectangle((x, y), 1, 1, fc=colour, ec="white", lw=4)).set(**style)
            yield cell, x, y


@styled
def confusion(
    counts: Confusion | ArrayLike,
    *,
    classes: Sequence[str] | None = None,
    measure: str | None = None,
    title: str | None = None,
    ax: Axes | None = None,
    **style: Any,
) -> Axes:
    """The confusion matrix, with rows actual and columns predicted.

    counts: a `Confusion`, or scikit-learn's 2 × 2 array.
    classes: the names of the negative class and the positive.
    measure: "precision", "recall" or "fpr", to outline its denominator and work it out underneath.
    ax: the axes to draw on. They are returned.
    style: figsize, title, xlabel and the like, or matplotlib's arguments for the cells, such as edgecolor.

    >>> ax = cl.plots.confusion(cl.Confusion(tp=20, fp=30, fn=0, tn=50), measure="precision")
    """
    if not isinstance(counts, Confusion):
        if np.shape(counts) != (2, 2):
            raise InputError(tr("The matrix must be 2 × 2.", "混淆矩阵必须是 2 × 2 的。"))
        tn, fp, fn, tp = np.ravel(counts)
        counts = Confusion(tp=tp, fp=fp, fn=fn, tn=tn)
    if measure not in (None, *_FRACTIONS):
        raise InputError(tr(f"measure must be one of {list(_FRACTIONS)}.", f"measure 只能是 {list(_FRACTIONS)} 之一。"))
    ax = axes(ax, (4.4, 3.0))
    used = [cell for row in MATRIX_LAYOUT for cell in row]
    faded = []
    if measure:
        top, (left, upper), width, height = _FRACTIONS[measure]
        inside = [cell for row in MATRIX_LAYOUT[upper : upper + height] for cell in row[left : left + width]]
        faded = [cell for cell in used if cell not in inside]
        ax.add_patch(Rectangle((left, upper), width, height, fill=False, ec=palette.INK, lw=2, zorder=3, clip_on=False))
        total = " + ".join(f"{getattr(counts, cell):,}" for cell in sorted(inside, key=lambda cell: cell != top))
        working = f"{getattr(counts, top):,} / ({total}) = {show_value(measure, getattr(counts, measure))}"
        ax.text(1, 2.1, f"{measure_name(measure)}\n{working}", ha="center", va="top", linespacing=1.5)
    for cell, x, y in four_cells(ax, class_names(classes), class_names(classes), style, faded):
        ink = "#9AA2AA" if cell in faded else palette.INK
        ax.text(x + 0.5, y + 0.42, f"{getattr(counts, cell):,}", size=19, color=ink, ha="center", va="center")
        ax.text(x + 0.5, y + 0.75, f"{cell.upper()} {cell_name(cell)}", size=9, color=ink, ha="center", va="center")
    if title:
        ax.set_title(title, loc="center", pad=10)
    return ax


def _person(round_body: bool) -> Path:
    head = Path.circle((0, 0.68), 0.3)
    square = Path([(-0.5, -0.95), (0.5, -0.95), (0.5, 0.2), (-0.5, 0.2), (-0.5, -0.95)], closed=True)
    return Path.make_compound_path(head, Path.circle((0, -0.38), 0.6) if round_body else square)


def _people(ax: Axes, x: ArrayLike, y: ArrayLike, girls: bool, colour: str, filled: bool, size: float) -> None:
    ax.scatter(x, y, s=size, marker=_person(girls), fc=colour if filled else "white", ec=colour, lw=1.1, zorder=3)


@styled
def students(y_true: ArrayLike, picked: ArrayLike | None = None, *, ax: Axes | None = None, **style: Any) -> Axes:
    """The class in their seats or, given who was picked, sorted into the four cells.

    y_true: True for each girl.
    picked: True for each student who was picked.
    ax: the axes to draw on. They are returned.
    style: figsize, title, xlabel and the like, or matplotlib's arguments for the marks, such as alpha.

    >>> girls = cl.datasets.find_girls()
    >>> ax = cl.plots.students(girls.y_true, girls.scores >= 0.5)
    """
    if picked is None:
        (is_girl,) = positive_masks({"y_true": y_true})
        ax = axes(ax, (7.5, 2.4))
        row, column = np.divmod(np.arange(len(is_girl)), 20)
        for girls, colour, name in ((True, palette.INK, tr("girl", "女生")), (False, "#A5ADB5", tr("boy", "男生"))):
            _people(ax, column[is_girl == girls], -row[is_girl == girls], girls, colour, False, 400)
            ax.collections[-1].set(label=f"{name} × {np.sum(is_girl == girls)}", linewidth=1.8 if girls else 1.1)
            ax.collections[-1].set(**style)
        ax.set(xlim=(-0.6, 19.6), ylim=(-row.max() - 0.6, 0.6))
        ax.legend(loc="upper center", bbox_to_anchor=(0.5, 0), ncols=2, fontsize=11)
        ax.set_axis_off()
        return ax

    masks = cell_masks(*positive_masks({"y_true": y_true, "picked": picked}))
    ax = axes(ax, (7.8, 4.2))
    rows = tr("boy", "男生"), tr("girl", "女生")
    columns = tr("not picked (negative)", "没选（预测为反）"), tr("picked (positive)", "选了（预测为正）")
    for cell, x, y in four_cells(ax, rows, columns, {}):
        count = int(masks[cell].sum())
        row, column = np.divmod(np.arange(count), 10 if count <= 50 else 16)
        across = x + 0.1 + column * 0.8 / (9 if count <= 50 else 15)
        _people(ax, across, y + 0.29 + row * 0.15, cell in ("tp", "fn"), palette.CELLS[cell], x == 1, 190)
        ax.collections[-1].set(**style)
        ax.text(x + 0.06, y + 0.12, f"{cell.upper()} = {count}   {cell_name(cell)}", va="center")
    return ax
