"""A one-page report on your own model."""

from .evaluation import Report, report

__all__ = ["Report", "report"]
