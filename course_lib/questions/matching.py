"""Whether an answer is a right form of the expected one. Both are plain data."""

import math
import re
import unicodedata
from typing import Any

_LABEL = re.compile(r"\b(?:the|model|classifier|option|answer|curve)s?\b:?|模型|分类器|选项|答案|曲线|选")


def matches(actual: Any, expected: Any, exact: bool = False) -> bool:
    """Whole numbers must be equal. Others may be sensibly rounded, unless `exact`."""
    if isinstance(expected, dict):
        return (
            isinstance(actual, dict)
            and actual.keys() == expected.keys()
            and all(matches(actual[key], expected[key], exact) for key in expected)
        )
    if isinstance(expected, list):
        return (
            isinstance(actual, list)
            and len(actual) == len(expected)
            and all(matches(a, e, exact) for a, e in zip(actual, expected, strict=True))
        )
    if isinstance(actual, list) and len(actual) == 1:
        actual = actual[0]
    if isinstance(expected, str):
        return isinstance(actual, str) and _folded(expected) in (_folded(actual), _without_label(actual))
    if expected is None:
        return actual is None
    number = as_number(actual)
    return number is not None and _close(number, expected, exact or isinstance(expected, int))


def is_rounding_of(actual: Any, expected: Any) -> bool:
    """Whether each number is right, or the right one rounded to two decimals or more, however small it is."""
    if isinstance(actual, dict) and isinstance(expected, dict) and actual.keys() == expected.keys():
        return all(is_rounding_of(actual[key], expected[key]) for key in expected)
    if isinstance(actual, list) and isinstance(expected, list) and len(actual) == len(expected):
        return all(map(is_rounding_of, actual, expected))
    if matches(actual, expected):
        return True
    both_numbers = isinstance(actual, int | float) and isinstance(expected, float)
    return both_numbers and any(_is_rounded(actual, expected, decimals) for decimals in range(2, 9))


def letters(answer: Any) -> Any:
    """The options chosen, as sorted capitals: "c, a" and ["A", "C"] both give "AC"."""
    if isinstance(answer, list) and all(isinstance(item, str) for item in answer):
        answer = "".join(answer)
    if not isinstance(answer, str):
        return answer
    return "".join(sorted(set(re.sub(r"\band\b|和|\W", "", _without_label(answer)).upper())))


def each_float(value: Any, change: Any) -> Any:
    """The same data with `change` applied to every finite float."""
    if isinstance(value, list):
        return [each_float(item, change) for item in value]
    if isinstance(value, dict):
        return {key: each_float(item, change) for key, item in value.items()}
    return change(value) if isinstance(value, float) and math.isfinite(value) else value


def fewest_decimals(expected: float) -> int:
    """The coarsest rounding that passes: two decimals, more for a tiny value, fewer for a large one."""
    magnitude = math.floor(math.log10(abs(expected))) if expected else 0
    return max(2, 1 - magnitude) if magnitude < 1 else max(0, 2 - magnitude)


def _folded(text: str) -> str:
    # NFKC turns the full-width letters and digits of a Chinese keyboard into ordinary ones.
    return unicodedata.normalize("NFKC", text).strip().casefold()


def _without_label(text: str) -> str:
    """What is left of "Model B" or "选项 B" is "b"."""
    return _LABEL.sub("", _folded(text)).strip(" .。()")


def as_number(value: Any) -> float | None:
    if isinstance(value, int | float):
        return value
    if not isinstance(value, str):
        return None
    text = _folded(value)
    numerator, _, denominator = (text[:-1] + "/100" if text.endswith("%") else text).partition("/")
    try:
        return float(numerator) / float(denominator or 1)
    except (ValueError, ZeroDivisionError):
        return None


def _close(actual: float, expected: float, exact: bool) -> bool:
    if math.isnan(expected):
        return math.isnan(actual)
    if math.isclose(actual, expected, rel_tol=1e-12, abs_tol=1e-12):
        return True
    if exact or math.isinf(expected) or expected == 0:
        return False
    decimals = fewest_decimals(expected)
    return _is_rounded(actual, expected, decimals) or abs(actual - expected) < 10.0**-decimals / 10


def _is_rounded(actual: float, expected: float, decimals: int) -> bool:
    """A half may have gone either way."""
    return abs(actual - expected) <= 10.0**-decimals * 0.500001 and math.isclose(actual, round(actual, decimals))
