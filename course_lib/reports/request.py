"""What the user wants to know, checked before any file is read."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from numbers import Real
from typing import Any

import numpy as np

from ..errors import InputError
from ..language import tr
from ..metrics import Confusion, Sweep


@dataclass(frozen=True)
class RateTarget:
    """A precision, recall or specificity that a threshold should reach."""

    measure: str
    share: float

    def choose(self, sweep: Sweep) -> float | None:
        """None where no threshold reaches the target."""
        try:
            return sweep.threshold_for(**{self.measure: self.share})
        except InputError:
            return None


@dataclass(frozen=True)
class Costs:
    """The price of a false positive and of a false negative. As a target, the lowest total."""

    fp_cost: float
    fn_cost: float

    def choose(self, sweep: Sweep) -> float:
        return sweep.cheapest_threshold(fp_cost=self.fp_cost, fn_cost=self.fn_cost)

    def per_thousand(self, counts: Confusion) -> float:
        """The cost of 1,000 rows, so that all the rows and half of them can be compared."""
        return float(1000 * counts.cost(self.fp_cost, self.fn_cost) / counts.matrix.sum())


Target = RateTarget | Costs
EXAMPLE_TARGETS = (RateTarget("precision", 0.9), RateTarget("recall", 0.9), Costs(1, 5))


@dataclass(frozen=True)
class Request:
    """`thresholds` has one entry a model, and `top` is a number of rows or, below 1, a share of them."""

    thresholds: Sequence[float | None]
    top: Fraction | None
    rates: Sequence[RateTarget]
    costs: Costs | None

    @property
    def shows_examples(self) -> bool:
        return self.thresholds[0] is None and not (self.top or self.rates or self.costs)

    @property
    def targets(self) -> Sequence[Target]:
        if self.shows_examples:
            return EXAMPLE_TARGETS
        return [*self.rates, self.costs] if self.costs else self.rates

    def budget(self, rows: int) -> int | None:
        """How many of so many rows may be flagged."""
        if self.top is None:
            return None
        count = int(self.top * rows if self.top < 1 else self.top)
        if not 1 <= count <= rows:
            raise InputError(
                tr(
                    f"The budget (top) comes to {count:,} rows. It must be from 1 to {rows:,}, the number of rows.",
                    f"名额（top）折合 {count:,} 行，应在 1 到总行数 {rows:,} 之间。",
                )
            )
        return count


def as_list(value: Any) -> list[Any]:
    return list(value) if np.ndim(value) else [value]


def checked_scores(score: Any) -> list[Any]:
    columns = as_list(score)
    if any(isinstance(column, float | np.floating) for column in columns):
        raise InputError(
            tr(
                "Give score= a column's heading, not its values. For arrays, use cl.Sweep.",
                "score= 应填列名，而不是这一列的值。如果手里是数组，请用 cl.Sweep。",
            )
        )
    if not 1 <= len(columns) <= 2:
        raise InputError(
            tr(
                f"A report takes one score column, or two to compare, not {len(columns)}. Compare them two at a time.",
                f"一份报告只能评估一列分数，或比较两列，而不是 {len(columns)} 列。请每次比较两个模型。",
            )
        )
    return columns


def checked_thresholds(threshold: Any, models: int) -> Sequence[float | None]:
    if threshold is None:
        return [None] * models
    thresholds = as_list(threshold)
    if len(thresholds) not in (1, models):
        raise InputError(
            tr(
                f"Give one threshold, or one for each score column ({models}), not {len(thresholds)}.",
                f"请只给一个阈值，或每列分数各给一个（共 {models} 列），而不是 {len(thresholds)} 个。",
            )
        )
    for value in thresholds:
        if not isinstance(value, Real) or not math.isfinite(value):
            raise InputError(
                tr(f"The threshold must be a finite number, not {value!r}.", f"阈值应是有限的数，而不是 {value!r}。")
            )
    return [float(value) for value in thresholds] * (models // len(thresholds))


def checked_top(top: Any) -> Fraction | None:
    if top is None:
        return None
    text = str(top).strip().replace("％", "%")
    is_percent = text.endswith("%")
    # A fraction, because 29% of 100 rows is 28.999... in floats.
    with suppress(ValueError):
        number = Fraction(str(float(text.removesuffix("%")))) / (100 if is_percent else 1)
        if 0 < number < 1 or (number >= 1 and number.denominator == 1 and not is_percent):
            return number
    raise InputError(
        tr(
            f"The budget (top) must be a number of rows, such as 500, or a share below 100%, such as 10%, not {top!r}.",
            f"名额（top）应是行数（如 500），或小于 100% 的比例（如 10%），而不是 {top!r}。",
        )
    )


def checked_rates(**shares: Any) -> list[RateTarget]:
    asked = {measure: share for measure, share in shares.items() if share is not None}
    for measure, share in asked.items():
        if not isinstance(share, Real) or not 0 < float(share) <= 1:
            raise InputError(
                tr(
                    f"The {measure} target must be above 0 and at most 1 (write 90% as 0.9), not {share!r}.",
                    f"{measure} 的目标应大于 0 且不超过 1（90% 写作 0.9），而不是 {share!r}。",
                )
            )
    return [RateTarget(measure, float(share)) for measure, share in asked.items()]


def checked_costs(fp_cost: Any, fn_cost: Any) -> Costs | None:
    if fp_cost is None and fn_cost is None:
        return None
    if not all(isinstance(cost, Real) and 0 < float(cost) < math.inf for cost in (fp_cost, fn_cost)):
        raise InputError(
            tr(
                "Give both costs, of a false positive and of a false negative, as numbers above 0.",
                "假正例和假反例的代价都要给出，而且都应是大于 0 的数。",
            )
        )
    return Costs(float(fp_cost), float(fn_cost))
