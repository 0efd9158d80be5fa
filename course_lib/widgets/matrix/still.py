"""The matrix explorer as a picture."""

from typing import Any

import numpy as np

from ..shared.chart import vertical
from ..shared.digits import digit_grid
from ..shared.picture import LEFT, RULE, TOP, WIDTH, Box, Picture, colour


def _percent(share: float | None) -> str:
    return "–" if share is None else f"{100 * share:.1f}"


def _board(picture: Picture, box: Box, table: dict[str, Any], state: dict[str, Any]) -> None:
    words, classes, values = table["words"], table["classes"], table[state["mode"]]
    size = len(classes)
    grid = Box(box.x + 70, box.y + 38, box.width - 70, box.height - 38)
    width, height = grid.width / size, grid.height / size
    picture.text(grid.middle, box.y + 8, words["predicted"], 12, "muted", ha="center")
    vertical(picture, box.x + 8, grid.y + grid.height / 2, words["actual"])
    for index, name in enumerate(classes):
        picture.text(grid.x + (index + 0.5) * width, grid.y - 10, name, room=width, ha="center")
        picture.text(grid.x - 5, grid.y + (index + 0.5) * height, name, room=50, ha="right")
    amounts = np.nan_to_num(np.array(values, dtype=float)).reshape(size, size)
    is_right = np.eye(size, dtype=bool)
    for (row, column), amount in np.ndenumerate(amounts):
        largest = amounts[is_right == (row == column)].max() or 1
        fill = colour("tp", 0.45 * amount / largest) if row == column else colour("fp", 0.7 * amount / largest)
        tile = Box(grid.x + column * width + 1, grid.y + row * height + 1, width - 2, height - 2)
        picture.rectangle(tile, fill, colour("ink") if [row, column] == list(state["cell"]) else "none", 4, 2.5)
        value = values[row * size + column]
        text = str(value) if state["mode"] == "counts" else _percent(value)
        picture.text(tile.middle, tile.y + tile.height / 2, text, min(13, 150 / size), ha="center")


def draw(picture: Picture, table: dict[str, Any], state: dict[str, Any]) -> float:
    words, classes, (row, column) = table["words"], table["classes"], state["cell"]
    board, side = Box(LEFT, TOP, WIDTH, min(430, 60 + 70 * len(classes))).columns(490, 310, gap=28)
    _board(picture, board, table, state)
    chosen, named = row * len(classes) + column, {"actual": classes[row], "predicted": classes[column]}
    picture.text(side.x, side.y + 30, words["cell"].format_map(named), 16, room=side.width)
    facts = [(words["samples"], str(table["counts"][chosen]))]
    for label, share in ((words["ofRow"], table["row"][chosen]), (words["ofColumn"], table["column"][chosen])):
        facts.append((label.format_map(named), words["undefined"] if share is None else f"{_percent(share)}%"))
    for index, (label, amount) in enumerate(facts):
        y = side.y + 62 + 24 * index
        picture.text(side.x, y, label, room=side.width - 60)
        picture.text(side.right, y, amount, ha="right")
        picture.line([side.x, side.right], [y + 12, y + 12], RULE, 1)
    if not table["digits"]:
        return board.bottom
    count = len(table["digits"]["groups"][chosen])
    picture.text(side.x, side.y + 142, words["first"].format(count=count) if count else words["empty"], 12, "muted")
    gallery = Box(side.x, side.y + 158, side.width, side.width * 4 / 6)
    picture.image(gallery, digit_grid(table["digits"], chosen, 6, table["gallery"] // 6))
    return max(board.bottom, gallery.bottom)
