"""Slides as a notebook with standard slideshow metadata, which is what a lecture presents."""

import json
import re
from typing import Any

from ..build.lessons import Lesson
from .layout import Cell, Part, lay_out


def deck_file(lesson: Lesson) -> bytes:
    """The deck of one of the course's lessons is for a folder two levels down, like the lesson's own."""
    text = json.dumps(make_deck(lesson.notebook), indent=1, ensure_ascii=False)
    if lesson.source is None:
        text = re.sub(r"\]\((\d\d_\w+\.ipynb)", rf"](../../notebooks/{lesson.language}/\1", text)
    return text.encode() + b"\n"


def make_deck(lesson: dict[str, Any]) -> dict[str, Any]:
    cells = []
    for slide in lay_out(lesson):
        for number, step in enumerate(slide.steps):
            slide_type = "fragment" if number else "slide"
            for part in step:
                cells.append(_cell(part, "skip" if part.kind == "unseen" else slide_type))
                if part.kind != "unseen":
                    slide_type = ""  # appears together with the cell before it
        if slide.notes:
            cells.append(_cell(Part("text", slide.notes), "notes"))
    return {
        "cells": [cell | {"id": f"cell-{number}"} for number, cell in enumerate(cells)],
        "metadata": {"kernelspec": lesson["metadata"]["kernelspec"]},
        "nbformat": 4,
        "nbformat_minor": 5,
    }


def _cell(part: Part, slide_type: str) -> Cell:
    metadata: dict[str, Any] = {"slideshow": {"slide_type": slide_type}}
    if part.kind == "text":
        return {"cell_type": "markdown", "metadata": metadata, "source": part.source}
    if part.kind == "output":
        metadata["jupyter"] = {"source_hidden": True}
    outputs = part.outputs  # these show at once, while the code is still running
    return {
        "cell_type": "code",
        "metadata": metadata,
        "source": part.source,
        "execution_count": None,
        "outputs": outputs,
    }
