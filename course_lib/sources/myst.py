"""Read a MyST source into cells, and take one language's notebook from it.

jupytext reads the same files, but its import alone would keep a learner's check waiting for a second.
"""

import copy
import hashlib
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..errors import InputError
from ..language import LANGUAGES, tr

if TYPE_CHECKING:
    from nbformat import NotebookNode

FIELD = re.compile(r"\{= (.+?) =\}")
_FRONT_MATTER = re.compile(r"\A---+ *\n.*?^---+ *$", re.DOTALL | re.MULTILINE)
_BREAK = re.compile(r" {0,3}\+{3,}(?P<metadata>.*)")
_FENCE = re.compile(r" {0,3}(?P<fence>`{3,}(?!.*`)|~{3,}) *(?P<info>.*)")
_OPTIONS = re.compile(r"---+\n(?P<block>(?s:.*?))^---+$\n?|(?P<lines>(?: *:.*\n?)*)", re.MULTILINE)
_KERNEL = {"name": "python3", "display_name": "Python 3 (ipykernel)", "language": "python"}


@dataclass
class Cell:
    cell_type: str  # "markdown" or "code"
    source: str
    metadata: dict[str, Any] = field(default_factory=dict)

    @property
    def tags(self) -> list[str]:
        return self.metadata.get("tags", [])

    @property
    def language(self) -> str | None:
        """The language that the cell is tagged with. None for a shared cell."""
        return next((tag for tag in self.tags if tag in LANGUAGES), None)


@dataclass
class Source:
    cells: list[Cell]

    @property
    def bilingual(self) -> bool:
        return {cell.language for cell in self.cells} >= set(LANGUAGES)

    @property
    def language(self) -> str:
        """The language to use when none is asked for: Chinese if that is all the source is written in."""
        prose = " ".join(FIELD.sub("", cell.source) for cell in self.cells if cell.cell_type == "markdown")
        mostly_chinese = len(re.findall("[\u4e00-\u9fff]", prose)) > len(re.findall("[A-Za-z]+", prose))
        return "zh" if mostly_chinese and not self.bilingual else "en"

    def cells_in(self, language: str) -> list[Cell]:
        """The cells of one language and the shared ones. A source in one language gives all of its cells."""
        if not self.bilingual:
            return list(self.cells)
        return [cell for cell in self.cells if cell.language in (language, None)]


def read_text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise InputError(
            tr(
                f"{path.name} is not UTF-8 text. Save it again as UTF-8.",
                f"{path.name} 不是 UTF-8 编码的文本，请以 UTF-8 编码重新保存。",
            )
        ) from None


def read_source(path: Path) -> Source:
    return parse(read_text(path), path.name)


def parse(text: str, name: str) -> Source:
    """Prose cells start at a `+++` line or after a code cell. `name` is for error messages."""
    cells = []
    prose = Cell("markdown", "")
    lines = iter(_FRONT_MATTER.sub("", text).split("\n"))
    for line in lines:
        if cell_break := _BREAK.match(line):
            cells.append(prose)
            prose = Cell("markdown", "", _metadata(cell_break["metadata"].strip() or "{}", name))
        elif not (opening := _FENCE.match(line)):
            prose.source += line + "\n"
        elif opening["info"].startswith("{code-cell}"):
            *code, _closing = _fenced_lines(lines, opening["fence"], name)
            cells += [prose, _code_cell("\n".join(code), name)]
            prose = Cell("markdown", "")
        else:  # an example in the prose, whose lines may look like cell breaks
            prose.source += "\n".join([line, *_fenced_lines(lines, opening["fence"], name)]) + "\n"
    cells.append(prose)
    for cell in cells:
        cell.source = cell.source.rstrip().lstrip("\n")
    return Source([cell for cell in cells if cell.source or cell.cell_type == "code"])


