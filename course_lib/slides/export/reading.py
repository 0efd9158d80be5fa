"""A slide's Markdown, code and saved outputs as blocks."""

import base64
import html
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from io import BytesIO
from typing import Any

import lxml.html
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from PIL import Image, ImageOps
from pygments.lexers.python import PythonLexer
from pygments.token import Token

from ... import palette
from ...errors import InputError
from ...language import current_language, tr
from ...widgets import embed
from ..layout import Part
from .blocks import ACCENT, Block, Formula, Listing, Paragraph, Picture, Run, Table, WebPage
from .measuring import code_width

_MOST_OUTPUT_LINES = 40
_SUMMARY_LINES, _SUMMARY_WIDTH = 12, 42
_POINTS_PER_PIXEL = 0.75
_UNPRINTABLE = re.compile(r"\x1b\[[\d;]*[A-Za-z]|[\x00-\x08\x0b-\x1f\ufffe\uffff]")
_STYLES = {"b": "strong", "th": "strong", "summary": "strong", "i": "em", "kbd": "code"}
_STYLES |= {name: name for name in ("strong", "em", "code", "sub", "sup")}
_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_CONTAINERS = {"p", "div", "blockquote", "details", "summary", "ul", "ol", "li", *_HEADINGS}
_CODE_COLOURS = {Token.Keyword: ACCENT, Token.String: "#A23B00", Token.Number: "#00694D", Token.Comment: palette.MUTED}


def read_part(part: Part) -> list[Block | WebPage]:
    if part.kind == "text":
        return [*read_markdown(part.source)]
    found: list[Block | WebPage] = [_code(part.source)] if part.kind == "code" and part.source.strip() else []
    for output in part.outputs:
        found += _output(output)
    return found


def read_markdown(text: str) -> list[Block]:
    return _read_html(_markdown().render(_UNPRINTABLE.sub("", text)))


class _Markdown(MarkdownIt):
    """Addresses pass as typed: pictures come as long `data:` addresses, and links are sifted later."""

    def validateLink(self, url: str) -> bool:
        return True

    def normalizeLink(self, url: str) -> str:
        return url


@cache
def _markdown() -> MarkdownIt:
    def formula(latex: str, options: dict[str, Any]) -> str:
        return f"<{(tag := 'formula' if options['display_mode'] else 'latex')}>{html.escape(latex)}</{tag}>"

    markdown = _Markdown("js-default", {"html": True})
    return markdown.use(dollarmath_plugin, allow_space=False, allow_digits=False, double_inline=True, renderer=formula)


def _read_html(markup: str) -> list[Block]:
    reader = _Reader()
    reader.read(_parsed(markup), Run(""), Paragraph([]))
    return reader.finished()


def _parsed(markup: str) -> Any:
    parser = lxml.html.HTMLParser(huge_tree=True, remove_comments=True)
    return lxml.html.document_fromstring(f"<body><div>{markup}</div></body>", parser).body


