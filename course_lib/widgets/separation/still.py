"""The separation explorer as a picture."""

from typing import Any

import numpy as np

from ..shared import controls, counts
from ..shared.chart import CURVE_COLUMNS, Chart, area_note, curve_chart, labelled
from ..shared.columns import CELLS, show_number, unpacked
from ..shared.picture import LEFT, TOP, WIDTH, Box, Picture


def _bells(picture: Picture, box: Box, table: dict[str, Any], state: dict[str, Any]) -> None:
    words, thresholds, share = table["words"], table["thresholds"], state["prevalence"]
    ends, ticks = (thresholds[0], thresholds[-1]), labelled([-4, -2, 0, 2, 4, 6])
    chart = Chart(picture, box, words["scores"], x=ends, y=(-1.05, 1.15), x_ticks=ticks, y_ticks=[(0, "")])
    offsets, heights = np.array(table["bell"])
    for cells, centre, size in ((CELLS[:2], 0, -1), (CELLS[2:], state["separation"], share / (1 - share))):
        for cell, limit in zip(cells, (np.minimum, np.maximum), strict=True):
            chart.under(limit(centre + offsets, state["threshold"]), heights * size, cell)
    picture.line(chart.across(state["separation"] + offsets), chart.down(heights), "tp", 1.5, "--")
    chart.cursor(state["threshold"])
    chart.dot(state["separation"], 1, "tp", 8)
    chart.four_cells(words["classes"], [cell.upper() for cell in CELLS])


def draw(picture: Picture, table: dict[str, Any], state: dict[str, Any]) -> float:
    words = table["words"]
    labels = {"separation": words["separation"], "prevalence": words["names"]["prevalence"]}
    labels["threshold"] = words["threshold"]
    apart, share, cut = (table[f"{name}s"].index(state[name]) for name in labels)
    if not table["withPrevalence"]:
        del labels["prevalence"]
    for name, box in zip(labels, Box(LEFT, TOP, WIDTH, 44).columns(*[WIDTH] * len(labels), gap=28), strict=True):
        shown = f"{100 * state[name]:g}%" if name == "prevalence" else show_number(state[name])
        controls.slider(picture, box, labels[name], shown, table[f"{name}s"], state[name])
    _bells(picture, Box(LEFT, TOP + 48, WIDTH, 180), table, state)

    steps, line = len(table["thresholds"]), apart * len(table["prevalences"]) + share
    columns = {
        "precision": unpacked(table["precision"])[line * steps : (line + 1) * steps],
        "recall": unpacked(table["recall"])[apart * steps : (apart + 1) * steps],
        "fpr": table["fpr"],
    }
    areas = {"roc_auc": table["roc_auc"][apart], "average_precision": table["average_precision"][apart][share]}
    side, *squares = Box(LEFT, TOP + 236, WIDTH, 250).columns(290, 248, 248)
    for index, (measure, column) in enumerate(columns.items()):
        place = side._replace(y=side.y + 40 + 66 * index)
        counts.meter(picture, place, words["names"][measure], column[cut], measure)
    for curve, box in zip(("roc", "pr"), squares, strict=True):
        xs, ys = (columns[measure] for measure in CURVE_COLUMNS[curve])
        chart = curve_chart(picture, box, curve, words, state["prevalence"])
        chart.under(xs, ys, "model", 0.1)
        chart.line(xs, ys, "model")
        chart.dot(xs[cut], ys[cut], "model")
        chart.notes(("", area_note(curve, areas)))
    return side.bottom
