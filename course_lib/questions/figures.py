"""The figures that a question can be read from. Each text is a string or an (English, Chinese) pair."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from .. import palette
from ..errors import InputError
from ..language import tr
from .definitions import Text, twin
from .drawing import WIDTH, Axes, Canvas, Figure, number

TENTHS = tuple(step / 10 for step in range(11))
_DASHES = ("none", "7 4", "2 4", "10 3 2 3")  # so that lines differ on paper too
_POSITIVE = palette.CELLS["tp"]
_CLASSES = (("positive", "正类"), ("negative", "反类"))


def _say(text: Text) -> str:
    return tr(*twin(text))


def matrix(counts: Any, classes: Sequence[Text], rows: str = "actual") -> Figure:
    """`counts[i][j]` were of class i and predicted as j. With rows="predicted" it is drawn the other way round."""
    if rows not in ("actual", "predicted"):
        raise InputError('rows must be "actual" or "predicted".')
    names, table = [_say(name) for name in classes], np.asarray(counts)
    down, across = tr("Actual", "实际"), tr("Predicted", "预测")
    if rows == "predicted":
        table, down, across = table.T, across, down
    left, top, height = 122, 54, 52 if len(names) == 2 else 40
    width = (WIDTH - 8 - left) / len(names)
    canvas = Canvas(top + height * len(names) + 8)
    canvas.text(left + width * len(names) / 2, 14, across)
    canvas.upright_text(12, top + height * len(names) / 2, down)
    described = []
    for row, name in enumerate(names):
        canvas.text(left + width * (row + 0.5), top - 14, name, fill=palette.MUTED)
        canvas.text(left - 8, top + height * (row + 0.5), name, fill=palette.MUTED, text_anchor="end")
        for column, count in enumerate(table[row]):
            x, y = left + width * column, top + height * row
            canvas.box(x, y, width, height, fill="#F3F5F7", stroke=palette.MUTED)
            canvas.text(x + width / 2, y + height / 2, number(count), font_size=18)
            described.append(f"{down} {name}, {across} {names[column]}: {number(count)}")
    return canvas.figure(tr("A confusion matrix. ", "混淆矩阵。") + "; ".join(described))


def curves(
    lines: Mapping[Text, tuple[Sequence[float], Sequence[float]]],
    x_label: Text,
    y_label: Text,
    *,
    x_ticks: Sequence[float] = TENTHS,
    y_ticks: Sequence[float] = TENTHS,
    points: Mapping[str, tuple[float, float]] | None = None,
    diagonal: bool = False,
    dots: bool = True,
) -> Figure:
    """Up to four lines, each a name with its x and y values. A line named "" has no legend. `points` are lettered."""
    canvas = Canvas(340)
    axes = Axes(canvas, x_ticks, y_ticks)
    axes.draw_x(_say(x_label))
    axes.draw_y(_say(y_label))
    if diagonal:
        canvas.line([axes.at(0, 0), axes.at(1, 1)], palette.MUTED, stroke_dasharray="3 3")
    described = []
    for index, (name, (xs, ys)) in enumerate(lines.items()):
        pairs = list(zip(xs, ys, strict=True))
        colour, style = palette.MODELS[index], {"stroke_width": 2.5, "stroke_dasharray": _DASHES[index]}
        canvas.line([axes.at(*pair) for pair in pairs], colour, **style)
        for x, y in (axes.at(*pair) for pair in pairs if dots):
            canvas.add("circle", cx=x, cy=y, r=3, fill=colour)
        if name:
            start = axes.LEFT + index * (axes.RIGHT - axes.LEFT) / len(lines)
            canvas.line([(start, 12), (start + 28, 12)], colour, **style)
            canvas.text(start + 33, 12, _say(name), text_anchor="start")
        described.append(f"{_say(name)} {' '.join(map(_pair, pairs[:: len(pairs) // 16 + 1]))}".strip())
    for letter, point in (points or {}).items():
        x, y = axes.at(*point)
        canvas.add("circle", cx=x, cy=y, r=9, fill="#fff", stroke=palette.INK)
        canvas.text(x, y - 0.5, letter, font_size=13)
        described.append(f"{letter} {_pair(point)}")
    opening = tr(f"{_say(y_label)} against {_say(x_label)}. ", f"横轴为{_say(x_label)}，纵轴为{_say(y_label)}。")
    return canvas.figure(opening + "; ".join(described))


def _pair(point: Sequence[float]) -> str:
    return f"({number(round(point[0], 3))}, {number(round(point[1], 3))})"


def histogram(
    edges: Sequence[float],
    positives: Sequence[int],
    negatives: Sequence[int],
    threshold: float | None = None,
    classes: Sequence[Text] = _CLASSES,
) -> Figure:
    """The count of each class in each band of scores, written over its bar. Keep to eight bands or fewer."""
    canvas = Canvas(250)
    axes = Axes(canvas, edges, (0, 1.2 * max(*positives, *negatives)))
    axes.LEFT = 20
    axes.draw_x(tr("Score", "分数"), grid=False)
    styles = [{"fill": _POSITIVE, "stroke": _POSITIVE}, {"fill": "#fff", "stroke": palette.INK}]
    described = []
    for side, (counts, name, style) in enumerate(zip((positives, negatives), classes, styles, strict=True)):
        canvas.box(20 + 170 * side, 5, 14, 14, **style)
        canvas.text(40 + 170 * side, 12, _say(name), text_anchor="start")
        for low, high, count in zip(edges[:-1], edges[1:], counts, strict=True):
            (left, top), (right, bottom) = axes.at(low, count), axes.at(high, 0)
            width = (right - left - 8) / 2
            canvas.box(left + 4 + side * width, top, width, bottom - top, **style)
            canvas.text(left + 4 + (side + 0.5) * width, top - 9, count, font_size=13)
            described.append(f"{_say(name)} {number(low)}–{number(high)}: {count}")
    if threshold is not None:
        x, _ = axes.at(threshold, 0)
        canvas.line([(x, 46), (x, axes.bottom)], palette.PRECISION, stroke_width=2, stroke_dasharray="5 3")
        described.append(tr("threshold ", "阈值 ") + number(threshold))
        canvas.text(x, 35, described[-1], fill=palette.PRECISION)
    return canvas.figure(tr("A histogram of scores. ", "分数的直方图。") + "; ".join(described))


def ranking(labels: Sequence[int], scores: Sequence[float], classes: Sequence[Text] = _CLASSES) -> Figure:
    """Up to ten samples from the highest score to the lowest: round for a positive, square for a negative."""
    canvas = Canvas(118)

    def mark(x: float, y: float, is_positive: bool, size: float) -> None:
        if is_positive:
            canvas.add("circle", cx=x, cy=y, r=size, fill=_POSITIVE)
        else:
            canvas.box(x - size + 1, y - size + 1, 2 * size - 2, 2 * size - 2, fill="#fff", stroke=palette.INK)

    for side, name in enumerate(classes):
        mark(27 + 170 * side, 12, side == 0, 7)
        canvas.text(40 + 170 * side, 12, _say(name), text_anchor="start")
    described = []
    for place, index in enumerate(np.argsort(-np.asarray(scores), kind="stable")):
        x = 8 + (place + 0.5) * (WIDTH - 16) / len(labels)
        mark(x, 50, bool(labels[index]), 12)
        canvas.text(x, 78, number(scores[index]), font_size=13)
        described.append(f"{number(scores[index])} {_say(classes[0 if labels[index] else 1])}")
    caption = tr("Scores, from highest to lowest", "分数，从高到低")
    canvas.text(WIDTH / 2, 104, caption, fill=palette.MUTED)
    return canvas.figure(f"{caption}: " + "; ".join(described))


def intervals(
    rows: Mapping[Text, tuple[float, float, float]], label: Text, ticks: Sequence[float], mark: float | None = None
) -> Figure:
    """Each row's (low, estimate, high) as a dot on a bar. `mark` draws a reference line, such as a difference of 0."""
    canvas = Canvas(Axes.TOP + 44 * len(rows) + 46)
    axes = Axes(canvas, ticks, (len(rows), 0))
    axes.LEFT, axes.TOP = 104, 10
    axes.draw_x(_say(label))
    if mark is not None:
        canvas.line([axes.at(mark, 0), axes.at(mark, len(rows))], stroke_dasharray="5 3")
    described = []
    for row, (name, values) in enumerate(rows.items()):
        low, (x, y), high = (axes.at(value, row + 0.5) for value in values)
        canvas.line([low, high], palette.MODELS[0], stroke_width=3)
        canvas.add("circle", cx=x, cy=y, r=5, fill=palette.MODELS[0])
        canvas.text(axes.LEFT - 10, y, _say(name), text_anchor="end")
        described.append(f"{_say(name)}: {number(values[1])} ({number(values[0])}–{number(values[2])})")
    return canvas.figure(_say(label) + tr(". ", "。") + "; ".join(described))
