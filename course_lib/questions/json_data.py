"""Answers and inputs as plain JSON data: the only form in which they pass between processes."""

from numbers import Number
from typing import Any

import numpy as np

MAX_ITEMS = 5000
MAX_TEXT = 300
MAX_DEPTH = 6


def plain(value: Any) -> Any:
    """Numbers, text, lists and dicts. Anything else, or anything too large, becomes a label such as "<function>"."""
    room = MAX_ITEMS

    def convert(item: Any, depth: int) -> Any:
        nonlocal room
        room -= 1
        is_array = hasattr(type(item), "__array__")
        if room < 0 or depth > MAX_DEPTH or (is_array and np.asarray(item).size > room):
            raise OverflowError
        if is_array:
            item = np.asarray(item).tolist()
        if item is None or isinstance(item, bool):
            return item
        if isinstance(item, int) and abs(item) < 2**63:
            return int(item)
        if isinstance(item, str):
            return encodable(item[:MAX_TEXT])
        if isinstance(item, Number) and hasattr(item, "__float__"):
            return float(item)
        if isinstance(item, dict):
            return {encodable(str(key)[:MAX_TEXT]): convert(entry, depth + 1) for key, entry in item.items()}
        if isinstance(item, set | frozenset):
            item = sorted(item, key=repr)
        if isinstance(item, list | tuple | range):
            return [convert(entry, depth + 1) for entry in item]
        return f"<{type(item).__name__}>"

    try:
        return convert(value, 0)
    except OverflowError:
        return "<too large>"


def encodable(text: str) -> str:
    """Without the lone surrogates that JSON can carry and a UTF-8 file cannot."""
    return text.encode(errors="replace").decode()


def as_argument(value: Any) -> Any:
    """What a function is called with: each list becomes a new NumPy array."""
    return np.array(value) if isinstance(value, list) else value


def shown(value: Any) -> str:
    """Plain data written as Python, with floats cut to a readable length."""
    if isinstance(value, list):
        return "[" + ", ".join(map(shown, value)) + "]"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key!r}: {shown(entry)}" for key, entry in value.items()) + "}"
    return repr(round(value, 6) if isinstance(value, float) else value)
