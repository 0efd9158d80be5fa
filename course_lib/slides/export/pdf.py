"""Pages as a PDF. They go to `pages.typ` as data, so that no text is ever read as Typst."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import quote

import typst

from ... import palette
from ...language import current_language
from . import blocks
from .blocks import Block, Box, Deck, Formula, Listing, Paragraph, Run, Table
from .formulas import as_picture, as_typst, in_words
from .typesetting import fonts

_TEMPLATE = Path(__file__).with_name("pages.typ")


def pdf(deck: Deck, system_fonts: bool = False) -> bytes:
    """The computer's own fonts are slow to find, but a teacher's text may need a character that ours lack."""
    with TemporaryDirectory() as folder:
        content: Any = compiler(deck, Path(folder), system_fonts).compile(format="pdf")
    return bytes(content)


def compiler(deck: Deck, folder: Path, system_fonts: bool = False) -> typst.Compiler:
    pictures: dict[bytes, str] = {}
    pages = [
        {
            "title": _box(page.title, pictures),
            "boxes": [_box(box, pictures) for box in page.boxes],
            "cover": page.is_cover,
            "links": [_run(link) | {"link": quote(link.link)} for link in page.links],
        }
        for page in deck.pages
    ]
    look = {name: value for name, value in vars(blocks).items() if name.isupper()}
    look |= {"INK": palette.INK, "MUTED": palette.MUTED}
    data = {"title": deck.title, "language": current_language(), "look": look, "pages": pages}
    (folder / "deck.json").write_text(json.dumps(data), "utf-8")
    (folder / _TEMPLATE.name).write_bytes(_TEMPLATE.read_bytes())
    for content, name in pictures.items():
        (folder / name).write_bytes(content)
    return typst.Compiler(folder / _TEMPLATE.name, root=folder, font_paths=fonts(system_fonts))


def _box(box: Box, pictures: dict[bytes, str]) -> dict[str, Any]:
    return vars(box) | {"blocks": [_block(block, pictures) for block in box.blocks]}


def _block(block: Block, pictures: dict[bytes, str]) -> dict[str, Any]:
    if isinstance(block, Paragraph):
        return vars(block) | {"kind": "paragraph", "runs": _runs(block.runs), "words": in_words(block.runs)}
    if isinstance(block, Listing):
        return vars(block) | {"kind": "listing", "lines": list(map(_runs, block.lines))}
    if isinstance(block, Table):
        return vars(block) | {"kind": "table", "rows": [list(map(_runs, row)) for row in block.rows]}
    if isinstance(block, Formula):
        return {"kind": "formula", "math": as_typst(block.latex), "words": as_picture(block.latex).description}
    name = pictures.setdefault(block.content, f"picture{len(pictures)}")
    return {"kind": "picture", "file": name, "words": block.description}


def _runs(runs: list[Run]) -> list[dict[str, Any]]:
    return list(map(_run, runs))


def _run(run: Run) -> dict[str, Any]:
    formula = {"math": as_typst(run.text), "text": in_words([run])} if "math" in run.style else {}
    return vars(run) | {"style": list(run.style)} | formula
