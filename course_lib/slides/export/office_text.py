"""Paragraphs as the XML of PowerPoint's text, with formulas that it can edit and a fallback for other programs."""

import re
from copy import deepcopy
from html import escape
from typing import Any
from urllib.parse import quote

from lxml import etree
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls, qn
from pptx.util import Pt

from ...language import tr
from ...sources.office_math import NAMESPACE as MATH
from ...sources.office_math import office_math
from .blocks import ACCENT, INDENT, Paragraph, Run
from .formulas import as_runs

_OFFICE_2010 = "http://schemas.microsoft.com/office/drawing/2010/main"
_COMPATIBILITY = "http://schemas.openxmlformats.org/markup-compatibility/2006"
_PLAIN = "plain"  # holds a formula's plain runs, until `offer_formulas` makes the fallback of them


def element(xml: str) -> Any:
    return parse_xml(f"<wrapper {nsdecls('a', 'p', 'r')}>{xml}</wrapper>")[0]


def fill(colour: str) -> str:
    value = '<a:schemeClr val="accent1"/>' if colour == ACCENT else f'<a:srgbClr val="{colour[1:]}"/>'
    return f"<a:solidFill>{value}</a:solidFill>"


def spacing(line: float, gap: float) -> str:
    """Both are shares of PowerPoint's single spacing, which is 1.2 times the size of the text."""
    line, gap = (round(share * 100_000) for share in (line, gap))
    return f'<a:lnSpc><a:spcPct val="{line}"/></a:lnSpc><a:spcBef><a:spcPct val="{gap}"/></a:spcBef>'


def write(body: Any, part: Any, paragraphs: list[Paragraph], size: float, align: str = "l", spaced: str = "") -> None:
    """Replace the paragraphs of a `txBody` element. `part` is its slide's, which keeps the links."""
    for old in body.findall(qn("a:p")):
        body.remove(old)
    starts: dict[int, str] = {}  # the first number of the list under way at each depth
    for paragraph in paragraphs or [Paragraph([])]:
        depth, marker = paragraph.depth, paragraph.marker
        starts = {level: start for level, start in starts.items() if level < depth + marker.endswith(".")}
        bullet = f'<a:buFont typeface="Arial"/><a:buChar char="{marker}"/>' if marker else "<a:buNone/>"
        if marker.endswith("."):
            start = starts.setdefault(depth, str(max(1, int(marker[:-1]))))
            bullet = f'<a:buFont typeface="+mn-lt"/><a:buAutoNum type="arabicPeriod" startAt="{start}"/>'
        indent = Pt(INDENT * size)
        place = f'marL="{indent * depth}" indent="{-indent * bool(marker)}" lvl="{max(depth - 1, 0)}" algn="{align}"'
        runs = "".join(_run(run, part, size) for run in paragraph.runs)
        end = f'<a:endParaRPr sz="{round(size * 100)}"/>'
        body.append(element(f"<a:p><a:pPr {place}>{spaced}{bullet}</a:pPr>{runs}{end}</a:p>"))


def _run(run: Run, part: Any, size: float) -> str:
    if "math" in run.style:
        plain = "".join(_run(each, part, size) for each in as_runs(run.text))
        return f"{_formula(run.text, size, 'displayed' in run.style)}<{_PLAIN}>{plain}</{_PLAIN}>"
    settings = {"strong": ' b="1"', "em": ' i="1"', "sub": ' baseline="-25000"'}
    settings |= {} if "sub" in run.style else {"sup": ' baseline="30000"'}
    attributes = f'lang="{tr("en-GB", "zh-CN")}" sz="{round(size * 100)}"'
    attributes += "".join(setting for name, setting in settings.items() if name in run.style)
    inside = fill(run.colour) if run.colour else ""
    if "code" in run.style:
        attributes += ' noProof="1"'
        inside += '<a:latin typeface="Consolas" pitchFamily="49"/>'
    if run.link:
        # PowerPoint leaves Chinese in a file's name as it is.
        address = run.link if ":" in run.link else re.sub(r"[ -~]+", lambda found: quote(found[0]), run.link)
        inside += f'<a:hlinkClick r:id="{part.relate_to(address, RELATIONSHIP_TYPE.HYPERLINK, is_external=True)}"/>'
    properties = f"<a:rPr {attributes}>{inside}</a:rPr>"
    if run.text == "\n":
        return f"<a:br>{properties}</a:br>"
    return f"<a:r>{properties}<a:t>{escape(run.text)}</a:t></a:r>" if run.text else ""


def _formula(latex: str, size: float, is_displayed: bool) -> str:
    def with_font(found: re.Match[str]) -> str:
        style = found[1] or ""
        font = f'<a:rPr sz="{round(size * 100)}" i="{int(not style)}"><a:latin typeface="Cambria Math"/></a:rPr>'
        return f"<m:r>{style}{font}"

    formula = re.sub(r"<m:r>(<m:rPr>.*?</m:rPr>)?", with_font, office_math(latex)).replace(' xml:space="preserve"', "")
    if is_displayed:
        formula = f'<m:oMathPara xmlns:m="{MATH}">{formula}</m:oMathPara>'
    return f'<a14:m xmlns:a14="{_OFFICE_2010}">{formula}</a14:m>'


def as_plain_text(shape: Any) -> None:
    etree.strip_elements(shape, f"{{{_OFFICE_2010}}}m")
    etree.strip_tags(shape, _PLAIN)


def offer_formulas(shape: Any, fallback: Any = None) -> None:
    """Give a shape that has formulas a twin: the one given, or itself with the formulas as plain text."""
    if shape.find(f".//{_PLAIN}") is None:
        return
    if fallback is None:
        fallback = deepcopy(shape)
        as_plain_text(fallback)
    etree.strip_elements(shape, _PLAIN)
    # LibreOffice takes a choice that needs the prefix "a14", and then drops formulas that stand among words.
    # Under any other prefix it takes the fallback. The standard goes by the namespace, not the prefix.
    choices = parse_xml(
        f'<mc:AlternateContent xmlns:mc="{_COMPATIBILITY}">'
        f'<mc:Choice xmlns:office2010="{_OFFICE_2010}" Requires="office2010"/><mc:Fallback/></mc:AlternateContent>'
    )
    shape.addprevious(choices)
    choices[0].append(shape)
    choices[1].append(fallback)
