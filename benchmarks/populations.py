"""Made-up populations whose true measures are known, and test sets drawn from them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit, logit, ndtr, ndtri

from course_lib.metrics.measures import Counts

# The positives' standard deviation (the negatives' is 1), and how many different scores there are.
SHAPES = {"equal": (1, None), "wide": (2, None), "narrow": (0.5, None), "ratings": (1, 5), "yes/no": (1, 2)}


@dataclass(frozen=True)
class Model:
    """Normal scores with this `auc`. With `levels`, they are cut into that many ratings, which lowers the AUC."""

    auc: float
    spread: float = 1
    levels: int | None = None

    @cached_property
    def gap(self) -> float:
        return float(ndtri(self.auc) * np.hypot(1, self.spread))

    @cached_property
    def threshold(self) -> float:
        """Where the two classes have the same error rate; for ratings, the cut just above the middle."""
        return self.gap / (1 + self.spread) if self.levels is None else float(self._cuts[len(self._cuts) // 2])

    def scores(self, y_true: NDArray[np.bool_], noise: NDArray[np.float64]) -> NDArray[np.float64]:
        scores = np.where(y_true, self.gap + self.spread * noise, noise)
        if self.levels is None:
            return scores
        return np.r_[self._cuts[0] - 1, self._cuts][np.digitize(scores, self._cuts)]

    def probabilities(self, scores: NDArray[np.float64], prevalence: float) -> NDArray[np.float64]:
        """Calibrated where the spreads are equal and nothing is tied; otherwise not."""
        return expit(logit(prevalence) + self.gap * (scores - self.gap / 2))

    def truth(self, measure: str, prevalence: float) -> float:
        if measure == "brier":
            noise = np.linspace(-8, 8, 100_000)
            density = np.exp(-(noise**2) / 2)
            negative, positive = (
                self.probabilities(self.scores(np.array(y), noise), prevalence) for y in (False, True)
            )
            return float(np.average(prevalence * (1 - positive) ** 2 + (1 - prevalence) * negative**2, weights=density))
        if measure not in ("roc_auc", "average_precision"):
            return float(getattr(self._counts(np.array(self.threshold), prevalence), measure))
        curve = self._counts(np.r_[-np.inf, self._cuts, np.inf], prevalence)
        if measure == "roc_auc":
            return float(-np.trapezoid(curve.recall, curve.fpr))
        return float(np.nansum(-np.diff(curve.recall) * curve.precision[:-1]))

    @cached_property
    def _cuts(self) -> NDArray[np.float64]:
        if self.levels is None:
            return self.gap + self.spread * np.linspace(-8, 8, 100_001)  # as good as no ties
        return self.gap / 2 + np.arange(self.levels - 1) - (self.levels - 2) / 2

    def _counts(self, thresholds: NDArray[np.float64], prevalence: float) -> Counts:
        tp, fp = prevalence * ndtr((self.gap - thresholds) / self.spread), (1 - prevalence) * ndtr(-thresholds)
        return Counts(tp=tp, fp=fp, fn=prevalence - tp, tn=1 - prevalence - fp)


def draw_rows(
    rng: np.random.Generator, rows: int, prevalence: float
) -> tuple[NDArray[np.bool_], NDArray[np.float64], None]:
    """Labels, and two independent rows of standard normal noise. The number of positives varies by chance."""
    return rng.random(rows) < prevalence, rng.normal(size=(2, rows)), None


def draw_patients(
    rng: np.random.Generator, patients: int, prevalence: float, *, one_label: bool
) -> tuple[NDArray[np.bool_], NDArray[np.float64], NDArray[np.int64]]:
    """Like `draw_rows`, with each row's patient. A patient has 3 rows on average, whose noise correlates at 0.7."""
    patient = np.repeat(np.arange(patients), rng.geometric(1 / 3, size=patients))
    own, shared = rng.normal(size=(3, len(patient))), rng.normal(size=(3, patients))[:, patient]
    noise = np.sqrt(0.3) * own + np.sqrt(0.7) * shared
    return (shared if one_label else noise)[2] < ndtri(prevalence), noise[:2], patient


def correlated(noise: NDArray[np.float64], correlation: float) -> NDArray[np.float64]:
    """A second model's noise, where `noise[0]` is the first's."""
    return correlation * noise[0] + np.sqrt(1 - correlation**2) * noise[1]
