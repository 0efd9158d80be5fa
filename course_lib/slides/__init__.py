"""A built lesson to a deck: a notebook with standard slideshow metadata."""

from .deck import deck_file, make_deck

__all__ = ["deck_file", "make_deck"]