class _Reader:
    """Walks HTML. `look` is an empty run in the style so far, and `place` an empty paragraph in the list so far."""

    def __init__(self) -> None:
        self._blocks: list[Block] = []
        self._open: Paragraph | None = None
        self._marker = ""

    def finished(self) -> list[Block]:
        self._close()
        return self._blocks

    def read(self, element: Any, look: Run, place: Paragraph) -> None:
        tag = element.tag
        if tag in ("style", "script"):
            return
        if block := _whole_block(element):
            self._close()
            self._blocks.append(block)
        elif tag == "latex":
            self._add(replace(look, text=element.text_content(), style=look.style | {"math"}), place)
        elif tag == "br":
            self._add(Run("\n"), place)
        elif tag == "img":  # one on the web, which is not fetched
            address = element.get("src", "")
            self._add(Run(element.get("alt") or address, link=_web_address(address)), place)
        else:
            self._read_inside(element, look, place)

    def _read_inside(self, element: Any, look: Run, place: Paragraph) -> None:
        tag = element.tag
        if tag in _CONTAINERS:
            self._close()
        if tag in _STYLES or tag in _HEADINGS:
            look = replace(look, style=look.style | {_STYLES.get(tag, "strong")})
        if tag == "a":
            look = replace(look, link=_web_address(element.get("href", "")))
        elif tag == "blockquote":
            look, place = replace(look, colour=ACCENT), replace(place, depth=min(place.depth + 1, 5))
            self._marker = "→"  # or a quiz's answer would look like one more option
        elif tag in _HEADINGS:
            place = replace(place, heading=_HEADINGS[tag])
        elif tag == "li":
            place = replace(place, depth=min(place.depth + 1, 5))
            entries = element.getparent()
            number = _number(entries.get("start")) + entries.index(element)
            self._marker = f"{number}." if entries.tag == "ol" else "•"
        self._add_words(element.text, look, place)
        for child in element:
            self.read(child, look, place)
            self._add_words(child.tail, look, place)
        if tag in _CONTAINERS:
            self._close()

    def _add_words(self, text: str | None, look: Run, place: Paragraph) -> None:
        text = re.sub(r"(?<=[\u3000-\uffef])\n(?=[\u3000-\uffef])", "", text or "")  # Chinese has no spaces
        text = re.sub(r"[ \t\n]+", " ", text)
        if not self._open or self._open.runs[-1].text == "\n":
            text = text.lstrip(" ")
        if text:
            self._add(replace(look, text=text), place)

    def _add(self, run: Run, place: Paragraph) -> None:
        if not self._open:
            self._open, self._marker = replace(place, runs=[], marker=self._marker), ""
        self._open.runs.append(run)

    def _close(self) -> None:
        if self._open and self._open.text.strip():
            self._blocks.append(self._open)
        self._open = None


def _number(text: str | None) -> int:
    return int(text) if text and text.isdecimal() else 1


def _web_address(address: str) -> str:
    """A link to a notebook would lead nowhere from a file."""
    return address if re.match(r"https?://|mailto:", address) else ""


def _whole_block(element: Any) -> Block | None:
    if element.tag == "formula":
        return Formula(element.text_content().strip())
    if element.tag == "pre":
        text = element.text_content()
        return _code(text) if element.find_class("language-python") else Listing(_lines(text))
    if element.tag == "table" and element.xpath(".//td | .//th"):
        return _table(element)
    if element.tag == "img" and (found := re.match(r"data:(.*?);base64,(.*)", element.get("src", ""), re.DOTALL)):
        picture = _picture(base64.b64decode(found[2]), found[1], description=element.get("alt", ""))
        return replace(picture, floats=picture.width < 2 * picture.height or picture.width < 600)
    return None


def _table(element: Any) -> Table:
    grid: dict[tuple[int, int], list[Run]] = {}
    alignments: dict[int, str] = {}
    rows = element.xpath("tr | */tr")
    for row, cells in enumerate(rows):
        column = 0
        for cell in cells:
            while (row, column) in grid:
                column += 1
            for down in range(_number(cell.get("rowspan"))):
                grid |= {(row + down, column + across): [] for across in range(_number(cell.get("colspan")))}
            grid[row, column] = _cell(cell)
            if found := re.search(r"text-align: ?(center|right)", cell.get("style", "")):
                alignments[column] = found[1]
    columns = range(1 + max(column for _, column in grid))
    cells = [[grid.get((row, column), []) for column in columns] for row in range(len(rows))]
    return Table(cells, [alignments.get(column, "left") for column in columns])


def _cell(element: Any) -> list[Run]:
    reader = _Reader()
    reader.read(element, Run(""), Paragraph([]))
    return [run for paragraph in as_paragraphs(reader.finished()) for run in [Run("\n"), *paragraph.runs]][1:]


def as_paragraphs(blocks: list[Block]) -> list[Paragraph]:
    """For where only text can go: the notes, or a table's cell."""
    paragraphs = []
    for block in blocks:
        if isinstance(block, Paragraph):
            paragraphs.append(block)
        elif isinstance(block, Formula):
            paragraphs.append(Paragraph([Run(block.latex, frozenset({"math"}))]))
        elif isinstance(block, Listing):
            paragraphs += map(Paragraph, block.lines)
        elif isinstance(block, Table):
            paragraphs += [Paragraph([run for cell in row for run in [Run(" | "), *cell]][1:]) for row in block.rows]
        elif block.description:
            paragraphs.append(Paragraph([Run(block.description)]))
    return paragraphs


