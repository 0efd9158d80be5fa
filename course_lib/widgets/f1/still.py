"""The F1 explorer as a picture."""

from typing import Any

from ..shared import controls, counts
from ..shared.chart import Chart
from ..shared.columns import unpacked
from ..shared.picture import LEFT, TOP, WIDTH, Box, Picture, colour


def draw(picture: Picture, table: dict[str, Any], state: dict[str, Any]) -> float:
    words, names, rates = table["words"], table["words"]["names"], table["rates"]
    precision, recall, beta = state["precision"], state["recall"], state["beta"]
    place, chosen = rates.index(precision) * len(rates) + rates.index(recall), table["betas"].index(beta)
    side, square = Box(LEFT, TOP, WIDTH, 382).columns(400, 380, gap=48)

    for y, name in ((80, "precision"), (136, "recall")):
        controls.slider(picture, side._replace(y=y), names[name], f"{state[name]:.2f}", rates, state[name], name)
    controls.slider(picture, side._replace(y=192), "β", f"{beta:g}", table["betas"], beta)
    picture.text(side.x, 254, words["leaning"][1 + (beta > 1) - (beta < 1)], 12, "muted")
    harmonic = words["harmonic"] if beta == 1 else words["weighted"].format(beta=f"{beta:g}")
    counts.meter(picture, side._replace(y=284), words["arithmetic"], unpacked(table["arithmetic"])[place], "tn")
    counts.meter(picture, side._replace(y=340), harmonic, unpacked(table["harmonic"][chosen])[place], "model")

    chart = Chart(picture, square, words["map"].format(beta=f"{beta:g}"), labels=(names["recall"], names["precision"]))
    for level, (xs, ys) in zip(table["levels"], table["contours"][chosen], strict=True):
        picture.area(chart.across([*xs, 1]), chart.down([*ys, 1]), "model", 0.055)
        chart.line(xs, ys, colour("model", 0.45), width=1)
        picture.text(float(chart.across(level)), float(chart.down(level)), str(level), 11, ha="center")
    chart.line([recall, recall], [0, precision], "precision")
    chart.line([0, recall], [precision, precision], "recall")
    chart.dot(recall, precision, "model", 8)
    return square.bottom
