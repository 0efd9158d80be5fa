"""Lay a lesson's slide wording and code out as slides, starting a new one wherever a step would overflow."""

import re
from dataclasses import dataclass, field
from typing import Any, Literal

from . import heights
from .heights import Room
from .notes import blocks, share_out
from .quiz import quiz_screens

Cell = dict[str, Any]
Screen = dict[str, str]


@dataclass
class Part:
    """What one cell puts on a slide.

    kind: "text" is Markdown, "code" shows its source and outputs, "output" its outputs alone, and "unseen" only runs.
    outputs: as the built notebook saved them.
    """

    kind: Literal["text", "code", "output", "unseen"]
    source: str
    outputs: list[dict[str, Any]] = field(default_factory=list)


@dataclass
class Slide:
    """The parts of a step appear together, below those of the steps before. The notes are Markdown."""

    steps: list[list[Part]]
    notes: str = ""

    @property
    def parts(self) -> list[Part]:
        """All that shows after the last step."""
        return [part for step in self.steps for part in step if part.kind != "unseen"]


def lay_out(lesson: dict[str, Any]) -> list[Slide]:
    """The slides of a built lesson. A quiz is worded in the current language."""
    cells = lesson["cells"]
    has_wording = any(map(_screens, cells))
    layout = _Layout()
    for cell, following in zip(cells, [*cells[1:], None], strict=True):
        source, tags = "".join(cell["source"]), cell["metadata"].get("tags", ())
        if cell["cell_type"] == "markdown" and has_wording:
            layout.add_prose(source, _screens(cell))
        elif cell["cell_type"] == "markdown":
            layout.add_prose("", _prose_as_screens(source))
        elif "quiz" in tags:
            layout.add_quiz(quiz_screens(source))
        else:
            layout.add_code(source, cell.get("outputs", []), tags, _caption(following))
    return layout.slides


def _screens(cell: Cell) -> list[Screen]:
    return cell["metadata"].get("course", {}).get("screens", [])


def _prose_as_screens(prose: str) -> list[Screen]:
    """For a lesson with no slide wording at all: a heading starts a slide, and a paragraph is a step."""
    return [{"type": "slide" if _heading(block) else "fragment", "text": block} for block in blocks(prose)]


def _caption(following: Cell | None) -> Room:
    """The room for the step that says what an output shows, which has to share its slide."""
    first = _screens(following)[:1] if following else []
    return sum((heights.for_markdown(screen["text"]) for screen in first if screen["type"] == "fragment"), Room())


def _heading(text: str) -> str:
    """The text's opening heading, at a slide heading's size."""
    found = re.match(r"#+ +(.+)", text)
    return f"## {found[1]}" if found else ""


class _Layout:
    def __init__(self) -> None:
        self.slides: list[Slide] = []
        self._heading = ""
        self._lead_in = ""  # the prose that leads up to what comes next
        self._used = Room()
        self._waiting: list[Part] = []  # unseen code from before the first slide

    def add_prose(self, prose: str, screens: list[Screen]) -> None:
        if not screens and not self.slides:
            screens = [{"type": "slide", "text": prose.partition("\n")[0]}]
        starts = [screen["text"] for screen in screens if screen["type"] == "slide"]
        follows_output = bool(self.slides) and self.slides[-1].parts[-1].kind != "text"
        continues = not screens or screens[0]["type"] == "fragment"
        earlier, later = share_out(prose, len(starts), bool(self.slides) and (follows_output or continues))
        if self.slides:
            self.slides[-1].notes = f"{self.slides[-1].notes}\n\n{earlier}".strip()
        self._lead_in = earlier or self._lead_in
        for screen in screens:
            text = screen["text"]
            if screen["type"] == "slide":
                self._heading = _heading(text) or _heading(prose) or self._heading
                self._lead_in = later.pop(0)
                self._start(Part("text", text), heights.for_markdown(text))
            else:
                self._add_step(Part("text", text), heights.for_markdown(text))
        if not starts:
            self._heading = _heading(prose) or self._heading

    def add_quiz(self, screens: list[Screen]) -> None:
        """The answer stays under its question, and so does the working if there is room. The notes give it at once."""
        texts = [screen["text"] for screen in screens]
        for question, answer, working in zip(texts[::3], texts[1::3], texts[2::3], strict=True):
            bare = "\n\n".join(block for block in blocks(working)[1:] if not block.startswith("!["))
            self._lead_in = f"{answer}\n\n{bare}"
            self._start(Part("text", question), Room(heights.HEIGHT, heights.HEIGHT))
            self.slides[-1].steps.append([Part("text", answer)])
            if sum(map(heights.for_markdown, (question, answer, bare)), Room()).least <= heights.HEIGHT:
                self.slides[-1].steps.append([Part("text", bare)])
            else:
                self._start(Part("text", working), self._used)

    def add_code(self, source: str, outputs: list[dict[str, Any]], tags: list[str], caption: Room) -> None:
        if "skip" in tags:
            (self.slides[-1].steps[-1] if self.slides else self._waiting).append(Part("unseen", source))
            return
        if heights.has_explorer(outputs):
            self._add_explorer(Part("output", source, outputs))
            return
        listing, result = heights.for_code(source), heights.for_outputs(outputs)
        is_too_tall = (heights.for_markdown(self._heading) + listing + result + caption).least > heights.HEIGHT
        if "figure" in tags:
            self._add_step(Part("output", source, outputs), result, caption, "slide" in tags)
        elif is_too_tall and outputs:
            self._add_step(Part("text", f"```python\n{source}\n```"), listing, on_new_slide="slide" in tags)
            self._add_step(Part("output", source, outputs), result, caption)
        else:
            self._add_step(Part("code", source, outputs), listing + result, caption, "slide" in tags)

    def _add_explorer(self, explorer: Part) -> None:
        """It shares a slide with a heading and its task, which is the wording just before it."""
        before = self.slides[-1].parts if self.slides else []
        words = [part for part in before if part.kind == "text"]
        if words == before and words and self._used.least <= heights.ABOVE_EXPLORER:
            self.slides[-1].steps.append([explorer])
        else:
            last = blocks(before[-1].source)[-1] if before and before[-1].kind == "text" else ""
            task = last if last.startswith("**") else ""
            self._start_under_heading(*([Part("text", task)] if task else []), explorer)
        self._used = Room(heights.HEIGHT - heights.BELOW_EXPLORER, heights.HEIGHT - heights.BELOW_EXPLORER)

    def _add_step(self, part: Part, needed: Room, kept_free: Room = Room(), on_new_slide: bool = False) -> None:  # noqa: B008
        only_heading = self._used == heights.for_markdown(self._heading)
        fits = self._used.least + needed.wanted + kept_free.least <= heights.HEIGHT
        if self.slides and (only_heading or (fits and not on_new_slide)):
            self.slides[-1].steps.append([part])
        else:
            self._start_under_heading(part)
        self._used += needed

    def _start_under_heading(self, *parts: Part) -> None:
        first, *rest = [Part("text", self._heading), *parts] if self._heading else parts
        self._start(first, heights.for_markdown(self._heading))
        self.slides[-1].steps[0] += rest

    def _start(self, part: Part, used: Room) -> None:
        self.slides.append(Slide([[*self._waiting, part]], self._lead_in))
        self._waiting, self._used = [], used
