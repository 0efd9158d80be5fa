"""What an exported slide is made of, and its look. Lengths are in points."""

from dataclasses import dataclass, field

from ... import palette

WIDTH, HEIGHT = 960, 540
MARGIN = 40
FOOTER_TOP, FOOTER_SIZE = 510, 15
LINE, CODE_LINE = 1.36, 1.28  # these four are multiples of the text's size
PARAGRAPH_GAP, INDENT = 0.35, 1.3
PADDING, CELL_PADDING = 8, 4  # inside a listing or beside a cell's text; above and below a cell's text
ACCENT = palette.MODELS[0]
LINK = palette.CELLS["tp"]
SHADE, RULE = "#F1F3F6", "#C5CBD2"


@dataclass(frozen=True)
class Run:
    """Text in one style, made of "strong", "em", "code", "sub" and "sup". With "math", the text is LaTeX."""

    text: str
    style: frozenset[str] = frozenset()
    link: str = ""
    colour: str = ""


@dataclass
class Paragraph:
    """`depth` counts the lists and quotations around it. The first in each has a `marker`, such as "•" or "3."."""

    runs: list[Run]
    depth: int = 0
    marker: str = ""
    heading: int = 0

    @property
    def text(self) -> str:
        return "".join(run.text for run in self.runs)


@dataclass
class Listing:
    lines: list[list[Run]]
    is_output: bool = False


@dataclass
class Table:
    """The first row is the header. `alignments` has "left", "center" or "right" for each column."""

    rows: list[list[list[Run]]]
    alignments: list[str]


@dataclass
class Picture:
    """A PNG or JPEG, and the size at which its labels are as large as in a notebook."""

    content: bytes
    width: float
    height: float
    description: str = ""
    floats: bool = False  # to the right of the words


@dataclass
class Formula:
    """One on a line of its own."""

    latex: str


@dataclass
class WebPage:
    """What only a browser can show."""

    html: str


Block = Paragraph | Listing | Table | Picture | Formula


@dataclass
class Box:
    """One block, or several paragraphs, at a place on a page. `steps` says when each block appears."""

    blocks: list[Block]
    steps: list[int]
    left: float
    top: float
    width: float
    height: float
    size: float
    columns: list[float] = field(default_factory=list)  # a table's widths
    rows: list[float] = field(default_factory=list)  # and heights


@dataclass
class Page:
    """Steps up to `opening_step` show from the start. `links` names the web pages that go with it."""

    title: Box
    boxes: list[Box]
    is_cover: bool = False
    opening_step: int = 0
    notes: list[Paragraph] = field(default_factory=list)
    links: list[Run] = field(default_factory=list)


@dataclass
class Deck:
    title: str
    pages: list[Page]
    web_pages: dict[str, str]
