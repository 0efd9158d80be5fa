"""How a report writes numbers."""

import math
from collections.abc import Callable

from ...language import tr
from ...metrics.intervals import Interval


def percent(share: float) -> str:
    """Never rounded to 0% or 100% unless it is that, and with two digits however small it is."""
    nearest_end = min(share, 1 - share)
    digits = 2 if share < 0.5 else 1
    decimals = max(1, digits - 1 - math.floor(math.log10(100 * nearest_end))) if nearest_end > 1e-9 else 0
    return f"{100 * share:.{decimals}f}%"


def decimal(value: float, digits: int = 2) -> str:
    """Three decimals, or more where a small value would keep fewer than `digits` digits."""
    decimals = max(3, digits - 1 - math.floor(math.log10(abs(value)))) if abs(value) > 1e-9 else 3
    return f"{value:.{decimals}f}"


def exact(value: float) -> str:
    return repr(float(value)).removesuffix(".0")


def amount(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def span(interval: Interval | None, show: Callable[[float], str]) -> str:
    if interval is None:
        return tr("too few rows for an interval", "样本太少，无法估计区间")
    return show(interval.low) + tr(" to ", " 至 ") + show(interval.high)


def bracketed(text: str) -> str:
    return tr(f" ({text})", f"（{text}）")


def quoted(name: object) -> str:
    return tr(f'"{name}"', f"“{name}”")


def sentences(*parts: str) -> str:
    return tr(" ", "").join(filter(None, parts))
