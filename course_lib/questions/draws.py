"""Small made-up data sets and settings for questions."""

import tomllib
from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.random import RandomState
from numpy.typing import NDArray

from ..content import ROOT
from ..language import LANGUAGES, current_language
from ..metrics import Confusion


def pick(rng: RandomState, choices: Sequence[Any]) -> Any:
    """One of them, as it is. `rng.choice` would turn them into an array first."""
    return choices[rng.randint(len(choices))]


def words(english: str, chinese: str) -> dict[str, str]:
    """A given value that reads differently in each language, such as the name of a class."""
    return {"en": english, "zh": chinese}


def in_words(value: Any) -> Any:
    """Given values with all their `words` in the current language."""
    if isinstance(value, list):
        return [in_words(item) for item in value]
    if not isinstance(value, dict):
        return value
    if value.keys() == set(LANGUAGES):
        return value[current_language()]
    return {name: in_words(item) for name, item in value.items()}


def scene(rng: RandomState) -> dict[str, Any]:
    """The words of an everyday setting: System, system, item, items, unit, positive and negative."""
    entries = pick(rng, _scenes())
    english, chinese = entries["system"]
    return {name: words(*entry) for name, entry in entries.items()} | {"System": words(english.capitalize(), chinese)}


@cache
def _scenes() -> list[dict[str, list[str]]]:
    return list(tomllib.loads((ROOT / "questions" / "scenes.toml").read_text(encoding="utf-8"))["scene"])


def cells(y_true: NDArray[np.int64], y_pred: NDArray[np.int64]) -> tuple[int, int, int, int]:
    """TP, FP, FN and TN."""
    counts = Confusion.from_labels(y_true, y_pred)
    return counts.tp, counts.fp, counts.fn, counts.tn


def predictions(rng: RandomState, n: int = 10) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """True and predicted 0/1 labels, with at least one sample in each of the four cells."""
    cell = rng.permutation(np.concatenate([np.arange(4), rng.randint(4, size=n - 4)]))
    return cell // 2, cell % 2


def scored(rng: RandomState, n: int = 8, ties: bool = False) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
    """0/1 labels, at least two of each, and shuffled scores between 0 and 1 that tend to be higher for positives.

    The scores all differ (n is at most 99), or with `ties` some positive shares its score with a negative.
    """
    positives = rng.randint(2, max(3, n // 2 + 1))
    y_true = rng.permutation((np.arange(n) < positives).astype(int))
    steps = 10 if ties else 20 if n < 15 else 100
    levels = np.sort(rng.choice(np.arange(1, steps), size=n, replace=ties)) / steps
    scores = levels[(y_true + rng.normal(size=n)).argsort().argsort()]
    if ties:
        scores[y_true.argmax()] = scores[y_true.argmin()]
    return y_true, scores
