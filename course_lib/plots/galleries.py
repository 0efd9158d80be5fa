"""Handwritten digits, side by side."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike, NDArray

from ..errors import InputError
from ..language import tr
from ..metrics.confusion import cell_masks
from ..metrics.inputs import positive_masks
from ..metrics.labels import class_names
from ..metrics.measures import cell_name
from .matrices import four_cells
from .style import axes, styled

_SIDE = 28


def _ink(images: ArrayLike, columns: int, rows: int, gap: int = 0) -> NDArray[np.uint8]:
    """One RGBA picture of the images: black ink on nothing, with `gap` pixels under each."""
    pixels = np.asarray(images)
    if pixels.size and pixels.shape[-1] != _SIDE**2 and pixels.shape[-2:] != (_SIDE, _SIDE):
        raise InputError(tr("Each image must have 784 pixels (28 × 28).", "每张图片应有 784 个像素（28 × 28）。"))
    pixels = pixels.reshape(-1, _SIDE, _SIDE)
    tiles = np.zeros((rows * columns, _SIDE + gap, _SIDE, 4), dtype=np.uint8)
    tiles[: len(pixels), :_SIDE, :, 3] = pixels
    return tiles.reshape(rows, columns, _SIDE + gap, _SIDE, 4).swapaxes(1, 2).reshape(-1, columns * _SIDE, 4)


@styled
def digits(
    images: ArrayLike,
    captions: Sequence[object] | None = None,
    *,
    columns: int = 10,
    title: str | None = None,
    ax: Axes | None = None,
    **style: Any,
) -> Axes:
    """A grid of handwritten digits.

    images: rows of 784 pixels.
    captions: one for each image.
    columns: how many stand side by side.
    ax: the axes to draw on. They are returned.
    style: figsize, title, xlabel and the like, or matplotlib's arguments for the picture, such as alpha.

    >>> data = cl.datasets.mnist()
    >>> ax = cl.plots.digits(data.X_test[:10], data.y_test[:10])
    """
    count = max(np.size(images) // _SIDE**2, 1)
    columns = min(columns, count)
    rows, gap = -(-count // columns), 0 if captions is None else 10
    inches = min(1.3, 8 / columns)
    ax = axes(ax, (columns * inches, rows * inches * (1 + gap / _SIDE)))
    ax.imshow(_ink(images, columns, rows, gap)).set(**style)
    for index, caption in enumerate([] if captions is None else captions):
        row, column = divmod(index, columns)
        ax.text((column + 0.5) * _SIDE, row * (_SIDE + gap) + _SIDE, str(caption), size=9, ha="center", va="top")
    ax.set_title(title or "", loc="center")
    ax.set_axis_off()
    return ax


@styled
def digit_cells(
    images: ArrayLike,
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    classes: Sequence[str] | None = None,
    ax: Axes | None = None,
    **style: Any,
) -> Axes:
    """The confusion matrix with the first 24 real images of each cell inside it.

    images: rows of 784 pixels.
    y_true, y_pred: True for each image that is positive, and that is predicted so.
    classes: the names of the negative class and the positive.
    ax: the axes to draw on. They are returned.
    style: figsize, title, xlabel and the like, or matplotlib's arguments for the cells, such as edgecolor.

    >>> data = cl.datasets.mnist()
    >>> ax = cl.plots.digit_cells(data.X_test, data.y_test == 5, data.X_test[:, 220] > 0)
    """
    masks = cell_masks(*positive_masks({"y_true": y_true, "y_pred": y_pred}))
    ax = axes(ax, (8.4, 4.1))
    for cell, x, y in four_cells(ax, class_names(classes), class_names(classes), style):
        first = np.asarray(images)[np.flatnonzero(masks[cell])[:24]]
        ax.imshow(_ink(first, 8, 3), extent=(x + 0.04, x + 0.96, y + 0.96, y + 0.22), aspect="auto", zorder=2)
        ax.text(x + 0.05, y + 0.13, f"{cell.upper()} = {masks[cell].sum():,}   {cell_name(cell)}", va="center")
    return ax
