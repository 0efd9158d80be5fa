"""An empty presentation in the course's look, so that a slide which a teacher adds matches the rest."""

import re
from datetime import UTC, datetime
from typing import Any

import pptx
from pptx.enum.shapes import PP_PLACEHOLDER
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.oxml.ns import qn
from pptx.util import Pt

from ... import palette
from . import blocks
from .blocks import FOOTER_TOP, LINE, MARGIN
from .fitting import BOTTOM, FULL_WIDTH
from .office_text import element, fill, spacing
from .pages import COVER_SIZE, COVER_TOP, TITLE_SIZE, TITLE_TOP

COVER, WITH_BODY, TITLE_ONLY = "Title Slide", "Title and Content", "Title Only"
PROSE_SPACING = spacing(1.08, blocks.PARAGRAPH_GAP / 1.2)
_BODY_TOP, _SUBTITLE_TOP = 76, 200
_PLACES = {
    PP_PLACEHOLDER.TITLE: (MARGIN, TITLE_TOP, FULL_WIDTH, TITLE_SIZE * LINE),
    PP_PLACEHOLDER.CENTER_TITLE: (MARGIN, COVER_TOP, FULL_WIDTH, COVER_SIZE * LINE),
    PP_PLACEHOLDER.BODY: (MARGIN, _BODY_TOP, FULL_WIDTH, BOTTOM - _BODY_TOP),
    PP_PLACEHOLDER.OBJECT: (MARGIN, _BODY_TOP, FULL_WIDTH, BOTTOM - _BODY_TOP),
    PP_PLACEHOLDER.SUBTITLE: (MARGIN, _SUBTITLE_TOP, FULL_WIDTH, BOTTOM - _SUBTITLE_TOP),
    PP_PLACEHOLDER.DATE: (MARGIN, FOOTER_TOP, 200, 22),
    PP_PLACEHOLDER.FOOTER: (280, FOOTER_TOP, 400, 22),
    PP_PLACEHOLDER.SLIDE_NUMBER: (MARGIN + FULL_WIDTH - 80, FOOTER_TOP, 80, 22),
}
_COLOURS = {
    "dk1": palette.INK,
    "dk2": palette.MUTED,
    "lt2": blocks.SHADE,
    "accent1": blocks.ACCENT,
    "accent2": palette.CELLS["tp"],
    "accent3": palette.CELLS["fp"],
    "accent4": palette.CELLS["fn"],
    "accent5": palette.RECALL,
    "accent6": palette.PRECISION,
    "hlink": blocks.LINK,
    "folHlink": blocks.LINK,
}


def new_presentation(title: str) -> Any:
    presentation: Any = pptx.Presentation()
    presentation.slide_width, presentation.slide_height = Pt(blocks.WIDTH), Pt(blocks.HEIGHT)
    presentation.element.sldSz.attrib.pop("type", None)
    properties = presentation.core_properties
    properties.title, properties.author, properties.last_modified_by, properties.comments = title[:255], "", "", ""
    properties.created = properties.modified = datetime.now(UTC)
    package = presentation.part.package
    package.drop_rel(
        package.relate_to(package.part_related_by(RELATIONSHIP_TYPE.THUMBNAIL), RELATIONSHIP_TYPE.THUMBNAIL)
    )

    master, layouts = presentation.slide_master, presentation.slide_layouts
    for layout in list(layouts):
        if layout.name not in (COVER, WITH_BODY, TITLE_ONLY):
            layouts.remove(layout)
    for shape in (shape for holder in (master, *layouts) for shape in holder.placeholders):
        place(shape, *_PLACES[shape.placeholder_format.type])
        frame = shape.text_frame
        frame.margin_left = frame.margin_right = frame.margin_top = frame.margin_bottom = 0
    for style in layouts.get_by_name(COVER).placeholders[1].element.xpath(".//a:lstStyle/*"):
        style.getparent().remove(style)  # grey and centred
    _set_theme(master.part.part_related_by(RELATIONSHIP_TYPE.THEME))
    _set_master(master.element)
    return presentation


def place(shape: Any, left: float, top: float, width: float, height: float) -> None:
    shape.left, shape.top, shape.width, shape.height = Pt(left), Pt(top), Pt(width), Pt(height)


def _set_theme(theme: Any) -> None:
    xml = theme.blob.decode()
    for name, colour in _COLOURS.items():
        xml = re.sub(f"<a:{name}>.*?</a:{name}>", f'<a:{name}><a:srgbClr val="{colour[1:]}"/></a:{name}>', xml)
    xml = xml.replace('<a:latin typeface="Calibri"/>', '<a:latin typeface="Arial"/>')
    xml = re.sub(r'(<a:ea|script="Hans") typeface=".*?"', r'\1 typeface="Microsoft YaHei"', xml)
    theme.blob = xml.encode()


def _set_master(master: Any) -> None:
    title = master.xpath("p:txStyles/p:titleStyle/a:lvl1pPr")[0]
    title.set("algn", "l")
    font = title.find(qn("a:defRPr"))
    font.attrib.update({"sz": str(TITLE_SIZE * 100), "b": "1"})
    font.replace(font.find(qn("a:solidFill")), element(fill(blocks.ACCENT)))
    for font in master.xpath("p:txStyles/p:bodyStyle/*/a:defRPr"):
        font.set("sz", "2400")
    stripe = (
        '<p:sp><p:nvSpPr><p:cNvPr id="99" name="Stripe"/><p:cNvSpPr/><p:nvPr userDrawn="1"/></p:nvSpPr><p:spPr>'
        f'<a:xfrm><a:off x="0" y="0"/><a:ext cx="{Pt(12)}" cy="{Pt(blocks.HEIGHT)}"/></a:xfrm>'
        f'<a:prstGeom prst="rect"><a:avLst/></a:prstGeom>{fill(blocks.ACCENT)}</p:spPr></p:sp>'
    )
    master.xpath(".//p:sp")[-1].addnext(element(stripe))
