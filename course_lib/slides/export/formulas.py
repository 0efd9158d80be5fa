"""A formula as Typst, as a picture and as a line of text. All are read from its Office form, so they agree."""

import re
from dataclasses import replace
from functools import cache
from xml.etree.ElementTree import Element, fromstring

from ...sources.office_math import NAMESPACE, office_math
from . import typesetting
from .blocks import Picture, Run

_M = f"{{{NAMESPACE}}}"
_TYPST = {
    "f": "frac({num}, {den})",
    "sSub": "attach({e}, b: {sub})",
    "sSup": "attach({e}, t: {sup})",
    "sSubSup": "attach({e}, b: {sub}, t: {sup})",
    "limLow": "attach(limits({e}), b: {lim})",
    "limUpp": "attach(limits({e}), t: {lim})",
    "rad": "root({deg}, {e})",
}
_PIXELS_PER_POINT = 4
_DRAWN_AT = 24


@cache
def as_typst(latex: str) -> str:
    return _typst(fromstring(office_math(latex)))


@cache
def as_picture(latex: str) -> Picture:
    """Its width and height are those for text of size 1."""
    png, width, height = typesetting.formula_png(as_typst(latex), _DRAWN_AT, _PIXELS_PER_POINT)
    scale = _DRAWN_AT * _PIXELS_PER_POINT
    return Picture(png, width / scale, height / scale, in_words([Run(latex, frozenset({"math"}))]))


@cache
def as_runs(latex: str) -> list[Run]:
    """On one line, such as (a + b)/c, for where a formula cannot be typeset."""
    return _runs(fromstring(office_math(latex)))


def without_formulas(runs: list[Run]) -> list[Run]:
    return [each for run in runs for each in (as_runs(run.text) if "math" in run.style else [run])]


def in_words(runs: list[Run]) -> str:
    marks = {"sub": "_", "sup": "^"}
    return "".join("".join(marks.get(name, "") for name in run.style) + run.text for run in without_formulas(runs))


def _name(element: Element) -> str:
    return element.tag.removeprefix(_M)


def _setting(element: Element, name: str) -> str:
    found = element.find(f"{_M}{_name(element)}Pr/{_M}{name}")
    return "" if found is None else found.get(f"{_M}val", "")


def _parts(element: Element) -> list[Element]:
    return [child for child in element if not _name(child).endswith("Pr")]


def _escaped(text: str) -> str:
    return "".join(f"\\u{{{ord(character):x}}}" for character in text)


def _typst(element: Element) -> str:
    name = _name(element)
    if name == "r":
        return _typst_token(element)
    if name == "m":
        rows = (", ".join(map(_typst, row)) for row in element)
        return f"mat(delim: #none, {'; '.join(rows)})"
    parts = {_name(part): _typst(part) for part in _parts(element)} if name in (*_TYPST, "d", "acc") else {}
    if name == "d":
        return f"lr({_escaped(_setting(element, 'begChr'))} {parts['e']} {_escaped(_setting(element, 'endChr'))})"
    if name == "acc":
        return f'accent({parts["e"]}, "{_escaped(_setting(element, "chr"))}")'
    if _setting(element, "type") == "noBar":
        return f"vec(delim: #none, {parts['num']}, {parts['den']})"
    if name in _TYPST:
        return _TYPST[name].format(**parts)
    return " ".join(map(_typst, element)) or '""'


def _typst_token(run: Element) -> str:
    text = run.findtext(f"{_M}t", "")
    if text.isspace():
        return "#h(1em) " * text.count("\u2003") or "thin"
    if re.fullmatch(r"[0-9]+(\.[0-9]+)?", text):
        return text
    is_variable = run.find(f"{_M}rPr") is None
    if len(text) == 1 and (is_variable or not text.isalpha()):
        return _escaped(text)
    return f'upright("{_escaped(text)}")'


def _runs(element: Element) -> list[Run]:
    name = _name(element)
    if name == "r":
        text = element.findtext(f"{_M}t", "")
        if text in set("=+−×±≈≤≥<>≠·⋅"):
            text = f" {text} "
        return [Run(text, frozenset({"em"} if element.find(f"{_M}rPr") is None else ()))]
    parts = [_runs(part) for part in _parts(element)]
    if name == "f":
        between = ", " if _setting(element, "type") == "noBar" else "/"
        return [*_grouped(parts[0]), Run(between), *_grouped(parts[1])]
    if name == "rad":
        return [*_styled(parts[0], "sup"), Run("√"), *_grouped(parts[1])]
    if name == "d":
        return [Run(_setting(element, "begChr")), *parts[0], Run(_setting(element, "endChr"))]
    if name == "acc":
        return [*parts[0][:-1], *(replace(run, text=run.text + _setting(element, "chr")) for run in parts[0][-1:])]
    if name in ("sub", "sup"):
        return _styled([run for part in parts for run in part], name)
    if name in ("limLow", "limUpp"):
        return parts[0] + _styled(parts[1], "sub" if name == "limLow" else "sup")
    between = {"m": "; ", "mr": ", "}.get(name, "")
    return [run for part in parts for run in [Run(between), *part] if run.text][bool(between) :]


def _grouped(runs: list[Run]) -> list[Run]:
    on_the_line = [run.text for run in runs if not run.style & {"sub", "sup"}]
    is_one_thing = len(on_the_line) < 2 or re.fullmatch(r"[\d.,]+", "".join(on_the_line))
    return runs if is_one_thing else [Run("("), *runs, Run(")")]


def _styled(runs: list[Run], style: str) -> list[Run]:
    return [replace(run, text=run.text.strip(), style=run.style | {style}) for run in runs]
