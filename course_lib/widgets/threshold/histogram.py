"""The bars of the two-sided histogram."""

from typing import Any

import numpy as np

from ...metrics import Sweep
from ...metrics.histogram_scale import enlargement_note, enlargements
from ..shared.slider_stops import FEW_SCORES, Stops
from ..sweep_explorer import counts_at

_BARS = 60


def _short_count(count: int) -> str:
    """Short enough to stand beside the axis."""
    if count >= 1_000_000:
        return f"{count / 1e6:.1f}M"
    return f"{count / 1000:.0f}k" if count >= 10_000 else str(count or "")


def histogram(sweep: Sweep, stops: Stops) -> dict[str, Any]:
    """Each of `sides` is a class, negatives first. `top` is the count that would reach the edge of its half."""
    low, high = stops.view
    above_axis = np.nextafter(sweep.rounded(high), np.inf)
    per_score = len(sweep.thresholds) <= FEW_SCORES
    if per_score:
        scores = sweep.thresholds[::-1]
        shown = scores[(sweep.rounded(low) <= scores) & (scores < above_axis)]
        starts = [float(str(score)) for score in shown.astype(sweep.scores.dtype)]  # a float32 0.7 stands at 0.7
    else:
        starts = stops.grid[: -1 : max(len(stops.grid) // _BARS, 1)].tolist()
    below = sweep.counts_at(np.append(sweep.rounded(starts), above_axis))
    negatives, positives = np.diff(below.tn), np.diff(below.fn)
    peaks = int(negatives.max(initial=0)), int(positives.max(initial=0))
    factors = enlargements(positive_peak=peaks[1], negative_peak=peaks[0])[::-1]
    under_axis = counts_at(sweep, low)
    off_axis = [int(under_axis.tn), int(under_axis.fn)]
    sides = [
        {
            "counts": counts.tolist(),
            "before": before,
            "peak": peak,
            "peakLabel": _short_count(peak),
            "top": max(*peaks, 1) / factor,
            "note": enlargement_note(factor),
        }
        for counts, before, peak, factor in zip((negatives, positives), off_axis, peaks, factors, strict=True)
    ]
    return {
        "perScore": per_score,
        "edges": [*starts, high],
        "sides": sides,
        "offAxis": [sum(off_axis), int(below.tp[-1] + below.fp[-1])],
    }
