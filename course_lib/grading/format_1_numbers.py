"""Work out the numbers of a format 1 release, which stored only the seeds that they came from.

Format 1 drew again until its judge could tell every declared mistake from the rest. This is that rule, frozen:
it must not follow today's judge, or a student's numbers would change with it.
"""

import math
import unicodedata
from collections.abc import Iterator
from itertools import combinations, islice, product
from typing import Any

import numpy as np

from ..files.writing import digest
from ..questions.definitions import Question
from ..questions.json_data import plain
from ..questions.judge import Key
from ..questions.keys import generator
from ..questions.matching import each_float
from ..questions.sheets import Sheet
from ..questions.stored_numbers import Numbers, key_for, naming_failures

# What the hand-outs of the course's worksheets were made from, which they did not say.
EDITIONS = {
    **{"01": "2646a7", "02": "4f9381", "03": "98838f", "04": "138ca6", "05": "ddbeae", "06": "6024ef"},
    **{"07": "f12353", "08": "643f94", "09": "83aa67", "10": "0fa50a", "11": "9a28bf"},
}
_DRAWS = 200
_INPUTS = 12


def numbers_code(sheet: Sheet, seed: str, numbers: dict[str, Numbers]) -> str:
    """Stored in every hand-out, so that it is never marked against other numbers than it shows."""
    return digest(seed, [numbers[question.name]["given"] for question in _printed(sheet)])[:12]


def edition(sheet: Sheet, numbers: dict[str, Numbers]) -> str:
    return digest(*([q.name, q.names, q.kind != "function" and numbers[q.name]["given"]] for q in sheet.checked))[:6]


def drawn(question: Question, seed: str) -> Numbers:
    """If no draw passes, the definition was corrected since, and the first draw is the likeliest."""
    for numbers in _draws(question, seed):
        key = key_for(question, numbers)
        if all(_is_recognised(key, mistake) for mistake in key.wrong):
            return numbers
    return next(_draws(question, seed))


def recovered(sheet: Sheet, seed: str, numbers: dict[str, Numbers], code: str) -> dict[str, Numbers] | None:
    """The draws that give a hand-out's code, when one or two questions were corrected and the original is lost."""
    for count, depth in ((1, _DRAWS), (2, 10)):
        draws = {question.name: list(islice(_draws(question, seed), depth)) for question in _printed(sheet)}
        for names in combinations(draws, count):
            for others in product(*(draws[name] for name in names)):
                candidate = numbers | dict(zip(names, others, strict=True))
                if numbers_code(sheet, seed, candidate) == code:
                    return candidate
    return None


def _printed(sheet: Sheet) -> list[Question]:
    return [question for question in sheet.checked if question.kind != "function"]


def _draws(question: Question, seed: str) -> Iterator[Numbers]:
    rng = generator(seed, question.name)
    for _ in range(_DRAWS):
        with naming_failures(question), np.errstate(all="ignore"):
            if question.kind == "function":
                numbers = {"given": {}, "inputs": [plain(question.cases(rng)) for _ in range(_INPUTS)]}
            else:
                numbers = {"given": plain(question.given(rng))}
        if numbers["given"] is not None:
            yield numbers


def _is_recognised(key: Key, mistake: str) -> bool:
    question, wrong = key.question, key.wrong[mistake]
    if question.kind == "function":
        return _mistake_in_calls(key, wrong) == mistake
    if question.kind == "choice":
        return _mistake_in_letters(key, wrong[question.name]) == mistake
    forms = [wrong] if question.exact else [wrong, each_float(wrong, lambda x: round(x, _decimals(x)))]
    return all(_mistake_in_values(key, form) == mistake for form in forms)


def _mistake_in_values(key: Key, actual: dict[str, Any]) -> str | None:
    def agreeing(first: dict[str, Any], second: dict[str, Any]) -> set[str]:
        return {name for name in key.right if _matches(first[name], second[name], key.question.exact)}

    explained = {}
    for mistake, values in key.wrong.items():
        telltale = key.right.keys() - agreeing(values, key.right)
        if telltale and telltale <= agreeing(actual, values) - agreeing(actual, key.right):
            explained[mistake] = len(telltale)
    return max(explained, key=explained.__getitem__, default=None)


def _mistake_in_letters(key: Key, chosen: str) -> str | None:
    name = key.question.name
    right = set(key.right[name])
    if not chosen or not set(chosen) <= set(key.question.options):
        return None
    errors = {mistake: set(values[name]) ^ right for mistake, values in key.wrong.items()}
    made = [mistake for mistake, error in errors.items() if error and error <= set(chosen) ^ right]
    return max(made, key=lambda mistake: len(errors[mistake]), default=None)


def _mistake_in_calls(key: Key, calls: list[dict[str, Any]]) -> str | None:
    def agreeing(outcomes: list[dict[str, Any]]) -> set[int]:
        return {i for i, call in enumerate(calls) if _same_outcome(call, outcomes[i], key.question.exact)}

    everything, generated = set(range(len(calls))), set(range(_INPUTS))
    failed = everything - agreeing(key.right)
    if not failed:
        return None
    needed = generated if failed & generated else everything
    fits = {mistake: agreeing(outcomes) for mistake, outcomes in key.wrong.items()}
    candidates = [mistake for mistake, fit in fits.items() if fit >= needed]
    return max(candidates, key=lambda mistake: len(fits[mistake]), default=None)


def _same_outcome(actual: dict[str, Any], expected: dict[str, Any], exact: bool) -> bool:
    if "error" in expected:
        telling = ("type", "message") if expected["error"]["type"] in ("ValueError", "InputError") else ("type",)
        return "error" in actual and all(actual["error"][part] == expected["error"][part] for part in telling)
    return "value" in actual and _matches(actual["value"], expected["value"], exact)


def _matches(actual: Any, expected: Any, exact: bool) -> bool:
    if isinstance(expected, dict):
        same_keys = isinstance(actual, dict) and actual.keys() == expected.keys()
        return same_keys and all(_matches(actual[name], expected[name], exact) for name in expected)
    if isinstance(expected, list):
        same_length = isinstance(actual, list) and len(actual) == len(expected)
        return same_length and all(_matches(a, e, exact) for a, e in zip(actual, expected, strict=True))
    if isinstance(actual, list) and len(actual) == 1:
        actual = actual[0]
    if isinstance(expected, str):
        return isinstance(actual, str) and _folded(actual) == _folded(expected)
    if expected is None:
        return actual is None
    return isinstance(actual, int | float) and _close(actual, expected, exact or isinstance(expected, int))


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).strip().casefold()


def _close(actual: float, expected: float, exact: bool) -> bool:
    if math.isnan(expected):
        return math.isnan(actual)
    if math.isclose(actual, expected, rel_tol=1e-12, abs_tol=1e-12):
        return True
    if exact or math.isinf(expected) or expected == 0:
        return False
    decimals = _decimals(expected)
    unit, error = 10.0**-decimals, abs(actual - expected)
    return error < unit / 10 or (error <= unit * 0.500001 and math.isclose(actual, round(actual, decimals)))


def _decimals(expected: float) -> int:
    magnitude = math.floor(math.log10(abs(expected))) if expected else 0
    return max(2, 1 - magnitude) if magnitude < 1 else max(0, 2 - magnitude)
