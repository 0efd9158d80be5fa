"""The site's practice pages. They stand beside the lessons' pages, to whose sections they link.

Drawing their thousands of questions takes longer than all the rest of the site. So `course build` saves the draw, as it
saves a lesson's outputs, and the site draws afresh only while that is out of date.
"""

import gzip
import json
from html import escape
from pathlib import Path
from typing import Any

from .. import content
from ..build.staleness import BuildRecord, digest_of, library_digest
from ..files.writing import write_bytes
from ..language import current_language, in_language, tr
from ..widgets import embed
from .layout import template
from .printed_quiz import printed_quiz


class SavedDraw:
    def __init__(self, language: str, root: Path = content.ROOT) -> None:
        self.path = root / "questions" / "drawn" / f"{language}.json.gz"
        self._language, self._root = language, root
        made_from = [*sorted((root / "questions").glob("*.*")), Path(__file__).with_name("practice_drawing.py")]
        self._inputs = digest_of(made_from, library_digest())

    def is_stale(self) -> bool:
        return not BuildRecord(self._root).is_current(self.path, self._inputs)

    def build(self) -> Path:
        text = json.dumps(self._draw(), ensure_ascii=False).encode()
        write_bytes(self.path, gzip.compress(text, mtime=0))
        BuildRecord(self._root).note(self.path, self._inputs)
        return self.path

    def specs(self) -> dict[str, dict[str, Any]]:
        return self._draw() if self.is_stale() else json.loads(gzip.decompress(self.path.read_bytes()))

    def _draw(self) -> dict[str, dict[str, Any]]:
        from .practice_drawing import drawn_specs  # the bank and the widgets are slow to load

        with in_language(self._language):
            return drawn_specs()


def practice_pages() -> dict[str, tuple[str, str]]:
    """Each page's title and HTML by its name, in the current language. "practice" lists the others."""
    specs = SavedDraw(current_language()).specs()
    standing = specs.pop("practice")
    titles = {name: spec["title"] for name, spec in specs.items()}
    overview = template("practice.html").render(titles=titles) + embed.html_fragment(standing)
    pages = {"practice": (tr("Practice", "巩固练习"), overview)}
    for name, spec in specs.items():
        pages[name] = titles[name], f"<h1>{escape(titles[name])}</h1>{embed.html_fragment(spec)}{printed_quiz(spec)}"
    return pages