def _fenced_lines(lines: Iterator[str], fence: str, name: str) -> list[str]:
    """Up to and including the closing fence."""
    taken = []
    for line in lines:
        taken.append(line)
        if re.fullmatch(rf" {{0,3}}{fence}+\s*", line):
            return taken
    start = "\n".join(taken)[:50]
    raise InputError(
        tr(
            f"{name}: the block starting {start!r} has no closing {fence}.",
            f"{name}：以 {start!r} 开头的代码块缺少结尾的 {fence}。",
        )
    )


def _code_cell(text: str, name: str) -> Cell:
    options = _OPTIONS.match(text)
    assert options  # it matches an empty start too
    as_yaml = options["block"] or re.sub(r"(?m)^ *:", "", options["lines"] or "")
    metadata = _metadata(as_yaml, name) if as_yaml else {}
    return Cell("code", text[options.end() :], metadata)


def _metadata(text: str, name: str) -> dict[str, Any]:
    return copy.deepcopy(_loaded(text, name))


@lru_cache(maxsize=64)  # a source repeats a few lines of tags, and YAML is slow
def _loaded(text: str, name: str) -> dict[str, Any]:
    import yaml

    try:
        metadata = yaml.safe_load(text)  # a cell break's JSON is YAML too
    except yaml.YAMLError:
        metadata = None
    tags = metadata.get("tags", []) if isinstance(metadata, dict) else None
    if not isinstance(tags, list) or not all(isinstance(tag, str) for tag in tags):
        forms = ('+++ {"tags": ["en"]}', ":tags: [definition]")
        raise InputError(
            tr(
                f"{name}: {text.strip()!r} could not be read. Write `{forms[0]}` for prose and `{forms[1]}` for code.",
                f"{name}：无法识别 {text.strip()!r}。文字单元格写作 `{forms[0]}`，代码单元格写作 `{forms[1]}`。",
            )
        )
    return dict(metadata)


def require_twins(source: Source, name: str) -> None:
    """Refuse a two-language source in which an English cell is not followed by its Chinese twin."""
    cells = iter(source.cells if source.bilingual else ())
    for cell in cells:
        if cell.language is None and cell.cell_type == "code":
            continue
        twin = next(cells, None)
        if cell.language != "en" or twin is None or (twin.language, twin.cell_type) != ("zh", cell.cell_type):
            raise InputError(
                tr(
                    f'{name}: the cell starting {cell.source[:50]!r} needs to be an "en" cell, then its "zh" twin.',
                    f'{name}：以 {cell.source[:50]!r} 开头的单元格应当成对出现：先是 "en"，紧接着是对应的 "zh"。',
                )
            )


def in_one_language(source: Source, language: str) -> "NotebookNode":
    """A notebook of one language's cells, with ids that depend on their text alone."""
    import nbformat

    cells = []
    seen: Counter[str] = Counter()
    for cell in source.cells_in(language):
        metadata = copy.deepcopy(cell.metadata)
        if tags := [tag for tag in metadata.pop("tags", []) if tag not in LANGUAGES]:
            metadata["tags"] = tags
        seen[cell.source] += 1
        cell_id = hashlib.sha256(f"{seen[cell.source]}{cell.source}".encode()).hexdigest()[:12]
        cells.append(notebook_cell(cell.cell_type, cell.source, id=cell_id, metadata=metadata))
    metadata = {
        "kernelspec": _KERNEL,
        "language_info": {"name": "python", "pygments_lexer": "ipython3"},
        "course": {"language": language},
    }
    notebook = nbformat.v4.new_notebook(metadata=nbformat.from_dict(metadata))
    notebook.cells = cells
    return notebook


def notebook_cell(cell_type: str, source: str, **more: Any) -> "NotebookNode":
    """nbformat's own makers validate each cell, which would take most of the time of a class's hand-outs."""
    import nbformat

    unrun: dict[str, Any] = {"execution_count": None, "outputs": []} if cell_type == "code" else {}
    return nbformat.from_dict({"cell_type": cell_type, "metadata": {}, "source": source, **unrun, **more})
