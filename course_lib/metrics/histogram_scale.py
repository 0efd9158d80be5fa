"""The heights of a two-sided histogram, in figures and in explorers."""

import math

from ..language import tr

_SMALLEST_READABLE = 1 / 6


def enlargements(positive_peak: float, negative_peak: float) -> tuple[int, int]:
    """How many times to enlarge the bars of the positives and of the negatives, given each class's tallest bar.

    Both are 1 wherever one scale can be read. Otherwise the smaller class gets a round factor that still fits.
    """
    small, large = sorted((positive_peak, negative_peak))
    if small == 0 or small / large >= _SMALLEST_READABLE:
        return 1, 1
    power = 10 ** math.floor(math.log10(large / small))
    factor = max(step * power for step in (1, 2, 5) if step * power <= large / small)
    return (factor, 1) if positive_peak < negative_peak else (1, factor)


def enlargement_note(factor: int) -> str:
    """The words that must stand on an enlarged half."""
    return tr(f"bars enlarged ×{factor:,}", f"条形放大到 {factor:,} 倍") if factor > 1 else ""
