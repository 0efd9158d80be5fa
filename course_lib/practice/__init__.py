"""Worksheet questions, their checks and the diagnosis of wrong answers. Needs NumPy alone."""

from .feedback import handout, worksheet

__all__ = ["handout", "worksheet"]
