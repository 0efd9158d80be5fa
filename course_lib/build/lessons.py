"""A lesson's source to its notebook: the slide wording moves out of the prose into cell metadata."""

import re
from pathlib import Path

from nbformat import NotebookNode

from ..errors import InputError
from ..sources.myst import FIELD, in_one_language, read_source, require_twins

_SCREEN = re.compile(r"<!--\s*(slide|fragment)\s(.*?)-->", re.DOTALL)


def lesson_notebook(path: Path, language: str) -> NotebookNode:
    source = read_source(path)
    require_twins(source, path.name)
    notebook = in_one_language(source, language)
    for cell in notebook.cells:
        if cell.cell_type != "markdown":
            continue
        if "{=" in FIELD.sub("", cell.source):
            raise InputError(f"{path.name}: a mistyped or unclosed {{= field =}} in {cell.source[:50]!r}.")
        if screens := [{"type": kind, "text": text.strip()} for kind, text in _SCREEN.findall(cell.source)]:
            cell.metadata.course = {"screens": screens}
        cell.source = _SCREEN.sub("", cell.source).strip()
        if "<!--" in cell.source:
            raise InputError(f"{path.name}: a mistyped or unclosed slide comment in {cell.source[:50]!r}.")
    return notebook
