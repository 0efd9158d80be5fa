"""Pages as a PowerPoint file."""

from collections import defaultdict
from copy import deepcopy
from io import BytesIO
from typing import Any

from pptx.dml.color import RGBColor
from pptx.enum.text import MSO_ANCHOR, MSO_AUTO_SIZE
from pptx.oxml.ns import qn
from pptx.util import Pt

from . import blocks, office_theme
from .blocks import Box, Deck, Formula, Listing, Page, Paragraph, Picture, Run, Table
from .formulas import as_picture
from .office_clicks import Target, timing
from .office_text import as_plain_text, element, fill, offer_formulas, spacing, write
from .office_theme import PROSE_SPACING, place

_NOTES_SIZE = 12
_PLAIN_GRID = "{5940675A-B579-460E-94D1-54222C63F5DA}"  # PowerPoint's "No Style, Table Grid"
_ALIGNMENTS = {"left": "l", "center": "ctr", "right": "r"}


def powerpoint(deck: Deck) -> bytes:
    presentation = office_theme.new_presentation(deck.title)
    for number, page in enumerate(deck.pages, 1):
        _add_slide(presentation, page, number)
    file = BytesIO()
    presentation.save(file)
    return file.getvalue()


def _add_slide(presentation: Any, page: Page, number: int) -> None:
    body = next((box for box in page.boxes if isinstance(box.blocks[0], Paragraph)), None)
    layout = office_theme.COVER if page.is_cover else office_theme.WITH_BODY if body else office_theme.TITLE_ONLY
    slide = presentation.slides.add_slide(presentation.slide_layouts.get_by_name(layout))
    _fill_prose(slide.shapes.title, page.title, spacing(1, 0))

    clicks: dict[int, list[Target]] = defaultdict(list)
    fallbacks = {}
    for box in page.boxes:
        block = box.blocks[0]
        if isinstance(block, Paragraph):
            shape = slide.placeholders[1] if box is body else _text_box(slide, box)
            shape.element.getparent().append(shape.element)  # a screen reader follows this order
            _fill_prose(shape, box, PROSE_SPACING)
        elif isinstance(block, Listing):
            shape = _add_listing(slide, box, block)
        elif isinstance(block, Table):
            shape = _add_table(slide, box, block)
        elif isinstance(block, Picture):
            shape = _add_picture(slide, block, box.left, box.top, box.width, box.height)
        else:
            shape, fallback = _add_formula(slide, box, block)
            fallbacks[shape.shape_id] = fallback
        for paragraph, step in enumerate(box.steps):
            if step > page.opening_step:
                clicks[step].append(Target(shape.shape_id, paragraph if box.steps[1:] else None, shape.has_text_frame))
    if page.is_cover and not body:
        unused = slide.placeholders[1].element
        unused.getparent().remove(unused)

    _add_footer(slide, page, number)
    for shape in list(slide.shapes):
        offer_formulas(shape.element, fallbacks.get(shape.shape_id))
    if clicks:
        slide.element.append(element(timing([clicks[step] for step in sorted(clicks)])))
    if page.notes:
        notes = slide.notes_slide.notes_placeholder
        write(notes.element.get_or_add_txBody(), notes.part, page.notes, _NOTES_SIZE, spaced=spacing(1, 0.4))
        as_plain_text(notes.element)


def _text_box(slide: Any, box: Box) -> Any:
    shape = slide.shapes.add_textbox(Pt(box.left), Pt(box.top), Pt(box.width), Pt(box.height))
    frame = shape.text_frame
    frame.word_wrap, frame.auto_size = True, MSO_AUTO_SIZE.NONE
    frame.margin_left = frame.margin_right = frame.margin_top = frame.margin_bottom = 0
    return shape


def _fill_prose(shape: Any, box: Box, spaced: str) -> None:
    place(shape, box.left, box.top, box.width, box.height)
    shape.text_frame.auto_size = MSO_AUTO_SIZE.NONE
    paragraphs = [block for block in box.blocks if isinstance(block, Paragraph)]
    write(shape.element.txBody, shape.part, paragraphs, box.size, spaced=spaced)


