"""Many small digit images as one compact picture."""

import base64
import io
import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ...errors import InputError
from ...language import tr

SIDE = 28
_LARGEST_SHEET = 330_000  # characters. A notebook gets it twice, and all that it gets should be under 1 MB.
_COLUMNS = 48
_GREYS = (255, 170, 85, 0)


def checked_images(images: ArrayLike, count: int) -> NDArray[Any]:
    array = np.asarray(images)
    if array.shape not in ((count, SIDE * SIDE), (count, SIDE, SIDE)) or array.dtype.kind not in "buif":
        raise InputError(
            tr(
                f"images needs one row of 784 pixel values per sample, shape ({count}, 784), not {array.shape}.",
                f"images 应是每个样本一行、每行 784 个像素值，形状为 ({count}, 784)，而不是 {array.shape}。",
            )
        )
    return array.reshape(count, SIDE * SIDE)


def sprite_sheet(images: NDArray[Any], groups: list[NDArray[np.int64]]) -> dict[str, Any]:
    """One PNG of the images that the groups name, and each group as places in that PNG."""
    from PIL import Image

    used = np.unique(np.concatenate(groups))
    pixels = np.nan_to_num(images[used].astype(np.float32))
    pixels -= pixels.min()
    columns = min(_COLUMNS, len(used))
    tiles = np.zeros((math.ceil(len(used) / columns) * columns, SIDE * SIDE), np.uint8)
    tiles[: len(used)] = np.rint(pixels * ((len(_GREYS) - 1) / (pixels.max() or 1)))
    sheet = Image.fromarray(tiles.reshape(-1, columns, SIDE, SIDE).swapaxes(1, 2).reshape(-1, columns * SIDE))
    sheet.putpalette([grey for grey in _GREYS for _channel in "rgb"])
    file = io.BytesIO()
    sheet.save(file, "png", bits=2)
    return {
        "sheet": base64.b64encode(file.getvalue()).decode(),
        "groups": [np.searchsorted(used, group).tolist() for group in groups],
    }


def fitting_sheet(
    images: NDArray[Any], groups_of: Callable[[int], list[NDArray[np.int64]]], each: int
) -> tuple[int, dict[str, Any]]:
    """How many images of each group fit, up to `each`, and their `sprite_sheet`. Busy images compress less."""
    sheet = sprite_sheet(images, groups_of(each))
    while each > 1 and len(sheet["sheet"]) > _LARGEST_SHEET:
        each = max(each * _LARGEST_SHEET // len(sheet["sheet"]), 1)
        sheet = sprite_sheet(images, groups_of(each))
    return each, sheet


def digit_grid(digits: dict[str, Any], group: int, columns: int, rows: int) -> NDArray[np.uint8]:
    """One group of a `sprite_sheet`, laid out in a grid of greys, for a still picture."""
    from PIL import Image

    sheet = Image.open(io.BytesIO(base64.b64decode(digits["sheet"]))).convert("L")
    grid = Image.new("L", (columns * SIDE, rows * SIDE), 255)
    for slot, place in enumerate(digits["groups"][group]):
        top, left = (SIDE * each for each in divmod(place, sheet.width // SIDE))
        grid.paste(sheet.crop((left, top, left + SIDE, top + SIDE)), (slot % columns * SIDE, slot // columns * SIDE))
    return np.asarray(grid)
