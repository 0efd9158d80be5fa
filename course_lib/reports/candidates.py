"""Choose a threshold on one half of the rows, and try it on the other."""

import math
from dataclasses import dataclass
from numbers import Real

import numpy as np

from ..errors import InputError
from ..language import tr
from ..metrics import Confusion, Sweep
from ..metrics.short_thresholds import shortened
from ..metrics.uncertainty import Interval, share_interval, sorted_classes

FEWEST_TO_SPLIT = 20  # of each class


@dataclass(frozen=True)
class Target:
    """What a threshold should achieve: a precision, a recall, or the lowest total of two costs."""

    precision: float | None = None
    recall: float | None = None
    costs: tuple[float, float] | None = None  # of a false positive, of a false negative

    def choose(self, sweep: Sweep) -> float | None:
        """None where no threshold reaches the target."""
        if self.costs:
            return sweep.cheapest_threshold(fp_cost=self.costs[0], fn_cost=self.costs[1])
        try:
            return sweep.threshold_for(precision=self.precision, recall=self.recall)
        except ValueError:
            return None


EXAMPLE_TARGETS = (Target(precision=0.9), Target(recall=0.9), Target(costs=(1, 5)))


@dataclass(frozen=True)
class Candidate:
    """`held_out` counts the rows that did not choose the threshold. It is None where there were too few to spare."""

    target: Target
    threshold: float | None
    held_out: Confusion | None

    @property
    def precision(self) -> Interval | None:
        counts = self.held_out
        return share_interval(counts.precision, counts.tp + counts.fp) if counts and counts.tp + counts.fp else None

    @property
    def recall(self) -> Interval | None:
        counts = self.held_out
        return share_interval(counts.recall, counts.tp + counts.fn) if counts else None


def targets_from(
    precision: float | None, recall: float | None, fp_cost: float | None, fn_cost: float | None
) -> tuple[Target, ...]:
    """The targets asked for, or the examples if none was."""
    shares = {name: share for name, share in (("precision", precision), ("recall", recall)) if share is not None}
    for name, share in shares.items():
        if not isinstance(share, Real) or not 0 < share <= 1:
            raise InputError(
                tr(
                    f"The {name} target must be above 0 and at most 1 (write 90% as 0.9), not {share!r}.",
                    f"{name} 的目标应大于 0 且不超过 1（90% 写作 0.9），而不是 {share!r}。",
                )
            )
    targets = [Target(precision=float(precision))] if precision else []
    targets += [Target(recall=float(recall))] if recall else []
    if fp_cost is not None or fn_cost is not None:
        if not (isinstance(fp_cost, Real) and isinstance(fn_cost, Real)) or not all(
            0 < float(cost) < math.inf for cost in (fp_cost, fn_cost)
        ):
            raise InputError(
                tr(
                    "Give both costs, of a false positive and of a false negative, as numbers above 0.",
                    "假正例和假反例的代价都要给出，而且都应是大于 0 的数。",
                )
            )
        targets.append(Target(costs=(float(fp_cost), float(fn_cost))))
    return tuple(targets) or EXAMPLE_TARGETS


def can_split(sweep: Sweep) -> bool:
    return min(sweep.positives, sweep.negatives) >= FEWEST_TO_SPLIT


def halves(sweep: Sweep) -> tuple[Sweep, Sweep]:
    """Each class dealt at random into two halves. Dealing from sorted scores makes the rows' order irrelevant."""
    rng = np.random.RandomState(0)  # frozen across NumPy versions, so a file always gives the same thresholds
    positives, negatives = (np.array_split(rng.permutation(scores), 2) for scores in sorted_classes(sweep))
    first, second = (
        Sweep(np.repeat([True, False], [len(p), len(n)]), np.concatenate([p, n]))
        for p, n in zip(positives, negatives, strict=True)
    )
    return first, second


def find_candidates(sweep: Sweep, targets: tuple[Target, ...]) -> list[Candidate]:
    choosing, checking = halves(sweep) if can_split(sweep) else (sweep, None)
    candidates = []
    for target in targets:
        threshold = target.choose(choosing)
        if threshold is not None:
            threshold = shortened(sweep, threshold, digits=3)
        held_out = checking.at(threshold) if checking is not None and threshold is not None else None
        candidates.append(Candidate(target, threshold, held_out))
    return candidates
