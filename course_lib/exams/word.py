"""A Word document with the course's page and fonts, which takes Markdown with formulas."""

import re
from datetime import UTC, datetime
from io import BytesIO
from typing import Any

import docx
from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_TAB_ALIGNMENT
from docx.oxml import OxmlElement, parse_xml
from docx.oxml.ns import qn
from docx.shared import Mm, Pt, RGBColor
from docx.text.paragraph import Paragraph
from lxml import html

from ..language import tr
from ..questions.drawing import Figure
from ..sources.office_math import NAMESPACE, office_math
from ..sources.rendering import rendered
from .markup import picture

_TEXT_WIDTH = 170  # mm, on A4
_FIGURE_WIDTH = 85
_FORMULA_IN_SENTENCE = re.compile(r'<div class="math inline">(.*?)</div>', re.DOTALL)  # it would end its paragraph
_SONG, _HEI = "SimSun", "SimHei"  # 宋体 and 黑体, under the names that every locale knows


class WordFile:
    """Everything stays on a page with what follows it, until `allow_break`."""

    def __init__(self, title: str, footer: str) -> None:
        self._document = docx.Document()
        self._last: Any = None
        properties = self._document.core_properties
        properties.title, properties.author, properties.comments = title, "", ""
        properties.created = properties.modified = datetime.now(UTC)
        self._set_styles()
        self._set_page(footer)
        self.paragraph(title, "Title")

    def paragraph(self, text: str = "", style: str | None = None) -> Paragraph:
        self._last = self._document.add_paragraph(text, style)
        self._last.paragraph_format.keep_with_next = True
        return self._last

    def allow_break(self) -> None:
        self._last.paragraph_format.keep_with_next = False

    def markdown(self, text: str, into: Paragraph | None = None) -> None:
        """Its first paragraph continues `into`, if that is given."""
        markup = _FORMULA_IN_SENTENCE.sub(r'<span class="math">\1</span>', str(rendered(text)))
        self._blocks(html.fragment_fromstring(markup, create_parent=True), into)

    def figure(self, figure: Figure) -> None:
        paragraph = self.paragraph()
        paragraph.alignment = WD_ALIGN_PARAGRAPH.CENTER
        run = paragraph.add_run()
        run.add_picture(BytesIO(picture(figure)), width=Mm(_FIGURE_WIDTH))
        run.element.xpath(".//wp:docPr")[0].set("descr", figure.description)

    def content(self) -> bytes:
        file = BytesIO()
        self._document.save(file)
        return file.getvalue()

    def _blocks(self, parent: Any, into: Paragraph | None = None) -> None:
        for block in parent:
            if block.tag in ("ul", "ol"):
                self._list(block)
            elif block.tag == "table":
                self._table(block)
            elif block.tag == "blockquote":
                self._blocks(block)
            elif block.tag == "pre":
                _add_text(self.paragraph(), block.text_content().rstrip(), {"code"})
            elif block.tag == "div":  # a displayed formula
                _add_inline(self.paragraph(), block, displayed=True)
            else:
                _add_inline(into or self.paragraph(), block)
            into = None

    def _list(self, block: Any) -> None:
        for number, entry in enumerate(block, int(block.get("start", 1))):
            paragraph = self.hanging(f"({number})" if block.tag == "ol" else "•")
            _add_inline(paragraph, entry)
            for inner in entry.xpath("ul | ol"):
                self._list(inner)

    def hanging(self, label: str) -> Paragraph:
        paragraph = self.paragraph(f"{label}\t")
        layout = paragraph.paragraph_format
        layout.left_indent, layout.first_line_indent, layout.space_after = Mm(12), Mm(-7), Pt(2)
        return paragraph

    def _table(self, block: Any) -> None:
        rows = block.xpath(".//tr")
        table = self._document.add_table(len(rows), len(rows[0]), "Table Grid")
        for row, sources in zip(table.rows, rows, strict=True):
            for cell, source in zip(row.cells, sources, strict=True):
                paragraph = cell.paragraphs[0]
                paragraph.alignment = WD_ALIGN_PARAGRAPH.CENTER
                layout = paragraph.paragraph_format
                layout.keep_with_next, layout.space_before, layout.space_after = True, Pt(2), Pt(2)
                _add_inline(paragraph, source)
        self.paragraph().paragraph_format.line_spacing = Pt(4)

    def _set_styles(self) -> None:
        for name, chinese_font, size, before, after in [
            ("Normal", _SONG, 11, 0, 5),
            ("Title", _HEI, 17, 0, 8),
            ("Heading 1", _HEI, 11, 14, 4),
            ("Footer", _SONG, 9, 0, 0),
        ]:
            style = self._document.styles[name]
            for inherited in style.element.xpath("w:rPr | w:pPr/w:pBdr"):  # the theme's fonts would win over ours
                inherited.getparent().remove(inherited)
            style.font.name, style.font.size = "Times New Roman", Pt(size)
            style.font.bold, style.font.color.rgb = chinese_font == _HEI, RGBColor(0, 0, 0)
            style.element.rPr.rFonts.set(qn("w:eastAsia"), chinese_font)
            style.element.rPr.append(_element("w:lang", val="en-GB", eastAsia="zh-CN"))
            layout = style.paragraph_format
            layout.space_before, layout.space_after, layout.line_spacing = Pt(before), Pt(after), 1.1
            layout.keep_together = True
        self._document.styles["Title"].paragraph_format.alignment = WD_ALIGN_PARAGRAPH.CENTER
        for setting in self._document.settings.element.xpath(".//w:compatSetting[@w:name='compatibilityMode']"):
            setting.set(qn("w:val"), "15")

    def _set_page(self, footer: str) -> None:
        page = self._document.sections[0]
        page.page_width, page.page_height = Mm(210), Mm(297)
        page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Mm(20)
        page.footer_distance = Mm(11)
        tabs = self._document.styles["Footer"].paragraph_format.tab_stops
        tabs.clear_all()
        tabs.add_tab_stop(Mm(_TEXT_WIDTH), WD_TAB_ALIGNMENT.RIGHT)
        paragraph = page.footer.paragraphs[0]
        for part in f"{footer}\t{tr('Page |PAGE| of |NUMPAGES', '第 |PAGE| 页，共 |NUMPAGES| 页')}".split("|"):
            run = paragraph.add_run(part)
            if part in ("PAGE", "NUMPAGES"):
                field = _element("w:fldSimple", instr=part)
                run.text = "1"
                run.element.addprevious(field)
                field.append(run.element)


