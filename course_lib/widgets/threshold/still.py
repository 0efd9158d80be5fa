"""The threshold explorer as a picture."""

from typing import Any

import numpy as np

from ..shared import controls, counts
from ..shared.chart import CURVE_COLUMNS, Chart, area_note, curve_chart, keys, score_chart
from ..shared.columns import CELLS, show_number, show_rate
from ..shared.digits import digit_grid
from ..shared.picture import LEFT, TOP, WIDTH, Box, Picture, colour

Table = dict[str, Any]
_BACKING = {"fc": "white", "lw": 0, "pad": 1}
_LOOKS = ("model", "other")


def _bars(chart: Chart, histogram: Table, side: int, row: Table) -> None:
    half = histogram["sides"][side]
    places, cursor = chart.across(histogram["edges"]), float(chart.across(row["threshold"]))
    left_cell, right_cell = CELLS[2 * side : 2 * side + 2]
    thin = np.clip(0.42 * np.diff(places[:-1]).min(initial=np.inf), 1.2, 5.5)
    passed = half["before"]
    for count, start, end in zip(half["counts"], places, places[1:] - 0.7, strict=False):
        passed += count
        cut = np.clip(cursor, start, end)
        if histogram["perScore"]:
            start, end = start - thin, start + thin
            cut = start if passed > row[left_cell] else end
        floor, top = chart.down([0, (count if side else -count) / half["top"]])
        for cell, left, right in ((left_cell, start, cut), (right_cell, cut, end)):
            if count and right > left:
                chart.picture.area([left, left, right, right], [floor, top, top, floor], cell)


def _histogram(picture: Picture, box: Box, table: Table, row: Table) -> None:
    words, histogram = table["words"], table["histogram"]
    halves = list(zip((-1, 1), histogram["sides"], strict=True))
    peaks = [(sign * half["peak"] / half["top"], half["peakLabel"]) for sign, half in halves]
    chart = score_chart(picture, box, table, words["histogram"], y=(-1.4, 1.4), y_ticks=[(0, ""), *peaks])
    for side, (sign, half) in enumerate(halves):
        _bars(chart, histogram, side, row)
        picture.text(chart.plot.middle, float(chart.down(1.3 * sign)), half["note"], 12, ha="center", bbox=_BACKING)
    chart.cursor(row["threshold"])
    chart.four_cells(table["classes"], [f"{cell.upper()} {row[cell]}" for cell in CELLS])
    off_axis = zip(("← {}", "{} →"), histogram["offAxis"], strict=True)
    chart.notes(*[("", form.format(words["offAxis"].format(count=f"{n:,}"))) for form, n in off_axis if n])


def _tradeoff(picture: Picture, box: Box, table: Table, row: Table) -> None:
    words, (low, high) = table["words"], table["view"]
    chart = score_chart(picture, box, table, words["tradeoff"])
    thresholds = np.array(table["rows"]["threshold"], dtype=float)
    in_view = (low <= thresholds) & (thresholds <= high)
    chart.cursor(row["threshold"])
    for measure in ("precision", "recall"):
        values = np.array(table["rows"][measure], dtype=float)
        chart.line(thresholds[in_view], values[in_view], measure, table["histogram"]["perScore"])
        chart.dot(row["threshold"], row[measure], measure, 5)
    chart.notes(*[(measure, words["names"][measure]) for measure in ("precision", "recall")])


def _matrix(picture: Picture, box: Box, table: Table, row: Table) -> None:
    each = table["digitsPerCell"]
    cells = counts.matrix(picture, box, table["words"], table["classes"], row, lift=14 if each else 0)
    for index, cell in enumerate(cells if each else []):
        strip = digit_grid(row["rows"]["digits"], 4 * row["index"] + index, each, 1)
        picture.image(Box(cell.middle - 14 * each, cell.y + cell.height / 2 + 10, 28 * each, 28), strip)


