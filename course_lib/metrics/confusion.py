"""The four counts of one set of yes-or-no predictions."""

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
    """A 2 × 2 confusion matrix. The counts are keyword-only, because books list them in different orders."""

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
    def from_labels(cls, y_true: ArrayLike, y_pred: ArrayLike, *, positive: Any = None) -> "Confusion":
        """Count the cells. Labels other than booleans, 0/1 or -1/1 need `positive=`."""
        masks = cell_masks(*positive_masks({"y_true": y_true, "y_pred": y_pred}, positive))
        return cls(**{cell: int(np.count_nonzero(mask)) for cell, mask in masks.items()})

    @property
    def matrix(self) -> NDArray[np.int64]:
        """[[TN, FP], [FN, TP]], as in scikit-learn: rows are actual, columns predicted."""
        return np.array([[getattr(self, cell) for cell in row] for row in MATRIX_LAYOUT])

    def __str__(self) -> str:
        measures = (f"{measure_name(m)} {show_value(m, getattr(self, m))}" for m in ("precision", "recall", "f1"))
        return f"TP {self.tp}  FP {self.fp}  FN {self.fn}  TN {self.tn}\n" + "  ".join(measures)
