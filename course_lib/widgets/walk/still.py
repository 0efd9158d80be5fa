"""The curve walk as a picture. A walk that has not begun is shown at its end, since its start is an empty chart."""

from typing import Any

from ..shared import controls, counts
from ..shared.chart import CURVE_COLUMNS, Chart, curve_chart
from ..shared.columns import CELLS, show_number, show_rate
from ..shared.picture import LEFT, RULE, TOP, WIDTH, Box, Picture, colour

_PAIR_LOOKS = {1: ("model", 0.3, "1"), 0: ("model", 0.15, "½"), -1: ("fp", 0.16, "0")}


def _short(score: float) -> str:
    return show_number(round(score) if abs(score) >= 1000 else float(f"{score:.4g}"))


def _samples(picture: Picture, y: float, table: dict[str, Any], threshold: float) -> float:
    scores = table["scores"]
    few = len(scores) <= 24
    across, size = (len(scores), 30) if few else (43, 15)
    for index, (score, is_positive) in enumerate(zip(scores, table["isPositive"], strict=True)):
        line, place = divmod(index, across)
        x, top, is_picked = LEFT + (place + 0.5) * WIDTH / across, y + 19 * line, score >= threshold
        cell = CELLS[2 * is_positive + is_picked]
        fill = colour(cell) if is_picked else "white"
        picture.rectangle(Box(x - size / 2, top, size, size), fill, colour(cell), size / 2 if is_positive else 4, 2)
        if few:
            picture.text(x, top + 15, "+" if is_positive else "−", 17, "white" if cell == "tp" else "ink", ha="center")
            picture.text(x, top + 42, _short(score), 12, ha="center")
    return top + (52 if few else 20)


def _pairs(picture: Picture, box: Box, table: dict[str, Any], step: int) -> None:
    words, rows, pairs = table["words"], table["rows"], table["pairs"]
    across, up = len(pairs["negatives"]), len(pairs["positives"])
    few = across <= 10 and up <= 12
    box = box._replace(height=box.width - 8)
    options: dict[str, Any] = {"x": (0, across), "y": (0, up), "x_ticks": (), "y_ticks": (), "left": 54}
    chart = Chart(picture, box, words["pairs"], labels=words["pairAxes"], **options)
    xs, ys = chart.across(range(across + 1)), chart.down(range(up + 1))
    for y, outcomes in enumerate(pairs["outcomes"]):
        settled = outcomes[: rows["fp"][step]]
        # Along a row the negatives' scores fall, so each outcome is one run.
        for outcome in sorted(set(settled)):
            look, strength, mark = _PAIR_LOOKS[outcome]
            first = settled.index(outcome)
            last = first + settled.count(outcome)
            run = Box(xs[first], ys[y + 1], xs[last] - xs[first], ys[y] - ys[y + 1])
            picture.rectangle(run, colour(look, strength))
            for x in range(first, last) if few else ():
                picture.text((xs[x] + xs[x + 1]) / 2, run.y + run.height / 2, mark, ha="center")
    for x in xs if few else ():
        picture.line([x, x], ys[[0, -1]], RULE, 1)
    for y in ys if few else ():
        picture.line(xs[[0, -1]], [y, y], RULE, 1)
    for x, score in enumerate(pairs["negatives"] if few else ()):
        picture.text((xs[x] + xs[x + 1]) / 2, ys[0] + 10, _short(score), 11, "muted", ha="center")
    for y, score in enumerate(pairs["positives"] if few else ()):
        picture.text(xs[0] - 7, (ys[y] + ys[y + 1]) / 2, _short(score), 11, "muted", ha="right")
    chart.line(rows["fp"][: step + 1], rows["tp"][: step + 1], "model")


def draw(picture: Picture, table: dict[str, Any], state: dict[str, Any]) -> float:
    words, rows, curve, pairs = table["words"], table["rows"], table["curve"], table["pairs"]
    last = len(rows["threshold"]) - 1
    step = state["step"] or last
    row = counts.row_of(rows, step)
    picture.text(LEFT + WIDTH, 25, f"{words['threshold']} {show_number(row['threshold'])}", 14, ha="right")
    picture.text(LEFT, TOP + 4, words["ranked"], 12, "muted")
    top = _samples(picture, TOP + 20, table, row["threshold"])
    controls.track(picture, Box(LEFT + 10, top, WIDTH - 20, 24), range(last + 1), step)
    picture.text(LEFT + WIDTH / 2, top + 36, table["stories"][step], 15, ha="center")

    panels, (x, y) = Box(LEFT, top + 56, WIDTH, 280), CURVE_COLUMNS[curve]
    if pairs:
        side, square, grid = panels.columns(220, 278, 288)
        _pairs(picture, grid, table, step)
        wins, ties, _losses = pairs["tallies"][step]
        for index, (label, tally) in enumerate(zip(words["outcomes"], pairs["tallies"][step], strict=True)):
            picture.text(side.x, side.y + 170 + 22 * index, label)
            picture.text(side.right, side.y + 170 + 22 * index, str(tally), ha="right")
        share = words["share"].format(wins=wins, ties=ties, pairs=len(pairs["positives"]) * len(pairs["negatives"]))
        picture.text(side.x, side.y + 244, share + (f" = {show_rate(table['roc_auc'])}" if step == last else ""))
        side = side._replace(height=150)
    else:
        cells, side, square = panels.columns(310, 200, 278)
        counts.matrix(picture, cells._replace(height=270), words, words["classes"], row)
    counts.measures(picture, side, words, [y, x], row)
    chart = curve_chart(picture, square, curve, words, rows["precision"][last])
    xs, ys = rows[x][: step + 1], rows[y][: step + 1]
    if pairs:
        chart.under(xs, ys, "model", 0.1, steps=curve == "pr")
        if step == last:
            chart.notes(("", f"{'AP' if curve == 'pr' else 'AUC'} {show_rate(table['area'])}"))
    chart.line(xs, ys, "model", steps=curve == "pr")
    for visited in range(step) if last <= 30 else ():
        chart.dot(xs[visited], ys[visited], "model", 1.5)
    chart.dot(row[x], row[y], "model")
    return panels.bottom