def _curve(picture: Picture, box: Box, curve: str, table: Table, rows: list[Table]) -> None:
    models, (x, y), steps = table["models"], CURVE_COLUMNS[curve], curve == "pr"
    chart = curve_chart(picture, box, curve, table["words"], models[0]["prevalence"])
    if table["withAreas"]:
        chart.under(models[0][x], models[0][y], "model", 0.1, steps)
    for index, (model, row, look) in enumerate(zip(models, rows, _LOOKS, strict=False)):
        chart.line(model[x], model[y], look, steps)
        chart.dot(row[x], row[y], look)
        if len(models) > 1:
            entry = look, f"{model['name'][:16]} {area_note(curve, model)}"
            keys(picture, chart.plot.right, chart.box.bottom + 10 + 16 * index, [entry])
    if table["withAreas"] and len(models) == 1:
        chart.notes(("", area_note(curve, models[0])))


def _second_model(picture: Picture, box: Box, table: Table, row: Table) -> None:
    words = table["words"]
    picture.rectangle(box, colour("other", 0.09), radius=8)
    label = f"{table['models'][1]['name']}{words['colon']}{words['threshold']} {show_number(row['threshold'])}"
    picture.text(box.x + 8, box.y + 16, label, room=280)
    slider = Box(box.x + 300, box.y + 4, box.width - 320, 24)
    controls.track(picture, slider, controls.slider_values(table["other"]), row["threshold"], "other")
    facts = [f"{cell.upper()} {row[cell]}" for cell in CELLS]
    facts += [f"{words['names'][measure]} {show_rate(row[measure])}" for measure in table["otherMeasures"]]
    if table["costs"]:
        facts.append(f"{words['totalCost']} {show_number(row['cost'])}")
    picture.text(box.x + 8, box.y + 40, "     ".join(facts), 12)


def _lower_panels(picture: Picture, y: float, table: Table, rows: list[Table]) -> float:
    shown = {*table["panels"], "matrix"} if table["digitsPerCell"] else table["panels"]
    widths = {"matrix": 330, "metrics": 260, "pr": 240, "roc": 240}
    widths = {panel: width for panel, width in widths.items() if panel in shown}
    if not widths:
        return y
    bottom = y + 242 + (34 if table["other"] else 0)
    if len(widths) == 4:  # the measures become a strip, so as not to squeeze the curves
        del widths["metrics"]
        counts.measures(picture, Box(LEFT, bottom + 8, WIDTH, 44), table["words"], table["measures"], rows[0])
        bottom += 54
    for panel, box in zip(widths, Box(LEFT, y, WIDTH, 242).columns(*widths.values()), strict=True):
        if panel == "matrix":
            _matrix(picture, box, table, rows[0])
        elif panel == "metrics":
            counts.measures(picture, box, table["words"], table["measures"], rows[0])
        else:
            _curve(picture, box, panel, table, rows)
    return bottom


def draw(picture: Picture, table: Table, state: Table) -> float:
    words, y = table["words"], float(TOP)
    row = counts.current_row(table, state["threshold"], state["_own_row"])
    rows = [row]
    for panel, draw_panel, height in (("histogram", _histogram, 170), ("tradeoff", _tradeoff, 130)):
        if panel in table["panels"]:
            draw_panel(picture, Box(LEFT, y, WIDTH, height), table, row)
            y += height
    slider = Box(LEFT + 58, y, WIDTH - 72, 24)
    y = controls.threshold_controls(picture, slider, words, controls.slider_values(table), row["threshold"])
    if table["costs"]:
        cost = f"{words['totalCost']} {show_number(row['cost'])} = {counts.cost_working(row, *table['costs'])}"
        picture.text(slider.middle, y + 4, cost, 14, ha="center")
        y += 22
    if table["other"]:
        rows.append(counts.current_row(table["other"], state["other_threshold"], state["_other_row"]))
        _second_model(picture, Box(LEFT, y, WIDTH, 52), table, rows[1])
        y += 60
    return _lower_panels(picture, y, table, rows)
