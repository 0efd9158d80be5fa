"""A many-class confusion matrix with the real images behind each cell."""

from __future__ import annotations

from typing import Any

import numpy as np
import traitlets
from numpy.typing import ArrayLike, NDArray

from ...errors import InputError
from ...language import tr
from ...metrics.measures import ratio
from ..explorer import Explorer
from ..shared.columns import chosen, rates, shared_words
from ..shared.digits import checked_images, fitting_sheet

MOST_CLASSES = 20
MODES = ("counts", "row", "column")
_GALLERY = 24


def _encode(y_true: ArrayLike, y_pred: ArrayLike) -> tuple[NDArray[Any], NDArray[np.int64]]:
    """The classes, and the number of each sample's cell, counting row by row."""
    actual, predicted = np.asarray(y_true), np.asarray(y_pred)
    if actual.ndim != 1 or actual.shape != predicted.shape or not actual.size:
        raise InputError(
            tr(
                f"y_true and y_pred need one label per sample, but have shapes {actual.shape} and {predicted.shape}.",
                f"y_true 和 y_pred 应是每个样本一个标签，但它们的形状是 {actual.shape} 和 {predicted.shape}。",
            )
        )
    labels = {*actual.tolist(), *predicted.tolist()}
    if len({isinstance(label, str) for label in labels}) > 1 or any(x is None or x != x for x in labels):
        raise InputError(
            tr(
                "The labels must be all numbers or all text, with none missing.",
                "标签应当全是数字或全是文字，而且不能缺失。",
            )
        )
    if len(labels) > MOST_CLASSES:
        raise InputError(
            tr(
                f"The matrix shows up to {MOST_CLASSES} classes, not {len(labels)}. Were scores passed as labels?",
                f"矩阵最多显示 {MOST_CLASSES} 个类别，现在有 {len(labels)} 个。是不是把分数当成了标签？",
            )
        )
    classes = np.array(sorted(labels))
    return classes, np.searchsorted(classes, actual) * len(classes) + np.searchsorted(classes, predicted)


class MatrixExplorer(Explorer):
    kind = "matrix"
    state_names = ("mode", "cell")
    mode = traitlets.Unicode("counts").tag(sync=True)
    cell = traitlets.Tuple(traitlets.CInt(), traitlets.CInt(), default_value=(0, 0)).tag(sync=True)

    def __init__(self, y_true: ArrayLike, y_pred: ArrayLike, images: ArrayLike | None) -> None:
        self.classes, cells = _encode(y_true, y_pred)
        size = len(self.classes)
        self.counts = np.bincount(cells, minlength=size**2).reshape(size, size)
        digits = None
        if images is not None:
            in_cells = [np.flatnonzero(cells == cell) for cell in range(size**2)]
            pixels = checked_images(images, len(cells))
            _each, digits = fitting_sheet(pixels, lambda each: [samples[:each] for samples in in_cells], _GALLERY)
        table = {
            "classes": list(map(str, self.classes)),
            "counts": self.counts.ravel().tolist(),
            "row": rates(ratio(self.counts, self.counts.sum(axis=1, keepdims=True))),
            "column": rates(ratio(self.counts, self.counts.sum(axis=0, keepdims=True))),
            "digits": digits,
            "gallery": _GALLERY,
            "words": shared_words()
            | {
                "modes": {
                    "counts": tr("Counts", "个数"),
                    "row": tr("% of row", "按行（%）"),
                    "column": tr("% of column", "按列（%）"),
                },
                "cell": tr("Actually {actual}, predicted {predicted}", "实际是 {actual}，预测为 {predicted}"),
                "samples": tr("Samples in this cell", "这一格的样本数"),
                "ofRow": tr("Share of all that are {actual}", "占所有实际是 {actual} 的"),
                "ofColumn": tr("Share of all predicted {predicted}", "占所有预测为 {predicted} 的"),
                "first": tr("The first {count}:", "其中前 {count} 张："),
                "empty": tr("No image falls here.", "没有图片落在这一格。"),
                "hint": tr(
                    "Click a cell. Errors are shaded on their own scale, so that they show beside the diagonal.",
                    "点击任意一格。错误单独着色，这样才不会被对角线盖过。",
                ),
            },
        }
        errors = self.counts - np.diag(self.counts.diagonal())
        title = tr("Look behind the matrix", "看看矩阵背后的图片") if digits else tr("Read the matrix", "读懂混淆矩阵")
        super().__init__(title, table, cell=divmod(int(errors.argmax()), size))

    @traitlets.validate("mode")
    def _check_mode(self, proposal: Any) -> str:
        return chosen(proposal.value, MODES, "mode")[0]

    @traitlets.validate("cell")
    def _check_cell(self, proposal: Any) -> tuple[int, int]:
        last = len(self.classes) - 1
        if not all(0 <= index <= last for index in proposal.value):
            raise InputError(
                tr(f"cell is (row, column), each from 0 to {last}.", f"cell 是（行, 列），取值都在 0 到 {last} 之间。")
            )
        return proposal.value


def explore_matrix(y_true: ArrayLike, y_pred: ArrayLike, images: ArrayLike | None = None) -> MatrixExplorer:
    """A confusion matrix of up to 20 classes. Click a cell to see its share of its row and of its column.

    images: one row of 784 pixels per sample, to show those in the chosen cell.
    Read or set `.cell` (row, column) and `.mode` ("counts", "row" or "column").

    >>> cl.explore_matrix(["cat", "dog", "dog"], ["cat", "cat", "dog"]).cell  # starts at the commonest error
    (1, 0)
    """
    return MatrixExplorer(y_true, y_pred, images)
