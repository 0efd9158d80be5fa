"""The four counts of one set of yes-or-no predictions."""

from __future__ import annotations

from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..errors import InputError
from ..language import tr
from .inputs import positive_masks
from .measures import Measures, measure_name, show_value

MATRIX_LAYOUT = (("tn", "fp"), ("fn", "tp"))


def cell_masks(actual: NDArray[np.bool_], predicted: NDArray[np.bool_]) -> dict[str, NDArray[np.bool_]]:
    """Which samples fall in each of the four cells."""
    return {"tp": actual & predicted, "fp": ~actual & predicted, "fn": actual & ~predicted, "tn": ~actual & ~predicted}


@dataclass(frozen=True, kw_only=True)
class Confusion(Measures):
    """The four counts of a set of yes-or-no predictions, and the measures that follow from them.

    tp: positives that were picked.       fp: negatives that were picked (false alarms).
    fn: positives that were missed.       tn: negatives that were left alone.

    Name each count, because books list them in different orders. `Confusion.from_labels` counts them for you.

    >>> print(cl.Confusion(tp=20, fp=30, fn=0, tn=50))
    TP 20  FP 30  FN 0  TN 50
    Precision 0.400  Recall 1.000  F1 0.571
    """

    tp: int
    fp: int
    fn: int
    tn: int

    def __post_init__(self) -> None:
        for cell in ("tp", "fp", "fn", "tn"):
            count = getattr(self, cell)
            if not isinstance(count, Real) or count < 0 or not float(count).is_integer():
                raise InputError(
                    tr(
                        f"{cell} counts samples, so it must be a whole number, 0 or more, not {count!r}.",
                        f"{cell} 是样本个数，应为非负整数，而不是 {count!r}。",
                    )
                )
            object.__setattr__(self, cell, int(float(count)))

    @classmethod
    def from_labels(cls, y_true: ArrayLike, y_pred: ArrayLike, *, positive: Any = None) -> Confusion:
        """Count the four cells from true and predicted labels.

        y_true, y_pred: one label for each sample, in the same order.
        positive: the class you are looking for. Needed unless the labels are true/false, 0/1 or -1/1.

        >>> cl.Confusion.from_labels(["ill", "ill", "well"], ["ill", "well", "well"], positive="ill")
        Confusion(tp=1, fp=0, fn=1, tn=1)
        """
        masks = cell_masks(*positive_masks({"y_true": y_true, "y_pred": y_pred}, positive))
        return cls(**{cell: int(np.count_nonzero(mask)) for cell, mask in masks.items()})

    @property
    def matrix(self) -> NDArray[np.int64]:
        """The counts as [[TN, FP], [FN, TP]], as in scikit-learn: rows are actual, and columns predicted.

        >>> cl.Confusion(tp=20, fp=30, fn=0, tn=50).matrix.tolist()
        [[50, 30], [0, 20]]
        """
        return np.array([[getattr(self, cell) for cell in row] for row in MATRIX_LAYOUT])

    def __str__(self) -> str:
        measures = (f"{measure_name(m)} {show_value(m, getattr(self, m))}" for m in ("precision", "recall", "f1"))
        return f"TP {self.tp}  FP {self.fp}  FN {self.fn}  TN {self.tn}\n" + "  ".join(measures)
