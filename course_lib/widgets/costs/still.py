"""The cost explorer as a picture."""

from typing import Any

import numpy as np

from ..shared import controls, counts
from ..shared.chart import labelled, score_chart
from ..shared.columns import show_number
from ..shared.picture import LEFT, TOP, WIDTH, Box, Picture


def draw(picture: Picture, table: dict[str, Any], state: dict[str, Any]) -> float:
    words, (low, high) = table["words"], table["view"]
    row = counts.current_row(table, state["threshold"], state["_own_row"])
    priced = [(price["fp"], price["fn"]) for price in table["prices"]].index((state["fp_cost"], state["fn_cost"]))
    price, cost = table["prices"][priced], row["costs"][priced]
    thresholds = np.array(table["rows"]["threshold"], dtype=float)
    costs, top = np.array(table["rows"]["costs"])[:, priced], price["ticks"][-1]
    best = table["rows"]["threshold"].index(price["cheapest"])

    box = Box(LEFT, TOP, WIDTH, 210)
    chart = score_chart(picture, box, table, words["curve"], y=(0, top), y_ticks=labelled(price["ticks"]))
    chart.notes(("fp", words["fromFp"]), ("fn", words["fromFn"]))
    in_view = (low <= thresholds) & (thresholds <= high)
    chart.under(thresholds[in_view], costs[in_view], "fn", 0.55, steps=True)
    for look, alpha in (("white", 1), ("fp", 0.55)):
        chart.under(thresholds[in_view], np.array(price["fromFp"])[in_view], look, alpha, steps=True)
    chart.line(thresholds[in_view], np.where(costs <= top, costs, np.nan)[in_view], "ink", steps=True)
    chart.cursor(row["threshold"])
    chart.dot(thresholds[best], costs[best], "recall", 10, fill="none")
    if cost <= top:
        chart.dot(row["threshold"], cost, "ink")
    else:
        picture.text(float(chart.across(row["threshold"])) - 6, chart.plot.y + 9, f"↑ {show_number(cost)}", ha="right")
    slider = chart.plot._replace(y=box.bottom)
    y = controls.threshold_controls(picture, slider, words, controls.slider_values(table), row["threshold"])

    side, cells = Box(LEFT, y, WIDTH, 244).columns(380, 410, gap=38)
    ratio = f"{show_number(price['fp'])} : {show_number(price['fn'])}"
    controls.slider(picture, side._replace(y=y + 20), words["ratio"], ratio, range(len(table["prices"])), priced)
    totals = [
        (y + 96, words["totalCost"], cost, counts.cost_working(row, price["fp"], price["fn"])),
        (y + 156, words["lowest"], costs[best], f"{words['threshold']} {show_number(thresholds[best])}"),
    ]
    for at, label, amount, working in totals:
        picture.text(side.x, at, label, 14)
        picture.text(side.right, at, show_number(amount), 24, ha="right")
        picture.text(side.x, at + 22, working, 13, "muted")
    counts.matrix(picture, cells, words, table["classes"], row)
    return cells.bottom