def _add_listing(slide: Any, box: Box, listing: Listing) -> Any:
    shape = _text_box(slide, box)
    shape.name = "Output" if listing.is_output else "Code"
    frame = shape.text_frame
    frame.margin_left, frame.vertical_anchor = Pt(blocks.PADDING), MSO_ANCHOR.MIDDLE
    if not listing.is_output:
        shape.fill.solid()
        shape.fill.fore_color.rgb = RGBColor.from_string(blocks.SHADE[1:])
    write(shape.element.txBody, shape.part, list(map(Paragraph, listing.lines)), box.size, spaced=spacing(1.04, 0))
    return shape


def _add_table(slide: Any, box: Box, table: Table) -> Any:
    area = map(Pt, (box.left, box.top, box.width, box.height))
    shape = slide.shapes.add_table(len(box.rows), len(box.columns), *area)
    shape.table.horz_banding = False
    shape.element.find(f".//{qn('a:tableStyleId')}").text = _PLAIN_GRID
    for column, width in zip(shape.table.columns, box.columns, strict=True):
        column.width = Pt(width)
    for row, height in zip(shape.table.rows, box.rows, strict=True):
        row.height = Pt(height)

    across, down = Pt(blocks.PADDING), Pt(blocks.CELL_PADDING)
    rules = "".join(f'<a:ln{side} w="{Pt(0.75)}">{fill(blocks.RULE)}</a:ln{side}>' for side in "LRTB")
    for number, (row, texts) in enumerate(zip(shape.element.iter(qn("a:tr")), table.rows, strict=True)):
        margins = f'marL="{across}" marR="{across}" marT="{down}" marB="{down}"'
        look = f'<a:tcPr {margins} anchor="ctr">{rules}{"<a:noFill/>" if number else fill(blocks.SHADE)}</a:tcPr>'
        for cell, runs, alignment in zip(row.tc_lst, texts, table.alignments, strict=True):
            write(cell.get_or_add_txBody(), slide.part, [Paragraph(runs)], box.size, _ALIGNMENTS[alignment])
            cell.replace(cell.get_or_add_tcPr(), element(look))
    return shape


def _add_picture(slide: Any, picture: Picture, *area: float) -> Any:
    shape = slide.shapes.add_picture(BytesIO(picture.content), *map(Pt, area))
    shape.element.nvPicPr.cNvPr.set("descr", picture.description)
    return shape


def _add_formula(slide: Any, box: Box, formula: Formula) -> tuple[Any, Any]:
    """The shape, and the element of the picture that stands in for it."""
    shape = _text_box(slide, box)
    shape.name, shape.text_frame.vertical_anchor = "Formula", MSO_ANCHOR.MIDDLE
    run = Run(formula.latex, frozenset({"math", "displayed"}))
    write(shape.element.txBody, shape.part, [Paragraph([run])], box.size, "ctr")

    picture = as_picture(formula.latex)
    width, height = picture.width * box.size, picture.height * box.size
    left, top = box.left + (box.width - width) / 2, box.top + (box.height - height) / 2
    fallback = _add_picture(slide, picture, left, top, width, height).element
    fallback.getparent().remove(fallback)
    fallback.nvPicPr.cNvPr.set("id", str(shape.shape_id))  # so that the same click shows either
    return shape, fallback


def _add_footer(slide: Any, page: Page, number: int) -> None:
    if page.links:
        shape = _text_box(slide, Box([], [], blocks.MARGIN, blocks.FOOTER_TOP, 780, 22, blocks.FOOTER_SIZE))
        runs = [run for link in page.links for run in (link, Run("\u2003"))]
        write(shape.element.txBody, shape.part, [Paragraph(runs)], blocks.FOOTER_SIZE)
    counter = deepcopy(slide.slide_layout.element.xpath(".//p:sp[.//p:ph/@type='sldNum']")[0])
    counter.nvSpPr.cNvPr.set("id", str(max(shape.shape_id for shape in slide.shapes) + 1))
    counter.xpath(".//a:fld/a:t")[0].text = str(number)
    slide.shapes.element.append(counter)
