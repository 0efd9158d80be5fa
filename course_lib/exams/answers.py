"""What the judge makes of answers to a variant, in the forms that a marker or a platform needs."""

from dataclasses import dataclass

import numpy as np

from ..language import tr
from ..questions.bank import Variant
from ..questions.judge import diagnosis, judge
from ..questions.matching import Range, fewest_decimals, telltales
from ..questions.verdicts import patterns, right_ranges
from .versions import is_number


@dataclass(frozen=True)
class WrongAnswer:
    values: dict[str, str]  # as shown, by name; only those that the mistake gets wrong
    diagnosis: str


def rounding_rule() -> str:
    return tr(
        "Where you must round, keep three decimal places (below 0.1, three significant figures).",
        "需要取近似值时，保留三位小数（小于 0.1 的数保留三位有效数字）。",
    )


def marks_in_words(marks: float) -> str:
    return tr(f"{marks:.4g} mark{'s' * (marks != 1)}", f"{marks:.4g} 分")


def decimal(number: float) -> str:
    """Never with an exponent, and without the noise in a float's last digits."""
    return np.format_float_positional(number + 0.0, precision=13, fractional=False, trim="-")


def shown(value: float, exact: bool = False) -> str:
    return decimal(value if exact or not value else round(value, max(3, fewest_decimals(value) + 1)))


def accepted(variant: Variant, name: str) -> list[Range]:
    """The rounded answer first, since a platform shows the first as the right one."""
    return sorted(right_ranges(variant.key)[name], key=lambda each: each.radius)


def right_answer(variant: Variant, name: str) -> str:
    return shown(variant.key.right[name], variant.key.question.exact)


def labelled(variant: Variant, values: dict[str, str]) -> str:
    if len(variant.labels) == 1:
        return "".join(values.values())
    return tr(", ", "，").join(f"{variant.labels[name]} = {value}" for name, value in values.items())


def wrong_numbers(variant: Variant) -> list[WrongAnswer]:
    """Those of the question's own mistakes."""
    key, exact = variant.key, variant.key.question.exact
    found = []
    for mistake, values in key.wrong.items():
        names = [name for name in variant.labels if name in telltales(values, key.right, exact)]
        if names and all(is_number(values[name]) for name in names):
            wrong = {name: shown(values[name], exact) for name in names}
            found.append(WrongAnswer(wrong, diagnosis(key.question, mistake)))
    return found


def wrong_options(variant: Variant) -> dict[str, str]:
    """The diagnosis of each wrong letter."""
    name = variant.key.question.name
    results = {letter: judge(variant.key, {"values": {name: letter}}) for letter in variant.options}
    return {letter: result.message for letter, result in results.items() if not result.score}


def diagnosed_ranges(variant: Variant, name: str) -> dict[Range, str]:
    """For one number taken alone, slips of rounding too. The first range that holds an answer names its mistake."""
    found: dict[Range, str] = {}
    right = accepted(variant, name)
    for pattern in patterns(variant.key):
        for each in pattern.within.get(name, []):
            if each not in right:
                found.setdefault(each, diagnosis(variant.key.question, pattern.misconception))
    return found
