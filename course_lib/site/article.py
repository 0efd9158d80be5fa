"""A notebook or a Markdown file as HTML, with its headings and the text that search needs."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache
from html import escape
from itertools import cycle, takewhile
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers.python import PythonLexer

from ..widgets import embed
from .anchors import Anchors
from .figures import Figure
from .layout import template, way_up
from .pages import Page, is_relative, joined, slug
from .printed_quiz import printed_quiz

_TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_LONG_CELL = 30  # bytes, so that a Chinese character counts for more
_LEXER, _FORMATTER = PythonLexer(), HtmlFormatter(nowrap=True)


@dataclass
class Section:
    anchor: str
    heading: str
    level: int  # 0 for a term of the glossary
    text: str = ""


class Article:
    """`locate` turns a relative link into an address, or into None to leave its words plain."""

    def __init__(self, page: Page, cells: list[dict[str, Any]], locate: Callable[[str], str | None]) -> None:
        self.figures: list[Figure] = []
        self.sections = [Section("", "", 1)]  # what stands before the first heading
        self._page, self._locate, self._anchors = page, locate, Anchors()
        self.html = "\n".join(map(self._cell, cells))

    def _cell(self, cell: dict[str, Any]) -> str:
        source = joined(cell["source"])
        if cell["cell_type"] == "markdown":
            return self._prose(source)
        if cell["cell_type"] != "code":
            return ""
        self.sections[-1].text += f" {source}"
        outputs = "".join(map(self._output, cell["outputs"]))
        return f'<div class="cell"><pre class="code">{_coloured(source)}</pre>{outputs}</div>'

    def _output(self, output: dict[str, Any]) -> str:
        data = output.get("data", {})
        if spec := data.get(embed.MIME_TYPE):
            return embed.html_fragment(spec) + printed_quiz(spec)
        if "text/html" in data:
            return f'<div class="output">{joined(data["text/html"])}</div>'
        if figure := Figure.of(output):
            self.figures.append(figure)
            address = f"{way_up(self._page)}_images/{figure.name}"
            return template("figure.html").render(figure=figure, address=address, section=self.sections[-1].heading)
        if marked_up := data.get("text/markdown") or data.get("text/latex"):
            return f'<div class="output">{_markdown().render(joined(marked_up))}</div>'
        text = _TERMINAL_COLOUR.sub("", joined(output.get("text") or data.get("text/plain", "")))
        return f'<pre class="output">{escape(text)}</pre>'

    def _prose(self, source: str) -> str:
        tokens = _markdown().parse(source)
        for place, token in enumerate(tokens):
            if token.type == "heading_open":
                self._begin_section(token, tokens[place + 1])
            elif token.type == "table_open":
                _mark_if_wordy(list(takewhile(lambda each: each.type != "table_close", tokens[place:])))
            elif token.type == "tr_open" and self._page.name == "glossary" and tokens[place + 1].type == "td_open":
                term = _readable(tokens[place + 2])
                token.attrSet("id", f"term-{slug(term)}")
                self.sections.append(Section(f"term-{slug(term)}", term, 0))
            elif token.type == "inline":
                self._point_links(token.children or [])
                if tokens[place - 1].type != "heading_open":
                    self.sections[-1].text += f" {_readable(token)}"
        return _markdown().renderer.render(tokens, _markdown().options, {})

    def _begin_section(self, opening: Token, words: Token) -> None:
        heading = _readable(words)
        anchor, *others = self._anchors.add(heading)
        opening.attrSet("id", anchor)
        self.sections.append(Section(anchor, heading, int(opening.tag[1])))
        marks = [Token("html_inline", "", 0, content=f'<span id="{other}"></span>') for other in others]
        words.children = marks + (words.children or [])

    def _point_links(self, tokens: list[Token]) -> None:
        is_left_out = False
        for token in tokens:
            if token.type == "link_close":
                token.hidden = is_left_out
            elif token.type == "link_open":
                link = str(token.attrs["href"])
                address = self._locate(link) if is_relative(link) else link
                token.hidden = is_left_out = address is None
                token.attrSet("href", address or "")


def _mark_if_wordy(table: list[Token]) -> None:
    """A phone has no room for four columns of sentences. It shows each row as a list, with the columns' names."""
    names = [_readable(table[place + 1]) for place, token in enumerate(table) if token.type == "th_open"]
    if len(names) >= 4 and any(len(token.content.encode()) > _LONG_CELL for token in table):
        table[0].meta["is_wordy"] = True
        for cell, name in zip((token for token in table if token.type == "td_open"), cycle(names)):
            cell.attrSet("data-column", name)


def _open_table(_renderer: object, tokens: list[Token], place: int, *_: object) -> str:
    return '<div class="table wordy"><table>' if tokens[place].meta.get("is_wordy") else '<div class="table"><table>'


def _readable(inline: Token) -> str:
    """The words, without markup or formulas that only make sense typeset."""
    words = []
    for token in inline.children or []:
        if token.type in ("text", "code_inline") or (token.type == "math_inline" and "\\" not in token.content):
            words.append(token.content)
        elif token.type.endswith("break"):
            words.append(" ")
    return "".join(words)


@lru_cache(maxsize=1024)  # the two languages share most of their code
def _coloured(code: str) -> str:
    return highlight(code, _LEXER, _FORMATTER)


def _formula(latex: str, options: dict[str, Any]) -> str:
    """scripts/formulas.js typesets it."""
    kind = "display" if options["display_mode"] else "inline"
    return f'<span class="formula {kind}">{escape(latex)}</span>'


def _listing(code: str, language: str, _options: str) -> str:
    return f'<pre class="code">{_coloured(code) if language in ("python", "py") else escape(code)}</pre>'


@cache
def _markdown() -> MarkdownIt:
    markdown = MarkdownIt("commonmark", {"highlight": _listing}).enable(["table", "strikethrough"])
    markdown.use(dollarmath_plugin, allow_labels=False, allow_digits=False, double_inline=True, renderer=_formula)
    markdown.validateLink = lambda url: True  # type: ignore[method-assign]  # a lesson may embed an SVG picture
    markdown.add_render_rule("table_open", _open_table)
    markdown.add_render_rule("table_close", lambda *_: "</table></div>")
    return markdown
