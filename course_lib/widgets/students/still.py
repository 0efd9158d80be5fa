"""The class explorer as a picture."""

from typing import Any

from ..shared import controls, counts
from ..shared.chart import vertical
from ..shared.columns import CELLS
from ..shared.picture import LEFT, TOP, WIDTH, Box, Picture, colour

_ACROSS = 16
_SEAT = 40


def _student(picture: Picture, x: float, y: float, size: float, cell: str, score: float) -> None:
    """Girls are round and boys square. Picked students are filled."""
    fill = colour(cell) if cell in ("tp", "fp") else "white"
    picture.dot(x, y + 5, cell, 3.8, fill, 1.3)
    radius = size / 2 if cell in ("tp", "fn") else 3
    picture.rectangle(Box(x - size / 2, y + 11, size, size), fill, colour(cell), radius, 1.3)
    look = "white" if cell == "tp" else "ink"
    picture.text(x, y + 11 + size / 2, f"{score:.2f}"[1:], 0.5 * size, look, ha="center")


def draw(picture: Picture, table: dict[str, Any], state: dict[str, Any]) -> float:
    words, scores, threshold = table["words"], table["scores"], float(state["threshold"])
    hundredths = [step / 100 for step in range(101)]
    y = controls.threshold_controls(picture, Box(LEFT + 10, TOP, WIDTH - 20, 24), words, hundredths, threshold)
    width = (WIDTH - (226 if table["measures"] else 26)) / 2
    seat_width = (width - 16) / _ACROSS
    ranked = sorted(range(len(scores)), key=lambda student: -scores[student])
    row: dict[str, Any] = dict.fromkeys(CELLS, 0)

    for girls, top, height in ((False, y + 20, 5 * _SEAT + 38), (True, y + 5 * _SEAT + 62, 2 * _SEAT + 38)):
        rooms = {CELLS[2 * girls + side]: Box(LEFT + 22 + side * (width + 4), top, width, height) for side in (0, 1)}
        vertical(picture, LEFT + 9, top + height / 2, words["rows"][girls])
        for cell, room in rooms.items():
            picture.rectangle(room, colour(cell, 0.17), radius=8)
        for seat, student in enumerate(each for each in ranked if table["isGirl"][each] == girls):
            is_picked = (scores[student] >= threshold) != (student in state["flipped"])
            cell = CELLS[2 * girls + is_picked]
            row[cell] += 1
            line, place = divmod(seat, _ACROSS)
            x = rooms[cell].x + 8 + (place + 0.5) * seat_width
            _student(picture, x, top + 34 + line * _SEAT, 0.9 * seat_width, cell, scores[student])
        for name, (cell, room) in zip(words["columns"], rooms.items(), strict=True):
            picture.text(room.x + 8, top + 17, f"{cell.upper()} {words['cells'][cell]}", 12)
            picture.text(room.right - 8, top + 17, str(row[cell]), 22, ha="right")
            if not girls:
                picture.text(room.middle, y + 8, name, 12, "muted", ha="center")

    row |= {name: grid[row["tp"]][row["fp"]] for name, grid in table["measures"].items()}
    counts.measures(picture, Box(LEFT + WIDTH - 180, y, 180, 380), words, list(table["measures"]), row)
    return top + height
