"""What can be said of a wrong answer that is none of its question's declared mistakes."""

import ast
import math
from collections.abc import Callable
from functools import partial
from typing import Any

from ..language import tr
from .json_data import shown
from .matching import Range, as_number, each_float, fewest_decimals, matches

UNIT_RANGE = Range(0.5, 0.5)


def _cut_off(number: float) -> float:
    scale = 10 ** fewest_decimals(number)
    return float(math.trunc(number * scale) / scale)


# For each slip of notation: how it rewrites a right number, and whether the result must match exactly.
REWRITINGS: dict[str, list[tuple[Callable[[float], float], bool]]] = {
    "percentage": [
        (lambda x: 100 * x if abs(x) <= 1 else x, False),
        (lambda x: round(100 * x) if abs(x) <= 1 else x, True),
    ],
    "rounded_too_far": [(partial(round, ndigits=decimals), True) for decimals in (1, 2, 3)],
    "cut_off": [(_cut_off, True)],
}


def slip(pairs: list[tuple[Any, Any]], code: str = "") -> str | None:
    """The id of a general mistake that accounts for these wrong (actual, expected) pairs."""
    if not pairs:
        return None
    for name, rewritings in REWRITINGS.items():
        if all(_is_rewritten(actual, expected, rewritings) for actual, expected in pairs):
            return name
    if _divides_by_half_a_sum(code):
        return "missing_brackets"
    if any(_leaves_unit_range(actual, expected) for actual, expected in pairs):
        return "outside_0_to_1"
    return None


def _is_rewritten(actual: Any, expected: Any, rewritings: list[tuple[Callable[[float], float], bool]]) -> bool:
    if as_number(actual) == 0:
        return False
    return any(matches(actual, each_float(expected, change), exact) for change, exact in rewritings)


def _divides_by_half_a_sum(code: str) -> bool:
    """Whether the code has `a / b + c`, where `a / (b + c)` was probably meant."""
    try:
        tree = ast.parse(code)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False

    def is_division(node: ast.AST) -> bool:
        return isinstance(node, ast.BinOp) and isinstance(node.op, ast.Div)

    for node in ast.walk(tree):
        if (
            isinstance(node, ast.BinOp)
            and isinstance(node.op, ast.Add)
            and not any(map(is_division, ast.walk(node.right)))
        ):
            fraction: Any = node.left
            if is_division(fraction) and isinstance(fraction.right, ast.Name | ast.Constant):
                return True
    return False


def _leaves_unit_range(actual: Any, expected: Any) -> bool:
    if isinstance(actual, list) and isinstance(expected, list):
        numbers = [item for item in expected if isinstance(item, int | float)]
        is_all_rates = len(numbers) == len(expected) == len(actual) and all(0 <= item <= 1 for item in numbers)
        return is_all_rates and any(map(_leaves_unit_range, actual, expected))
    number = as_number(actual)
    return is_rate(expected) and number is not None and not UNIT_RANGE.holds(number)


def is_rate(expected: Any) -> bool:
    return isinstance(expected, float) and 0 < expected < 1


def wrong_form(name: str, actual: Any, expected: Any) -> str:
    """A sentence on an answer of the wrong shape or type; empty if only its value is wrong."""
    if isinstance(expected, list) and not isinstance(actual, list):
        count = len(expected)
        return tr(
            f"`{name}` should be {count} values, as a list, a tuple or an array, but it is a single one.",
            f"`{name}` 应该是 {count} 个值（列表、元组或数组），现在却只有一个。",
        )
    if isinstance(expected, list) and len(actual) != len(expected):
        return tr(
            f"`{name}` should have {len(expected)} items, but it has {len(actual)}.",
            f"`{name}` 应该有 {len(expected)} 项，现在却有 {len(actual)} 项。",
        )
    if isinstance(expected, list):
        inner = (wrong_form(f"{name}[{index}]", item, expected[index]) for index, item in enumerate(actual))
        return next(filter(None, inner), "")
    is_one_number = as_number(actual[0] if isinstance(actual, list) and len(actual) == 1 else actual) is not None
    if isinstance(expected, int | float) and not is_one_number:
        return tr(
            f"`{name}` should be one number, but it is {shown(actual)[:60]}.",
            f"`{name}` 应该是一个数，现在却是 {shown(actual)[:60]}。",
        )
    if isinstance(expected, str) and " " not in expected and (not isinstance(actual, str) or len(actual.split()) > 1):
        return tr(
            f"`{name}` should be one letter or word in quotes, and nothing else.",
            f"`{name}` 应该只是一个带引号的字母或词，不要写别的内容。",
        )
    return ""
