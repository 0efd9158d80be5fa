"""Place blocks on one page, in the largest text that lets them fit."""

from dataclasses import dataclass, replace

from . import measuring
from .blocks import (
    CODE_LINE,
    FOOTER_TOP,
    INDENT,
    MARGIN,
    PADDING,
    PARAGRAPH_GAP,
    WIDTH,
    Block,
    Box,
    Formula,
    Listing,
    Paragraph,
    Picture,
    Table,
)
from .formulas import as_picture

Item = tuple[int, Block]  # a block, and the step at which it appears

FULL_WIDTH = WIDTH - 2 * MARGIN
BOTTOM = FOOTER_TOP - 2
_GAP = 8
_FLOAT_WIDTH = 410
_TALLEST_PICTURE = 330  # that words give way for
_MOST_ENLARGED = 1.7


@dataclass(frozen=True)
class _Sizes:
    text: float
    code: float
    least_picture: float  # as a share of its size in a notebook


_SIZES = [_Sizes(26, 20, 1.3), _Sizes(24, 18, 1.1), _Sizes(22, 17, 1), _Sizes(20, 16, 0.85), _Sizes(18, 15, 0.75)]
SMALLEST_CODE = _SIZES[-1].code


def fit(items: list[Item], top: float) -> list[Box] | None:
    """None if they do not fit even in the smallest text."""
    floating = [item for item in items if isinstance(item[1], Picture) and item[1].floats]
    beside = [item for item in items if item not in floating[:1]]
    can_float = len(floating) == 1 and beside and all(_goes_beside(block) for _, block in beside)
    for sizes in _SIZES:
        if can_float and (boxes := _column(beside, top, FULL_WIDTH - _FLOAT_WIDTH - 3 * _GAP, sizes)):
            return [*boxes, _floated(floating[0], top)]
        if boxes := _column(items, top, FULL_WIDTH, sizes):
            return boxes
    return None if items else []


def _goes_beside(block: Block) -> bool:
    if isinstance(block, Formula):
        return as_picture(block.latex).width * _SIZES[-1].text < FULL_WIDTH - _FLOAT_WIDTH - 3 * _GAP
    return isinstance(block, Paragraph | Table)


def _floated(item: Item, top: float) -> Box:
    step, picture = item
    assert isinstance(picture, Picture)
    scale = min(_FLOAT_WIDTH / picture.width, (BOTTOM - top) / picture.height, _MOST_ENLARGED)
    width = picture.width * scale
    return Box([picture], [step], WIDTH - MARGIN - (_FLOAT_WIDTH + width) / 2, top, width, picture.height * scale, 0)


def _column(items: list[Item], top: float, width: float, sizes: _Sizes) -> list[Box] | None:
    boxes: list[Box] = []
    for step, block in items:
        box = _measured(Box([block], [step], MARGIN, 0, width, 0, sizes.text), sizes)
        if box is None:
            return None
        if boxes and isinstance(block, Paragraph) and isinstance(boxes[-1].blocks[0], Paragraph):
            boxes[-1].blocks.append(block)
            boxes[-1].steps.append(step)
            boxes[-1].height += PARAGRAPH_GAP * sizes.text + box.height
        else:
            boxes.append(box)

    pictures = [box for box in boxes if isinstance(box.blocks[0], Picture)]
    wanted = sum(box.height for box in pictures)
    free = BOTTOM - top - sum(box.height + _GAP for box in boxes) + _GAP + wanted
    scales = [min(free / wanted, width / box.width, _MOST_ENLARGED) for box in pictures]
    if free < wanted * min([sizes.least_picture, *(width / box.width for box in pictures)]):
        return None
    for box, scale in zip(pictures, scales, strict=True):
        box.width, box.height = box.width * scale, box.height * scale

    spare = BOTTOM - top - sum(box.height + _GAP for box in boxes) + _GAP
    air = min(spare / (len(boxes) + 1), 12)
    for box in boxes:
        box.top = top + air
        top = box.top + box.height + _GAP
        if isinstance(box.blocks[0], Picture | Table):
            box.left += (width - box.width) / 2
    return boxes


def _measured(box: Box, sizes: _Sizes) -> Box | None:
    block = box.blocks[0]
    if isinstance(block, Paragraph):
        width = box.width - block.depth * INDENT * box.size
        return replace(box, height=measuring.text_height(block.runs, box.size, width))
    if isinstance(block, Formula):
        picture = as_picture(block.latex)
        # PowerPoint sets a formula a little larger than Typst does.
        size = min(box.size + 2, int(box.width / (picture.width * 1.08) * 2) / 2, 300 // picture.height) or 1
        return replace(box, size=size, height=(picture.height + 0.3) * size)
    if isinstance(block, Picture):
        scale = min(1, box.width / block.width, _TALLEST_PICTURE / block.height)
        return replace(box, width=block.width * scale, height=block.height * scale, size=0)
    if isinstance(block, Table):
        size = max(sizes.text - 2, _SIZES[-1].text)
        if not (columns := measuring.column_widths(block, size, box.width)):
            return None
        rows = measuring.row_heights(block, size, columns)
        return replace(box, width=sum(columns), height=sum(rows), size=size, columns=columns, rows=rows)
    inside = box.width - 2 * PADDING - 4
    longest = max(1, *map(measuring.code_width, block.lines))
    size = max(min(sizes.code, inside // longest), SMALLEST_CODE)
    lines = [piece for line in block.lines for piece in measuring.wrapped_code(line, inside / size)]
    height = len(lines) * CODE_LINE * size + PADDING
    return replace(box, blocks=[replace(block, lines=lines)], size=size, height=height)


def halves(block: Block) -> list[Block]:
    """For a block that is too large for a page. Pictures and formulas never are, since they shrink."""
    if isinstance(block, Listing):
        lines = block.lines if len(block.lines) > 1 else measuring.wrapped_code(block.lines[0], 50)
        middle = len(lines) // 2
        return [replace(block, lines=lines[:middle]), replace(block, lines=lines[middle:])]
    if isinstance(block, Table):
        return _table_halves(block)
    assert isinstance(block, Paragraph)
    runs = [
        replace(run, text=word)
        for run in block.runs
        for word in ([run.text] if "math" in run.style and len(block.runs) > 1 else measuring.pieces(run.text))
    ]
    middle = len(runs) // 2
    return [replace(block, runs=runs[:middle]), replace(block, runs=runs[middle:], marker="")]


def _table_halves(table: Table) -> list[Block]:
    """Both keep the header and the first column."""
    header, *rows = table.rows
    is_too_wide = not measuring.column_widths(table, _SIZES[-1].text, FULL_WIDTH)
    if len(rows) > 1 and not is_too_wide:
        middle = len(rows) // 2
        return [replace(table, rows=[header, *part]) for part in (rows[:middle], rows[middle:])]
    if len(header) > 2:
        middle = (len(header) + 1) // 2
        return [
            Table([[row[each] for each in kept] for row in table.rows], [table.alignments[each] for each in kept])
            for kept in (range(middle), [0, *range(middle, len(header))])
        ]
    return [Paragraph(cell) for row in table.rows for cell in row if cell]
