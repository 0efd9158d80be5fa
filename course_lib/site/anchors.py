"""The ids of a page's headings."""

import re
import unicodedata
from itertools import count

from .pages import slug


class Anchors:
    def __init__(self) -> None:
        self._taken = {"downloads", "site-menu", "main-text"}  # the template's
        self._short_forms: set[str] = set()
        self._numbers = count(1)

    def add(self, heading: str) -> list[str]:
        """The heading's slug, then its short form if that differs. Published links use both."""
        name = slug(heading) or "section"
        numbered = (f"{name}-{number}" if number else name for number in count())
        unused = next(each for each in numbered if each not in self._taken)
        self._taken.add(unused)
        short = self._short_form(heading)
        if short in self._taken:
            return [unused]
        self._taken.add(short)
        return [unused, short]

    def _short_form(self, heading: str) -> str:
        """As docutils names a section: its ASCII words, or a number where those are missing or already used."""
        letters = unicodedata.normalize("NFKD", heading.lower()).encode("ascii", "ignore").decode()
        short = re.sub(r"[^a-z0-9]+", "-", letters).lstrip("-0123456789").rstrip("-")
        if not short or short in self._short_forms:
            short = f"id{next(self._numbers)}"
        self._short_forms.add(short)
        return short
