"""The HTML, XML and pictures that an exam's files are made of."""

from collections.abc import Callable
from functools import cache
from html import escape
from xml.etree.ElementTree import Element, indent, tostring

from ..language import tr
from ..questions.bank import Variant
from ..questions.drawing import WIDTH, Figure
from ..sources.rendering import rendered
from .answers import rounding_rule


def node(tag: str, /, *inside: Element | str, **attributes: str) -> Element:
    element = Element(tag, attributes)
    element.text = "".join(each for each in inside if isinstance(each, str)) or None
    element.extend(each for each in inside if isinstance(each, Element))
    return element


def as_file(root: Element) -> bytes:
    indent(root)
    content: bytes = tostring(root, encoding="UTF-8", xml_declaration=True)
    return content


@cache
def picture(figure: Figure) -> bytes:
    """Each is used twice, and making it is the slowest step of an exam."""
    return figure.png()


def as_html(markdown: str) -> str:
    return str(rendered(markdown)).strip()


def inline_html(markdown: str) -> str:
    html = as_html(markdown)
    return html.removeprefix("<p>").removesuffix("</p>") if html.count("<p>") == 1 else html


def question_html(variant: Variant, address: Callable[[Figure], str]) -> str:
    html = as_html(variant.text)
    if figure := variant.figure:
        html += f'<p><img src="{address(figure)}" alt="{escape(figure.description)}" width="{WIDTH}"></p>'
    if variant.labels:
        form = tr(" Type a decimal, not a fraction or a percentage.", "请填小数，不要填分数或百分数。")
        html += f"<p><small>{rounding_rule()}{form}</small></p>"
    return html