def _code(source: str) -> Listing:
    lines: list[list[Run]] = [[]]
    for kind, text in PythonLexer().get_tokens(_UNPRINTABLE.sub("", source).expandtabs(4).rstrip()):
        colour = next((colour for family, colour in _CODE_COLOURS.items() if kind in family), "")
        for number, piece in enumerate(text.split("\n")):
            if number:
                lines.append([])
            if lines[-1] and lines[-1][-1].colour == colour:
                piece = lines[-1].pop().text + piece
            lines[-1].append(Run(piece, frozenset({"code"}), colour=colour))
    return Listing(lines[:-1])


def _lines(text: str) -> list[list[Run]]:
    last_states = [line.rstrip("\r").rpartition("\r")[2] for line in text.rstrip().split("\n")]  # of a progress bar
    return [[Run(_UNPRINTABLE.sub("", line).expandtabs().rstrip(), frozenset({"code"}))] for line in last_states]


def _printed(text: str, most: int = _MOST_OUTPUT_LINES) -> list[Block]:
    lines = _lines(text)
    if len(lines) > most:
        rest = len(lines) - most + 1
        lines = lines[: most - 1] + _lines(tr(f"… and {rest} more lines", f"……还有 {rest} 行"))
    return [Listing(lines, is_output=True)] if text.strip() else []


def _output(output: dict[str, Any]) -> Iterator[Block | WebPage]:
    data = output.get("data", {})
    texts = {kind: "".join(value) for kind, value in data.items() if not kind.endswith("json")}
    plain = "".join(output.get("text", "")) or texts.get("text/plain", "")
    spec = data.get(embed.MIME_TYPE, {})
    if spec:
        yield WebPage(embed.html_page(spec, spec["title"]))
    if kind := next((kind for kind in texts if kind.startswith("image/")), None):
        content = texts[kind].encode() if "svg" in kind else base64.b64decode(texts[kind])
        width = output.get("metadata", {}).get(kind, {}).get("width")
        yield _picture(content, kind, width, spec.get("title", ""))
    elif marked_up := texts.get("text/markdown") or texts.get("text/latex"):
        yield from read_markdown(marked_up)
    elif "text/html" in texts:
        yield from _html_output(_UNPRINTABLE.sub("", texts["text/html"]), plain)
    elif output.get("name") != "stderr":
        yield from _printed(plain or output.get("evalue", ""))


def _html_output(markup: str, plain: str) -> list[Block | WebPage]:
    """A table or a few words go on the slide. Anything richer becomes a web page, and its outline goes there."""
    is_table = 'class="dataframe"' in markup and not re.search(r"<(script|svg|iframe)", markup)
    if is_table or not re.search(r"<(style|script|svg|iframe|video|audio)", markup):
        return [*_read_html(markup)]
    page = f'<!doctype html>\n<html lang="{current_language()}">\n<meta charset="utf-8">\n{markup}\n'
    if "cx-embed" in markup:
        page += f"<style>{embed.page_style()}</style>\n<script>{embed.page_script()}</script>\n"
    lines = [line for line in plain.splitlines() if line.strip() and not re.fullmatch("<.*>", line)]
    if len(lines) > _SUMMARY_LINES:
        lines = [line for line in lines if not line.startswith("    ") and code_width([Run(line)]) < _SUMMARY_WIDTH]
    return [WebPage(page), *_printed("\n".join(lines), _SUMMARY_LINES)]


def _picture(content: bytes, kind: str, width: float | None = None, description: str = "") -> Picture:
    try:
        if "svg" in kind:
            from resvg_py import svg_to_bytes

            content = bytes(svg_to_bytes(content.decode(), zoom=2, dpi=96))
        image: Image.Image = Image.open(BytesIO(content))
        if image.format != "PNG":  # a phone's photograph may be stored on its side, and WebP is not for slides
            is_photograph, file = image.format in ("JPEG", "MPO"), BytesIO()
            image = ImageOps.exif_transpose(image).convert("RGB" if is_photograph else "RGBA")
            image.save(file, "JPEG" if is_photograph else "PNG", quality=92)
            content = file.getvalue()
    except (OSError, ValueError):
        raise InputError(
            tr(
                f"The picture “{description}” ({kind}) cannot be read. Save it as PNG or JPEG.",
                f"无法读取图片“{description}”（{kind}）。请把它另存为 PNG 或 JPEG。",
            )
        ) from None
    points = (width or image.width) * _POINTS_PER_PIXEL
    return Picture(content, points, points * image.height / image.width, description)
