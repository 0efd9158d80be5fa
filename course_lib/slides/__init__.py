"""A built lesson as slides: plain data, and a notebook to lecture from."""

from .deck import deck_file, make_deck
from .layout import Part, Slide, lay_out

__all__ = ["Part", "Slide", "deck_file", "lay_out", "make_deck"]
