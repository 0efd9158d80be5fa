"""What a worksheet's definition cells can say. docs/questions.md describes the format."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from numpy.random import RandomState

from ..errors import InputError
from ..language import tr
from .misconceptions import COMMON

Twin = tuple[str, str]
Draw = Callable[[RandomState], Any]


@dataclass(frozen=True)
class Mistake:
    answer: Any
    diagnosis: Twin


@dataclass(frozen=True)
class Question:
    kind: Literal["values", "choice", "function", "written"]
    name: str
    points: float
    titles: Twin
    answer: Any = None
    names: tuple[str, ...] = ()
    given: Draw = lambda rng: {}
    mistakes: dict[str, Mistake] = field(default_factory=dict)
    hints: Sequence[Twin] = ()
    exact: bool = False
    options: str = ""
    cases: Draw = lambda rng: ()
    edges: Sequence[Sequence[Any]] = ()
    from_scratch: bool = False
    rubric: Sequence[tuple[float, str, str]] = ()

    def __post_init__(self) -> None:
        if not all(name.isidentifier() and name.isascii() for name in (self.name, *self.names)):
            raise InputError(f"{self.name}: questions and answers need names that are ASCII Python names.")
        if not (isinstance(self.points, int | float) and self.points > 0):
            raise InputError(f"{self.name}: points must be a positive number.")
        diagnoses = (mistake.diagnosis for mistake in self.mistakes.values())
        for twin in (self.titles, *self.hints, *diagnoses, *(row[1:] for row in self.rubric)):
            if isinstance(twin, str) or len(twin) != 2 or not all(isinstance(text, str) for text in twin):
                raise InputError(f'{self.name}: {twin!r} must be a pair of texts, ("English", "中文").')

    @property
    def title(self) -> str:
        return tr(*self.titles)

    @property
    def written(self) -> bool:
        return self.kind == "written"

    @property
    def parameters(self) -> list[str]:
        return list(inspect.signature(self.answer).parameters)


def values(
    name: str,
    points: float,
    title: Twin,
    *,
    answer: Any,
    names: str = "",
    mistakes: dict[str, Any] | None = None,
    **details: Any,
) -> Question:
    """The learner sets the variable `name`, or each of `names` ("tp fp fn tn")."""
    variables = tuple(names.split()) or (name,)
    return Question("values", name, points, title, answer, variables, mistakes=_mistakes(name, mistakes), **details)


def choice(
    name: str,
    points: float,
    title: Twin,
    *,
    answer: Any,
    options: str = "ABCD",
    mistakes: dict[str, Any] | None = None,
    **details: Any,
) -> Question:
    """The learner sets the variable `name` to one or more letters."""
    wrong = _mistakes(name, mistakes)
    return Question("choice", name, points, title, answer, (name,), mistakes=wrong, options=options.upper(), **details)


def function(
    name: str,
    points: float,
    title: Twin,
    *,
    answer: Callable[..., Any],
    cases: Draw,
    from_scratch: bool = True,
    mistakes: dict[str, Any] | None = None,
    **details: Any,
) -> Question:
    """The learner writes the function `name`, which is tried on generated inputs and on edge cases."""
    details |= {"cases": cases, "from_scratch": from_scratch, "mistakes": _mistakes(name, mistakes)}
    return Question("function", name, points, title, answer, (name,), **details)


def written(name: str, title: Twin, *, rubric: Sequence[tuple[float, str, str]], **details: Any) -> Question:
    """The learner answers in words, and a person marks them by the rubric."""
    return Question("written", name, sum(row[0] for row in rubric), title, rubric=rubric, **details)


def _mistakes(question: str, entries: dict[str, Any] | None) -> dict[str, Mistake]:
    mistakes = {}
    for name, entry in (entries or {}).items():
        if isinstance(entry, tuple) and len(entry) == 3 and all(isinstance(text, str) for text in entry[1:]):
            mistakes[name] = Mistake(entry[0], entry[1:])
        elif name in COMMON:
            mistakes[name] = Mistake(entry, COMMON[name])
        else:
            raise InputError(
                f'{question}: the mistake {name!r} needs its diagnosis: (wrong answer, "English", "中文").'
            )
    return mistakes
