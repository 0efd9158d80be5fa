"""Counts and the measures computed from them. Needs NumPy alone."""

from .confusion import Confusion
from .sweep import Sweep

__all__ = ["Confusion", "Sweep"]
