"""Price the two kinds of error, and find the threshold that costs least."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
import traitlets

from ...language import in_language, tr
from ...metrics import Sweep
from ...metrics.labels import class_names
from ...metrics.short_thresholds import shortened
from ..explorer import json_threshold
from ..shared.columns import amounts, shared_words
from ..shared.slider_stops import Floats, Stops, require_sweep, round_values
from ..sweep_explorer import SweepExplorer, count_columns, counts_at, starting_threshold

_PRICES = (*((fp, 1) for fp in (20, 10, 5, 3, 2)), *((1, fn) for fn in (1, 2, 3, 4, 5, 7, 10, 15, 20, 30, 50, 100)))


def _weight_of_a_miss(price: tuple[float, float]) -> float:
    """Rises with fn_cost / fp_cost, and allows a price of 0."""
    fp_cost, fn_cost = price
    return math.atan2(fn_cost, fp_cost)


class CostExplorer(SweepExplorer):
    kind = "costs"
    state_names = ("threshold", "fp_cost", "fn_cost", "_own_row")
    fp_cost = traitlets.CFloat(1).tag(sync=True)
    fn_cost = traitlets.CFloat(5).tag(sync=True)

    def __init__(self, sweep: Sweep, fp_cost: float, fn_cost: float, classes: tuple[str, str]) -> None:
        self.sweep, self._classes = sweep, classes
        super().__init__(
            tr("What do the errors cost?", "错误的代价有多大？"),
            self._table(fp_cost, fn_cost),
            threshold=starting_threshold(sweep),
            fp_cost=fp_cost,
            fn_cost=fn_cost,
        )
        self.observe(self._cover_prices, ["fp_cost", "fn_cost"])

    @traitlets.validate("fp_cost", "fn_cost")
    def _check_price(self, proposal: Any) -> float:
        prices = {"fp_cost": self.fp_cost, "fn_cost": self.fn_cost, proposal.trait.name: proposal.value}
        self.sweep.at(0).cost(**prices)
        return proposal.value

    def _cover_prices(self, _change: object) -> None:
        if (self.fp_cost, self.fn_cost) not in self._prices:
            with in_language(self._language), self.hold_sync():
                self._spec = self._describe(self._table(self.fp_cost, self.fn_cost))
                self._cover_threshold()

    def _rows(self, thresholds: Floats) -> dict[str, Any]:
        counts = counts_at(self.sweep, thresholds)
        by_price = [amounts(counts.cost(*price)) for price in self._prices]
        return count_columns(self.sweep, thresholds) | {"costs": list(zip(*by_price, strict=True))}

    def _table(self, fp_cost: float, fn_cost: float) -> dict[str, Any]:
        sweep = self.sweep
        self._prices = sorted({*_PRICES, (float(fp_cost), float(fn_cost))}, key=_weight_of_a_miss)
        cheapest = [shortened(sweep, sweep.cheapest_threshold(fp_cost=fp, fn_cost=fn)) for fp, fn in self._prices]
        self.stops = Stops.covering(sweep, None, [starting_threshold(sweep), *cheapest])
        return self.stops.axis() | {
            "rows": self._rows(self.stops.every),
            "classes": self._classes,
            "prices": [self._pricing(*price, best) for price, best in zip(self._prices, cheapest, strict=True)],
            "words": shared_words()
            | {
                "ratio": tr("Cost of FP : FN", "代价 FP : FN"),
                "lowest": tr("Lowest possible", "最低总代价"),
                "cheapest": tr("Go to the cheapest", "跳到代价最低处"),
                "curve": tr("Total cost at each threshold", "各阈值下的总代价"),
                "fromFp": tr("from false positives", "来自假正例"),
                "fromFn": tr("from false negatives", "来自假反例"),
            },
        }

    def _pricing(self, fp_cost: float, fn_cost: float, cheapest: float) -> dict[str, Any]:
        # The axis stops well above the valley, or the costly end would flatten it.
        ends = counts_at(self.sweep, [-np.inf, np.inf]).cost(fp_cost, fn_cost)
        top = min(ends.max(), 2 * ends.min()) or ends.max() or 1
        return {
            "fp": fp_cost,
            "fn": fn_cost,
            "cheapest": json_threshold(cheapest),
            "fromFp": amounts(counts_at(self.sweep, self.stops.every).cost(fp_cost, 0)),
            "ticks": round_values(0, top, 3, leading=(5, 2, 1)).tolist(),
        }


def explore_costs(
    sweep: Sweep, fp_cost: float = 1, fn_cost: float = 5, classes: Sequence[str] | None = None
) -> CostExplorer:
    """Drag the threshold and the prices of the two errors, and find the threshold that costs least.

    fp_cost, fn_cost: the price of one false positive and of one false negative. Read or set them, and `.threshold`.
    classes: the names of the negative and the positive class.

    >>> explorer = cl.explore_costs(cl.Sweep([0, 0, 1, 1], [0.1, 0.6, 0.4, 0.9]), fp_cost=1, fn_cost=5)
    >>> explorer.fn_cost = 10
    """
    require_sweep(sweep)
    return CostExplorer(sweep, fp_cost, fn_cost, class_names(classes))
