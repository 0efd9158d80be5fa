"""A lesson's slides as a PowerPoint or PDF file. They are laid out once, and each format draws those pages."""

import sys
from importlib.util import find_spec
from pathlib import Path

from ...build.lessons import Lesson
from ...errors import InputError
from ...language import in_language, tr
from .. import layout
from . import saving

_PACKAGES = {"pptx": "python-pptx", "typst": "typst", "lxml": "lxml"}


def check_export(path: Path) -> None:
    """Refuse at once what cannot be written, before a teacher's lesson is run."""
    if path.suffix.lower() not in (".pptx", ".pdf"):
        raise InputError(
            tr(f"The file's name must end in .pptx or .pdf: {path}", f"文件名应以 .pptx 或 .pdf 结尾：{path}")
        )
    if missing := [package for module, package in _PACKAGES.items() if not find_spec(module)]:
        command = f'"{sys.executable}" -m pip install {" ".join(missing)}'
        raise InputError(tr(f"To export slides, first run: {command}", f"导出幻灯片之前，请先运行：{command}"))
    saving.require_replaceable(path)


def export_deck(lesson: Lesson, path: Path) -> list[Path]:
    """Write the slides, and beside them a page for each explorer. Returns the files, with the slides first."""
    check_export(path)
    from .pages import paginate

    suffix = path.suffix.lower()
    with in_language(lesson.language):
        deck = paginate(layout.lay_out(lesson.notebook), lesson.name, f"{path.stem}-{suffix[1:]}")
        if suffix == ".pdf":
            from .pdf import pdf

            content = pdf(deck, system_fonts=lesson.source is not None)
        else:
            from .powerpoint import powerpoint

            content = powerpoint(deck)
    files = {path: content} | {path.with_name(name): page.encode() for name, page in deck.web_pages.items()}
    saving.save(files)
    return list(files)
