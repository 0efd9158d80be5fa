"""Lay a lesson's slide wording and code out as slides, starting a new one wherever a step would overflow."""

import json
import re
from pathlib import Path
from typing import Any

from . import heights
from .heights import Room
from .quiz import quiz_screens

Cell = dict[str, Any]


def deck_file(lesson: Path) -> bytes:
    """The deck of a built lesson, in the current language, for a folder two levels down like the lesson's own."""
    text = json.dumps(make_deck(json.loads(lesson.read_bytes())), indent=1, ensure_ascii=False)
    return re.sub(r"\]\((\d\d_\w+\.ipynb)", rf"](../../notebooks/{lesson.parent.name}/\1", text).encode() + b"\n"


def make_deck(lesson: dict[str, Any]) -> dict[str, Any]:
    deck = _Deck()
    for cell in lesson["cells"]:
        source, tags = "".join(cell["source"]), cell["metadata"].get("tags", ())
        if cell["cell_type"] == "markdown":
            deck.add_prose(source, cell["metadata"].get("course", {}).get("screens", []))
        elif "quiz" in tags:
            deck.add_prose("", quiz_screens(source))
        else:
            deck.add_code(source, cell.get("outputs", []), tags)
    return {
        "cells": [cell | {"id": f"cell-{number}"} for number, cell in enumerate(deck.cells)],
        "metadata": {"kernelspec": lesson["metadata"]["kernelspec"]},
        "nbformat": 4,
        "nbformat_minor": 5,
    }


def _markdown(text: str, slide_type: str) -> Cell:
    return {"cell_type": "markdown", "metadata": {"slideshow": {"slide_type": slide_type}}, "source": text}


def _code(source: str, slide_type: str, hidden: bool = False) -> Cell:
    cell = _markdown(source, slide_type)
    cell.update(cell_type="code", execution_count=None, outputs=[])
    if hidden:
        cell["metadata"]["jupyter"] = {"source_hidden": True}
    return cell


def _heading(text: str) -> str:
    """The text's opening heading, at a slide heading's size."""
    found = re.match(r"#+ +(.+)", text)
    return f"## {found[1]}" if found else ""


class _Deck:
    def __init__(self) -> None:
        self.cells: list[Cell] = []
        self._heading = ""
        self._used = Room()

    def add_prose(self, notes: str, screens: list[dict[str, str]]) -> None:
        if not screens and not self.cells:
            screens = [{"type": "slide", "text": notes.partition("\n")[0]}]
        self._heading = _heading(notes) or self._heading
        for screen in screens[:1]:
            self._add_screen(screen)
        if notes:
            self.cells.append(_markdown(notes, "notes"))
        for screen in screens[1:]:
            self._add_screen(screen)

    def add_code(self, source: str, outputs: list[dict[str, Any]], tags: list[str]) -> None:
        if "skip" in tags:
            self.cells.append(_code(source, "skip"))
            return
        listing, result = heights.for_code(source), heights.for_outputs(outputs)
        hidden = "figure" in tags
        if not hidden and (heights.for_markdown(self._heading) + listing + result).least > heights.HEIGHT and outputs:
            # Too tall for one slide: the code is listed first, and then the live cell shows its output.
            self.cells.append(_markdown(f"```python\n{source}\n```", self._place(listing, "slide" in tags)))
            hidden = True
        needed = result if hidden else listing + result
        slide_type = self._place(needed, "slide" in tags, repeat_heading=not heights.has_explorer(outputs))
        self.cells.append(_code(source, slide_type, hidden))

    def _add_screen(self, screen: dict[str, str]) -> None:
        text, needed = screen["text"], heights.for_markdown(screen["text"])
        if screen["type"] == "slide" or not self.cells:
            self._heading, self._used = _heading(text) or self._heading, needed
            self.cells.append(_markdown(text, "slide"))
        else:
            self.cells.append(_markdown(text, self._place(needed, False)))

    def _place(self, needed: Room, on_new_slide: bool, repeat_heading: bool = True) -> str:
        """Make room for a step, and give its slide type. An explorer has a title, and needs the space."""
        only_heading = self._used == heights.for_markdown(self._heading)
        if only_heading or (not on_new_slide and self._used.least + needed.wanted <= heights.HEIGHT):
            self._used += needed
            return "fragment"
        if not (repeat_heading and self._heading):
            self._used = needed
            return "slide"
        self._used = heights.for_markdown(self._heading) + needed
        self.cells.append(_markdown(self._heading, "slide"))
        return ""  # appears together with the cell before it
