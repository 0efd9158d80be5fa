"""The course's bundled data."""

from .bank_calls import bank
from .digits import mnist, mnist5
from .scored import Scored
from .students import find_girls

__all__ = ["Scored", "bank", "find_girls", "mnist", "mnist5"]
