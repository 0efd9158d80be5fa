"""LaTeX as Office Math (OMML), the formulas that Word and PowerPoint can edit."""

import html
from collections.abc import Iterable
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element

from ..errors import InputError
from ..language import tr

NAMESPACE = "http://schemas.openxmlformats.org/officeDocument/2006/math"

# For a MathML element: its OMML element, and what each of its children is called there.
_LAYOUTS = {
    "mfrac": ("f", "num", "den"),
    "msub": ("sSub", "e", "sub"),
    "msup": ("sSup", "e", "sup"),
    "msubsup": ("sSubSup", "e", "sub", "sup"),
    "munder": ("limLow", "e", "lim"),
    "mover": ("limUpp", "e", "lim"),
}
_ACCENTS = {"^": "\u0302", "~": "\u0303", "¯": "\u0305", "―": "\u0305", "˙": "\u0307", "→": "\u20d7"}
_BRACKETS = {"(": ")", "[": "]", "{": "}", "|": "|", "‖": "‖"}


def office_math(latex: str) -> str:
    """One `<m:oMath>` element, as XML that declares its own namespace."""
    try:
        inside = _row(convert_to_element(latex))
    except Exception as error:  # the converter's errors share no base class
        raise InputError(tr(f"The formula ${latex}$ cannot be read.", f"无法识别公式 ${latex}$。")) from error
    return f'<m:oMath xmlns:m="{NAMESPACE}">{inside}</m:oMath>'


def _row(elements: Iterable[Element]) -> str:
    """MathML sets brackets beside what they hold. Office needs it inside them, or they do not grow."""
    row = list(elements)
    if len(row) > 1 and row[0].get("form") == "prefix" and row[-1].get("form") == "postfix":
        return _bracketed(_text(row[0]), row[1:-1], _text(row[-1]))
    for place, (opening, inner) in enumerate(zip(row, row[1:], strict=False)):
        if inner.tag == "mtable" and (bracket := _text(opening)) in _BRACKETS:
            after = row[place + 2 :]
            closing = _text(after.pop(0)) if after and _text(after[0]) == _BRACKETS[bracket] else ""
            return _row(row[:place]) + _bracketed(bracket, [inner], closing) + _row(after)
    return "".join(map(_converted, row))


def _converted(element: Element) -> str:
    tag, children = element.tag, list(element)
    if tag in ("mi", "mn", "mo", "mtext"):
        return _token(element)
    if tag == "mspace":
        return _run(_space(element.get("width", "")), "<m:nor/>")
    if tag == "msqrt":
        return _tag("rad", _properties("rad", degHide="1"), _tag("deg"), _tag("e", _row(children)))
    if tag == "mroot":
        return _tag("rad", _tag("deg", _row(children[1:])), _tag("e", _row(children[:1])))
    if tag == "mtable":
        return _table(children)
    if tag == "mover" and _text(children[1]) in _ACCENTS:
        return _tag("acc", _properties("acc", chr=_ACCENTS[_text(children[1])]), _tag("e", _row(children[:1])))
    if tag in _LAYOUTS or tag == "munderover":
        name, *parts = _LAYOUTS.get(tag, _LAYOUTS["msubsup"])
        no_bar = _properties("f", type="noBar") if element.get("linethickness") == "0" else ""
        return _tag(name, no_bar, *(_tag(part, _row([child])) for part, child in zip(parts, children, strict=True)))
    return _row(children)


def _token(element: Element) -> str:
    text = _text(element)
    if element.tag == "mtext":
        return _run(text, "<m:nor/>")
    if text.startswith("\\") and text[1:].isalpha():
        raise InputError(f"{text} is an unknown command.")
    if text == "&":  # it only aligns
        return ""
    is_variable = element.tag == "mi" and len(text) == 1 and element.get("mathvariant") != "normal"
    return _run(text, "" if is_variable else '<m:sty m:val="p"/>')


def _space(width: str) -> str:
    ems = float(width.removesuffix("em")) if width.endswith("em") else 0
    return "\u2003" * int(ems) or "\u2009" * (ems > 0)


def _table(rows: list[Element]) -> str:
    width = max(map(len, rows))
    cells = [[_tag("e", _row(cell)) for cell in row] + [_tag("e")] * (width - len(row)) for row in rows]
    return _tag("m", *(_tag("mr", *row) for row in cells))


def _bracketed(opening: str, inside: list[Element], closing: str) -> str:
    return _tag("d", _properties("d", begChr=opening, endChr=closing), _tag("e", _row(inside)))


def _text(element: Element) -> str:
    return html.unescape(element.text or "")


def _run(text: str, style: str) -> str:
    return _tag("r", style and _tag("rPr", style), f'<m:t xml:space="preserve">{html.escape(text)}</m:t>')


def _properties(name: str, **values: str) -> str:
    return _tag(f"{name}Pr", *(f'<m:{key} m:val="{html.escape(value)}"/>' for key, value in values.items()))


def _tag(name: str, *inside: str) -> str:
    return f"<m:{name}>{''.join(inside)}</m:{name}>"
