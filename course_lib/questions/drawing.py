"""Small SVG pictures for questions. They are quick to make and a few kilobytes each, so every draw has its own."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape
from pathlib import Path

from .. import palette

WIDTH = 380  # about a phone's screen, so that its text is read at full size
_FONT = Path(__file__).parents[1] / "plots" / "font" / "CourseSansSC.otf"
_GRID = "#D9DDE1"


@dataclass(frozen=True)
class Figure:
    """`description` says in words all that the picture shows, for a reader who cannot see it."""

    svg: str
    description: str

    def png(self, zoom: float = 2) -> bytes:
        from resvg_py import svg_to_bytes

        fonts = {"font_files": [str(_FONT)], "sans_serif_family": "Course Sans SC"}
        return bytes(svg_to_bytes(self.svg, zoom=zoom, skip_system_fonts=True, **fonts))  # type: ignore[arg-type]


class Canvas:
    """Shapes in pixels, from the top left, on white whatever the page's theme."""

    def __init__(self, height: int) -> None:
        self.height = height
        self._shapes: list[str] = []

    def add(self, tag: str, content: str = "", /, **attributes: object) -> None:
        listed = " ".join(f'{name.replace("_", "-")}="{_short(value)}"' for name, value in attributes.items())
        self._shapes.append(f"<{tag} {listed}>{escape(content)}</{tag}>" if content else f"<{tag} {listed}/>")

    def text(self, x: float, y: float, words: object, **style: object) -> None:
        """Centred on the point, unless `text_anchor` says otherwise."""
        self.add("text", str(words), x=x, y=y + 5, **style)

    def upright_text(self, x: float, y: float, words: str) -> None:
        self.text(x, y, words, transform=f"rotate(-90 {_short(x)} {_short(y)})")

    def line(self, points: Iterable[tuple[float, float]], colour: str = palette.INK, **style: object) -> None:
        path = " ".join(f"{_short(x)},{_short(y)}" for x, y in points)
        self.add("polyline", points=path, fill="none", stroke=colour, **style)

    def box(self, x: float, y: float, width: float, height: float, **style: object) -> None:
        self.add("rect", x=x, y=y, width=width, height=height, **style)

    def figure(self, description: str) -> Figure:
        size = f'width="{WIDTH}" height="{self.height}"'
        svg = (
            f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {WIDTH} {self.height}" role="img" '
            f'font-family="sans-serif" font-size="14" text-anchor="middle" fill="{palette.INK}">'
            f'<rect {size} fill="#fff"/>{"".join(self._shapes)}</svg>'
        )
        return Figure(svg, description)


class Axes:
    """A framed plot that runs from the first tick to the last, with a row left above it for a legend."""

    LEFT, RIGHT, TOP = 58, WIDTH - 16, 34

    def __init__(self, canvas: Canvas, x_ticks: Sequence[float], y_ticks: Sequence[float]) -> None:
        self.canvas, self.x_ticks, self.y_ticks = canvas, x_ticks, y_ticks
        self.bottom = canvas.height - 46

    def at(self, x: float, y: float) -> tuple[float, float]:
        across = (x - self.x_ticks[0]) / (self.x_ticks[-1] - self.x_ticks[0])
        up = (y - self.y_ticks[0]) / (self.y_ticks[-1] - self.y_ticks[0])
        return float(self.LEFT + across * (self.RIGHT - self.LEFT)), float(self.bottom - up * (self.bottom - self.TOP))

    def draw_x(self, label: str, grid: bool = True) -> None:
        every = 1 if len(self.x_ticks) <= 12 else 2
        for index, tick in enumerate(self.x_ticks):
            x, _ = self.at(tick, self.y_ticks[0])
            self.canvas.line([(x, self.TOP if grid else self.bottom), (x, self.bottom + 4)], _GRID)
            if index % every == 0:
                self.canvas.text(x, self.bottom + 13, number(tick), font_size=12)
        self.canvas.line([(self.LEFT, self.bottom), (self.RIGHT, self.bottom)], palette.MUTED)
        self.canvas.text((self.LEFT + self.RIGHT) / 2, self.bottom + 33, label)

    def draw_y(self, label: str) -> None:
        for tick in self.y_ticks:
            _, y = self.at(self.x_ticks[0], tick)
            self.canvas.line([(self.LEFT - 4, y), (self.RIGHT, y)], _GRID)
            self.canvas.text(self.LEFT - 7, y, number(tick), font_size=12, text_anchor="end")
        self.canvas.upright_text(11, (self.TOP + self.bottom) / 2, label)


def number(value: float) -> str:
    return f"{round(float(value), 4):g}"


def _short(value: object) -> str:
    return f"{round(value, 1):g}" if isinstance(value, float) else escape(str(value))
