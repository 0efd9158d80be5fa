"""The group explorer as a picture."""

from typing import Any

from ..shared import controls, counts
from ..shared.columns import show_rate
from ..shared.picture import LEFT, RULE, TOP, WIDTH, Box, Picture, colour

_ROW = 64


def _share(picture: Picture, box: Box, measure: str, numbers: list[Any]) -> None:
    share, low, high, count, total = numbers
    picture.text(box.x, box.y + 16, "–" if share is None else show_rate(share), 16)
    picture.text(box.right, box.y + 17, f"{count}/{total}", 11, "muted", ha="right")
    y = box.y + 35
    picture.line([box.x, box.right], [y, y], RULE, 2)
    for end in (box.x, box.right):
        picture.line([end, end], [y - 7, y + 7], "muted", 1)
    if share is not None:
        picture.line([box.x + low * box.width, box.x + high * box.width], [y, y], colour(measure, 0.45), 14)
        picture.dot(box.x + share * box.width, y, "ink", 3.6, colour(measure), 1)
        picture.text(box.middle, y + 17, f"{show_rate(low)}–{show_rate(high)}", 11, "muted", ha="center")


def draw(picture: Picture, table: dict[str, Any], state: dict[str, Any]) -> float:
    words = table["words"]
    row = counts.current_row(table, state["threshold"], state["_own_row"])
    slider = Box(LEFT + 10, TOP, WIDTH - 20, 24)
    y = controls.threshold_controls(picture, slider, words, controls.slider_values(table), row["threshold"])
    if table["log"]:
        picture.text(slider.middle, TOP + 32, words["logAxis"], 11, "muted", ha="center")
    columns = Box(LEFT, y, WIDTH, _ROW).columns(130, 78, 180, 180, 180)
    headers = [words["group"], *(words["names"][measure] for measure in ("prevalence", *table["measures"]))]
    for column, header in zip(columns, headers, strict=True):
        picture.text(column.x, y + 14, header)
    y += 30
    for group, shares in zip(table["groups"], row["shares"], strict=True):
        picture.line([LEFT, LEFT + WIDTH], [y, y], RULE, 1)
        picture.text(LEFT, y + 17, group["name"], 14, room=145)
        picture.text(LEFT, y + 35, words["samples"].format(count=f"{group['samples']:,}"), 11, "muted")
        picture.text(columns[1].x, y + 25, show_rate(group["prevalence"]), 14)
        for column, measure, numbers in zip(columns[2:], table["measures"], shares, strict=True):
            _share(picture, column._replace(y=y), measure, numbers)
        y += _ROW
    picture.line([LEFT, LEFT + WIDTH], [y, y], RULE, 1)
    picture.text(LEFT, y + 16, words["hint"], 12, "muted")
    return y + 22
