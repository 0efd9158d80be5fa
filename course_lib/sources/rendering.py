"""Markdown and formulas as HTML that runs nothing and loads nothing, even when a student wrote them."""

import html
import re
from functools import cache
from typing import TYPE_CHECKING, Any
from xml.etree.ElementTree import Element

from markupsafe import Markup, escape

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_MAX_FORMULA = 1000
_MACRO = re.compile(r"\\(def|(re)?new(command|environment)|DeclareMathOperator)")  # these can expand without bound
_SMALL_SPACE = re.compile(r"[0-2](\.\d+)?em")  # up to \qquad
_ATTRIBUTES = (
    "alttext",
    "display",
    "displaystyle",
    "mathvariant",
    "stretchy",
    "fence",
    "form",
    "accent",
    "linethickness",
)


def rendered(text: str) -> Markup:
    return Markup(_markdown().render(text))


@cache
def _markdown() -> "MarkdownIt":
    from markdown_it import MarkdownIt
    from mdit_py_plugins.dollarmath import dollarmath_plugin

    # HTML, links and images stay as they were typed.
    markdown = MarkdownIt("js-default", {"breaks": True}).disable(["link", "image", "autolink", "reference"])
    return markdown.use(dollarmath_plugin, allow_labels=False, allow_space=False, double_inline=True, renderer=_formula)


def _formula(latex: str, options: dict[str, Any]) -> str:
    from latex2mathml.converter import convert_to_element

    if len(latex) <= _MAX_FORMULA and not _MACRO.search(latex):
        try:
            formula = convert_to_element(latex, display="block" if options["display_mode"] else "inline")
            formula.set("alttext", latex)
            return _as_html(formula)
        except Exception:  # the converter's errors share no base class
            pass
    return f"<code>${escape(latex)}$</code>"


def _is_kept(name: str, value: str) -> bool:
    return name in _ATTRIBUTES or (name == "width" and bool(_SMALL_SPACE.fullmatch(value)))


def _as_html(element: Element) -> str:
    """The converter's own output leaves text unescaped and keeps links."""
    attributes = "".join(f' {name}="{escape(value)}"' for name, value in element.items() if _is_kept(name, value))
    inside = str(escape(html.unescape(element.text or ""))) + "".join(map(_as_html, element))
    return f"<{element.tag}{attributes}>{inside}</{element.tag}>"
