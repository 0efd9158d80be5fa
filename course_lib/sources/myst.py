"""Read a two-language source, and take one language's notebook from it."""

import copy
import hashlib
import re
from collections import Counter
from pathlib import Path

import jupytext
import nbformat
from nbformat import NotebookNode

from ..errors import InputError
from ..language import LANGUAGES

FIELD = re.compile(r"\{= (.+?) =\}")
_KERNEL = {"name": "python3", "display_name": "Python 3 (ipykernel)", "language": "python"}


def read_source(path: Path) -> NotebookNode:
    """A jupytext MyST file as a notebook that holds both languages."""
    try:
        return jupytext.reads(path.read_text(encoding="utf-8-sig"), fmt="md:myst")
    except jupytext.myst.MystMetadataParsingError as error:
        raise InputError(f"{path.name}: {error}") from None


def cell_language(cell: NotebookNode) -> str | None:
    """The language a cell is tagged with; None for a shared cell."""
    return next((tag for tag in cell.metadata.get("tags", []) if tag in LANGUAGES), None)


def require_twins(notebook: NotebookNode, name: str) -> None:
    """Refuse a source in which an English cell is not followed by its Chinese twin."""
    cells = iter(notebook.cells)
    for cell in cells:
        language = cell_language(cell)
        if language is None and cell.cell_type == "code":
            continue
        twin = next(cells, None)
        if language != "en" or twin is None or (cell_language(twin), twin.cell_type) != ("zh", cell.cell_type):
            raise InputError(
                f'{name}: the cell starting {cell.source[:50]!r} needs to be an "en" cell, then its "zh" twin.'
            )


def in_one_language(notebook: NotebookNode, language: str) -> NotebookNode:
    """The cells of one language and the shared ones, with ids that depend on their text alone."""
    cells = [copy.deepcopy(cell) for cell in notebook.cells if cell_language(cell) in (language, None)]
    seen: Counter[str] = Counter()
    for cell in cells:
        if tags := [tag for tag in cell.metadata.pop("tags", []) if tag not in LANGUAGES]:
            cell.metadata.tags = tags
        seen[cell.source] += 1
        cell.id = hashlib.sha256(f"{seen[cell.source]}{cell.source}".encode()).hexdigest()[:12]
    metadata = {
        "kernelspec": _KERNEL,
        "language_info": {"name": "python", "pygments_lexer": "ipython3"},
        "course": {"language": language},
    }
    return nbformat.v4.new_notebook(cells=cells, metadata=nbformat.from_dict(metadata))
