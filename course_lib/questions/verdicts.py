"""The judge's verdicts on typed numbers, as a table for a script that has no judge to ask."""

import math
from dataclasses import dataclass, field
from typing import Any

from .judge import Key
from .matching import Range, accepted_ranges, each_float, telltales
from .slips import REWRITINGS, UNIT_RANGE, is_rate

Ranges = dict[str, list[Range]]  # by the name of a number


@dataclass(frozen=True)
class Pattern:
    """Fits an answer whose numbers lie in one of their ranges `within`, and in none of those `outside`."""

    misconception: str
    within: Ranges = field(default_factory=dict)
    outside: Ranges = field(default_factory=dict)


def right_ranges(key: Key) -> Ranges:
    return {name: _ranges(value, key.question.exact) for name, value in key.right.items()}


def patterns(key: Key) -> list[Pattern]:
    """For an answer that is not right. The first pattern that fits names the mistake that the judge would name."""
    right, exact = right_ranges(key), key.question.exact
    found = []
    for mistake, values in key.wrong.items():
        if names := sorted(telltales(values, key.right, exact)):
            within = {name: _ranges(values[name], exact) for name in names}
            found.append(Pattern(mistake, within, outside={name: right[name] for name in names}))
    found.sort(key=lambda pattern: -len(pattern.within))

    for slip, rewritings in REWRITINGS.items():
        rewritten = {
            name: [each for change, exactly in rewritings for each in _ranges(each_float(value, change), exactly)]
            for name, value in key.right.items()
        }
        added = {name: [each for each in rewritten[name] if each.centre and each not in right[name]] for name in right}
        if any(added.values()):
            found.append(Pattern(slip, {name: list(dict.fromkeys(right[name] + added[name])) for name in right}))

    rates = [name for name, value in key.right.items() if is_rate(value)]
    return found + [Pattern("outside_0_to_1", outside={name: [UNIT_RANGE, *right[name]]}) for name in rates]


def _ranges(value: Any, exact: bool) -> list[Range]:
    """A mistake may come to something that cannot be typed, such as 0/0."""
    return accepted_ranges(value, exact) if isinstance(value, int | float) and math.isfinite(value) else []
