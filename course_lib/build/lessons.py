"""A lesson's source to its notebook: the slide wording moves out of the prose into cell metadata."""

import base64
import json
import mimetypes
import re
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import unquote

from ..content import ROOT, numbered
from ..errors import InputError
from ..language import current_language, tr
from ..sources.myst import FIELD, in_one_language, read_source, require_twins

if TYPE_CHECKING:
    from nbformat import NotebookNode

_SCREEN = re.compile(r"<!--\s*(slide|fragment)(?:\s(.*?))?-->", re.DOTALL)
_CODE = re.compile(r"```.*?```|`[^`\n]+`", re.DOTALL)
_PICTURE = re.compile(
    rf"{_CODE.pattern}|(?P<start>!\[[^\]]*\]\()<?(?P<file>[^)>\"]+?)>?(?P<end>(?: +\".*?\")?\))", re.DOTALL
)


@dataclass(frozen=True)
class Lesson:
    """A lesson that has been run. `notebook` is its JSON, and `source` is None unless it is a teacher's own."""

    name: str
    language: str
    notebook: dict[str, Any]
    source: Path | None = None


def built_lesson(number_or_file: str | Path, language: str | None = None) -> Lesson:
    """One of the course's lessons as it was built, or a teacher's source, which is run now.

    Without a language, a source in one language gives its own, and any other lesson is in the current one.
    """
    if str(number_or_file).isdecimal():
        language = language or current_language()
        built = numbered(ROOT / "notebooks" / language, str(number_or_file))
        return Lesson(built.stem, language, json.loads(built.read_bytes()))

    from .execution import execute

    path = Path(number_or_file).expanduser().absolute()
    if not path.is_file() or path.suffix.lower() != ".md":
        raise InputError(
            tr(
                f"{path} is not a lesson. Give a number such as 03, or a Markdown file (.md) that exists.",
                f"{path} 不是一课的源文件。请给出课的编号（如 03），或者一个已有的 Markdown 文件（.md）。",
            )
        )
    source = read_source(path)
    if not source.cells:
        raise InputError(tr(f"{path.name} is empty.", f"{path.name} 是空的。"))
    language = language or (current_language() if source.bilingual else source.language)
    notebook = lesson_notebook(path, language)
    execute(notebook, path.name, own_folder=path.parent)
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = _with_pictures(cell.source, path)
            for screen in cell.metadata.get("course", {}).get("screens", []):
                screen["text"] = _with_pictures(screen["text"], path)
    return Lesson(path.stem, language, notebook, path)


def lesson_notebook(path: Path, language: str) -> "NotebookNode":
    source = read_source(path)
    require_twins(source, path.name)
    notebook = in_one_language(source, language)
    for cell in notebook.cells:
        if cell.cell_type != "markdown":
            continue
        if "{=" in FIELD.sub("", cell.source):
            raise _mistyped(path, cell.source, "{= … =}")
        if screens := [{"type": kind, "text": text.strip()} for kind, text in _SCREEN.findall(cell.source)]:
            cell.metadata.course = {"screens": screens}
        cell.source = _SCREEN.sub("", cell.source).strip()
        if "<!--" in _CODE.sub("", cell.source) or any(not each["text"] or "<!--" in each["text"] for each in screens):
            raise _mistyped(path, cell.source, "<!-- slide … -->, <!-- fragment … -->")
    return notebook


def _mistyped(path: Path, prose: str, forms: str) -> InputError:
    return InputError(
        tr(
            f"{path.name}: something is mistyped or unclosed in the prose starting {prose[:50]!r}. Write {forms}.",
            f"{path.name}：以 {prose[:50]!r} 开头的文字里，有标记写错了或没有闭合。正确的写法是 {forms}。",
        )
    )


def _with_pictures(text: str, source: Path) -> str:
    """Put the picture files that it names into the text, so that the lesson is whole wherever it goes."""

    def embedded(found: re.Match[str]) -> str:
        if not found["file"] or re.match(r"https?:|data:", found["file"]):
            return found[0]
        picture = source.parent / unquote(found["file"])
        if not picture.is_file():
            raise InputError(
                tr(f"{source.name}: the picture {picture} is missing.", f"{source.name}：找不到图片 {picture}。")
            )
        data = base64.b64encode(picture.read_bytes()).decode()
        return f"{found['start']}data:{mimetypes.guess_type(picture)[0]};base64,{data}{found['end']}"

    return _PICTURE.sub(embedded, text)
