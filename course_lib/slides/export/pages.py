"""Slides as pages: one that is too full continues on the next, and an answer comes a page after its question."""

import re
from dataclasses import replace

from ...language import tr
from ..heights import has_explorer
from ..layout import Slide
from . import measuring
from .blocks import LINE, MARGIN, Block, Box, Deck, Page, Paragraph, Picture, Run, Table, WebPage
from .fitting import FULL_WIDTH, Item, fit, halves
from .formulas import in_words
from .reading import as_paragraphs, read_markdown, read_part

TITLE_TOP, TITLE_SIZE = 18, 30
COVER_TOP, COVER_SIZE = 110, 40
_PREDICT = re.compile(r"^(Predict\b|先猜)")
_ASKS = re.compile(f"[?？]|{_PREDICT.pattern}")


def paginate(slides: list[Slide], name: str, page_prefix: str) -> Deck:
    """Web pages are named with `page_prefix`. `name` is the title until a slide gives one."""
    deck = Deck(name, [], {})
    heading = Paragraph([Run(name)])
    for slide in slides:
        items, links = _read(slide, deck.web_pages, page_prefix)
        first = items[0][1] if items else None
        is_cover = False
        if isinstance(first, Paragraph) and first.heading and measuring.line_count(first.runs, 24, FULL_WIDTH) <= 2:
            heading, is_cover, items = first, first.heading == 1, items[1:]
        if not deck.pages:
            deck.title = in_words(heading.runs)
        notes = as_paragraphs(read_markdown(slide.notes))
        answers = _answering_steps(slide, heading, items)
        for whole in _filled(heading, items, is_cover):
            for page in _revealed(whole, answers):
                steps = {0, *(step for box in page.boxes for step in box.steps)}
                page.notes, page.links = notes, [link for step, link in links if step <= max(steps)]
                _describe_pictures(page)
                deck.pages.append(page)
    return deck


def _read(slide: Slide, web_pages: dict[str, str], prefix: str) -> tuple[list[Item], list[tuple[int, Run]]]:
    items: list[Item] = []
    links = []
    for step, parts in enumerate(slide.steps):
        for block in (block for part in parts if part.kind != "unseen" for block in read_part(part)):
            if isinstance(block, WebPage):
                name = f"{prefix}-{len(web_pages) + 1}.html"
                web_pages[name] = block.html
                links.append((step, Run(tr("Open it in a browser", "在浏览器中打开"), link=name)))
            else:
                items.append((step, block))
    last_shown = max((step for step, _ in items), default=0)
    return items, [(min(step, last_shown), link) for step, link in links]


def _answering_steps(slide: Slide, heading: Paragraph, items: list[Item]) -> set[int]:
    """Those that follow a question or a call to predict, and quotations, which is how a quiz gives its answer."""
    steps = {step + 1 for step, block in items if _asks(block)}
    for step, parts in enumerate(slide.steps):
        if any(part.kind == "text" and part.source.startswith((">", "<details")) for part in parts):
            steps.add(step)
    opens_with_more = any(step == 0 for step, _ in items)
    if _PREDICT.search(heading.text) or (_ASKS.search(heading.text) and opens_with_more):
        results = [step for step, parts in enumerate(slide.steps) if any(part.outputs for part in parts)]
        steps.add(min(results or steps or [1]))
    # An explorer is no answer to its task.
    return steps - {step for step, parts in enumerate(slide.steps) if any(has_explorer(part.outputs) for part in parts)}


def _asks(block: Block) -> bool:
    if isinstance(block, Table):  # with a cell to fill in
        return any(_ASKS.search(run.text) for row in block.rows for cell in row for run in cell)
    return isinstance(block, Paragraph) and bool(_ASKS.search(block.text))


def _title(heading: Paragraph, is_cover: bool) -> Box:
    top, largest = (COVER_TOP, COVER_SIZE) if is_cover else (TITLE_TOP, TITLE_SIZE)
    sizes = range(largest, largest - 7, -2)
    size = min(sizes, key=lambda size: measuring.line_count(heading.runs, size, FULL_WIDTH))
    height = max(measuring.text_height(heading.runs, size, FULL_WIDTH), largest * LINE)
    return Box([heading], [0], MARGIN, top, FULL_WIDTH, height, size)


def _filled(heading: Paragraph, items: list[Item], is_cover: bool) -> list[Page]:
    if is_cover and all(isinstance(block, Paragraph) for _, block in items):
        title = _title(heading, is_cover)
        if (boxes := fit(items, title.top + title.height + 24)) is not None:
            return [Page(title, boxes, is_cover)]
    title = _title(heading, False)
    top = title.top + title.height + 6
    pages: list[Page] = []
    while items or not pages:
        count = 0
        while count < len(items) and fit(items[: count + 1], top):
            count += 1
        if items and not count:
            items = [(items[0][0], half) for half in halves(items[0][1])] + items[1:]
            continue
        if 1 < count < len(items) and _is_caption(items[count - 1 :], top):
            count -= 1
        opening_step = items[0][0] if pages else 0
        pages.append(Page(title, fit(items[:count], top) or [], opening_step=opening_step))
        items = items[count:]
    return pages


def _is_caption(rest: list[Item], top: float) -> bool:
    """Whether the words that would open the next page belong with the figure or output before them."""
    return not isinstance(rest[0][1], Paragraph) and isinstance(rest[1][1], Paragraph) and bool(fit(rest[:2], top))


def _revealed(page: Page, answers: set[int]) -> list[Page]:
    """The page as it stands before each answer, and then whole."""
    steps = {step for box in page.boxes for step in box.steps}
    cuts = sorted(step for step in steps & answers if step > page.opening_step)
    before = [_before(page, step) for step in cuts]
    openings = [page.opening_step, *cuts]
    return [replace(each, opening_step=opening) for each, opening in zip([*before, page], openings, strict=True)]


def _before(page: Page, step: int) -> Page:
    boxes = []
    for box in page.boxes:
        if count := sum(each < step for each in box.steps):
            boxes.append(replace(box, blocks=box.blocks[:count], steps=box.steps[:count]))
    return replace(page, boxes=boxes)


def _describe_pictures(page: Page) -> None:
    """A plot comes with no description, so it takes the words of its page, which say what it shows."""
    paragraphs = [block for box in [page.title, *page.boxes] for block in box.blocks if isinstance(block, Paragraph)]
    words = " — ".join(in_words(paragraph.runs) for paragraph in paragraphs)
    for place, box in enumerate(page.boxes):
        picture = box.blocks[0]
        if isinstance(picture, Picture) and not picture.description:
            page.boxes[place] = replace(box, blocks=[replace(picture, description=words)])
