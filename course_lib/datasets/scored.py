"""Labels with a model's scores."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True, eq=False)
class Scored:
    """`y_true` is True for the positives. A higher score means "more likely positive"."""

    y_true: NDArray[np.bool_]
    scores: NDArray[np.float64]
