"""The images nearest a threshold, in each of the four cells."""

from functools import partial

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ...metrics import Sweep
from ..shared.digits import checked_images, fitting_sheet
from ..shared.slider_stops import Floats
from ..sweep_explorer import counts_at

_DIGITS_PER_CELL = 4


class NearestDigits:
    """Finds the images on either side of a threshold."""

    def __init__(self, sweep: Sweep, images: ArrayLike) -> None:
        self.sweep = sweep
        self.images = checked_images(images, sweep.n)
        order = np.argsort(sweep.scores)
        self._negatives, self._positives = order[~sweep.y_true[order]], order[sweep.y_true[order]]

    def groups(self, thresholds: ArrayLike, each: int) -> list[NDArray[np.int64]]:
        """For each threshold in turn, the samples nearest it in TN, FP, FN and TP, by rising score."""
        counts = counts_at(self.sweep, thresholds)
        return [
            group
            for tn, fn in zip(counts.tn, counts.fn, strict=True)
            for ranked, cut in ((self._negatives, tn), (self._positives, fn))
            for group in (ranked[max(cut - each, 0) : cut], ranked[cut : cut + each])
        ]

    def most_that_fit(self, thresholds: Floats) -> int:
        return fitting_sheet(self.images, partial(self.groups, thresholds), _DIGITS_PER_CELL)[0]