def _element(tag: str, **attributes: str) -> Any:
    return OxmlElement(tag, {qn(f"w:{name}"): value for name, value in attributes.items()})


def _add_inline(
    paragraph: Paragraph, element: Any, within: frozenset[str] = frozenset(), displayed: bool = False
) -> None:
    within |= {element.tag}
    _add_text(paragraph, element.text, within)
    for child in element:
        if "math" in element.classes:  # one that could not be rendered is still in its dollar signs
            formula = office_math(child.get("alttext") or child.text_content().strip("$"))
            formula = f'<m:oMathPara xmlns:m="{NAMESPACE}">{formula}</m:oMathPara>' if displayed else formula
            paragraph.paragraph_format.element.append(parse_xml(formula))
        elif child.tag == "br":
            paragraph.add_run().add_break()
        elif child.tag not in ("ul", "ol"):
            _add_inline(paragraph, child, within)
        _add_text(paragraph, child.tail, within)


def _add_text(paragraph: Paragraph, text: str | None, within: frozenset[str] | set[str]) -> None:
    if not (text := (text or "").strip("\n")):
        return
    run = paragraph.add_run(text)
    run.bold, run.italic = bool(within & {"strong", "th"}) or None, "em" in within or None
    if "code" in within:
        run.font.name = "Courier New"
    elif any("\u4e00" <= character <= "\u9fff" for character in text):  # or its quotation marks would be narrow
        run.element.get_or_add_rPr().get_or_add_rFonts().set(qn("w:hint"), "eastAsia")
