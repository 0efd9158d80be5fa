"""The calibration explorer as a picture."""

from typing import Any

from ..shared import controls, counts
from ..shared.chart import Chart
from ..shared.columns import show_rate
from ..shared.picture import LEFT, TOP, WIDTH, Box, Picture


def draw(picture: Picture, table: dict[str, Any], state: dict[str, Any]) -> float:
    words, weights = table["words"], table["weights"]
    chosen = weights.index(state["weight"])
    model, plain = table["models"][chosen], table["models"][table["plain"]]
    plain_weight = table["labels"][table["plain"]]
    side, square = Box(LEFT, TOP, WIDTH, 386).columns(410, 384, gap=34)

    controls.slider(
        picture, side._replace(y=TOP + 10), words["weight"], table["labels"][chosen], weights, weights[chosen]
    )
    meters = [
        (words["mean"], model["mean"], words["meanNote"], table["prevalence"]),
        (words["brier"], model["brier"], words["brierNote"], plain["brier"]),
        (words["names"]["roc_auc"], model["roc_auc"], words["aucNote"], plain["roc_auc"]),
    ]
    for index, (label, value, note, compared) in enumerate(meters):
        working = note.format(weight=plain_weight, value=show_rate(compared))
        counts.meter(picture, side._replace(y=TOP + 70 + 60 * index), label, value, "model", working)

    box = side._replace(y=TOP + 256, height=124)
    spread = Chart(picture, box, words["spread"], y=(0, 1.05), y_ticks=[(0, "")], left=8)
    width = 1 / len(model["bars"])
    for bar, height in enumerate(model["bars"]):
        spread.under([bar * width, (bar + 0.9) * width], [height, height], "model", 0.55)
    spread.dotted([table["prevalence"]] * 2, [0, 1.05])
    spread.cursor(model["mean"])
    spread.notes(("ink", words["mean"]), ("muted", words["observed"]))

    diagram = Chart(picture, square, words["diagram"], labels=(words["predicted"], words["observed"]))
    diagram.notes(("other", words["atWeight"].format(weight=plain_weight)), ("muted", words["diagonal"]))
    diagram.dotted([0, 1], [0, 1])
    diagram.line(plain["predicted"], plain["observed"], "other")
    diagram.line(model["predicted"], model["observed"], "model")
    for predicted, observed in zip(model["predicted"], model["observed"], strict=True):
        diagram.dot(predicted, observed, "model", 4)
    return square.bottom
