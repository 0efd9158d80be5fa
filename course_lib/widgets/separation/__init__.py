"""Two bell curves of scores, with their ROC and PR curves."""

from .table import SEPARATIONS, THRESHOLDS, expected_counts

__all__ = ["SEPARATIONS", "THRESHOLDS", "expected_counts"]
