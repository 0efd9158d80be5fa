"""Whether an answer is a right form of the expected one. Both are plain data."""

import math
import re
import unicodedata
from typing import Any, NamedTuple

_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?")
_MARKS = str.maketrans("。−–—", ".---")
_LABEL = re.compile(r"\b(?:the|model|classifier|option|answer|curve)s?\b:?|模型|分类器|选项|答案|曲线|选")


class Range(NamedTuple):
    centre: float
    radius: float

    def holds(self, number: float) -> bool:
        return abs(number - self.centre) <= self.radius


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
    return number is not None and _close(number, expected, exact)


def is_rounding_of(actual: Any, expected: Any) -> bool:
    """Whether each number is right, or the right one rounded to two decimals or more, however small it is."""
    if isinstance(actual, dict) and isinstance(expected, dict) and actual.keys() == expected.keys():
        return all(is_rounding_of(actual[key], expected[key]) for key in expected)
    if isinstance(actual, list) and isinstance(expected, list) and len(actual) == len(expected):
        return all(map(is_rounding_of, actual, expected))
    if matches(actual, expected):
        return True
    both_numbers = isinstance(actual, int | float) and isinstance(expected, float)
    return both_numbers and any(
        each.holds(actual) for decimals in range(2, 9) for each in _roundings(expected, decimals)
    )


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
    """A number, or text such as "2/3", "57%", "0,6" or "3,200"."""
    if isinstance(value, int | float):
        return value
    if not isinstance(value, str):
        return None
    numerator, slash, denominator = _folded(value).translate(_MARKS).partition("/")
    try:
        return _decimal(numerator) / (_decimal(denominator) if slash else 1)
    except (ValueError, ZeroDivisionError):
        return None


def _decimal(text: str) -> float:
    digits = text.strip().removesuffix("%").strip()
    # Commas set off thousands where they can. Any other is a decimal comma.
    number = float(digits.replace(",", "" if _THOUSANDS.fullmatch(digits) else "."))
    return number / 100 if "%" in text else number


def accepted_ranges(expected: float, exact: bool = False) -> list[Range]:
    """Where an answer must lie to pass for a finite number."""
    if exact or isinstance(expected, int) or expected == 0:
        return [Range(expected, 1e-12 * max(1, abs(expected)))]
    decimals = fewest_decimals(expected)
    # Less than one unit of the next decimal place away.
    return [
        Range(expected, max(0.999999 / 10 ** (decimals + 1), 1e-12 * abs(expected))),
        *_roundings(expected, decimals),
    ]


def _roundings(expected: float, decimals: int) -> list[Range]:
    """A half may have gone either way."""
    if not math.isfinite(expected):
        return []
    nudge = 1e-6 / 10**decimals
    return [Range(each, nudge) for each in sorted({round(expected + side * nudge, decimals) for side in (-1, 1)})]


def _close(actual: float, expected: float, exact: bool) -> bool:
    if math.isnan(expected):
        return math.isnan(actual)
    if math.isclose(actual, expected, rel_tol=1e-12, abs_tol=1e-12):
        return True
    return math.isfinite(expected) and any(each.holds(actual) for each in accepted_ranges(expected, exact))


def telltales(wrong: dict[str, Any], right: dict[str, Any], exact: bool) -> set[str]:
    """The names of the values that a mistake gets wrong."""
    return {name for name in right if not matches(wrong[name], right[name], exact)}
