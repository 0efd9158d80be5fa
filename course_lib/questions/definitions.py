"""What a definition cell can say, in a worksheet or in the bank. docs/questions.md describes the format."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from string import ascii_uppercase
from typing import Any, Literal

from numpy.random import RandomState

from ..errors import InputError
from ..language import tr
from .misconceptions import COMMON

Twin = tuple[str, str]
Text = Twin | str  # a source in one language gives a single text
Draw = Callable[[RandomState], Any]
DIFFICULTIES = (1, 2, 3)
OPTION_ORDER = "option_order"  # among a draw's given values, so that whatever stores those keeps the order too


def twin(text: Any) -> Twin:
    parts = (text,) if isinstance(text, str) else text
    if not isinstance(parts, tuple | list) or len(parts) not in (1, 2) or not all(isinstance(p, str) for p in parts):
        raise InputError(f'{text!r} must be one text, or a pair of texts: ("English", "中文").')
    return parts[0], parts[-1]


@dataclass(frozen=True)
class Mistake:
    answer: Any
    diagnosis: Twin


@dataclass(frozen=True)
class Option:
    text: Twin
    diagnosis: Twin | None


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
    options: str = ""  # the letters
    shuffled: dict[str, Option] = field(default_factory=dict)  # empty if the prose lists the options
    cases: Callable[..., Any] = lambda rng: ()
    edges: Sequence[Sequence[Any]] | Callable[..., Any] = ()
    from_scratch: bool = False
    rubric: Sequence[tuple[float, str, str]] = ()
    skill: str = ""
    difficulty: int = 1
    quiz: bool = False  # asked at the end of its lesson
    figure: Callable[..., Any] | None = None
    labels: Sequence[Twin] = ()  # what each of `names` is called where there is no code

    def __post_init__(self) -> None:
        if not all(name.isidentifier() and name.isascii() for name in (self.name, *self.names)):
            raise InputError(f"{self.name}: questions and answers need names that are ASCII Python names.")
        if not (isinstance(self.points, int | float) and self.points > 0):
            raise InputError(f"{self.name}: points must be a positive number.")
        if self.difficulty not in DIFFICULTIES:
            raise InputError(f"{self.name}: difficulty must be 1, 2 or 3.")
        if self.labels and len(self.labels) != len(self.names):
            raise InputError(f"{self.name}: give one label for each of {', '.join(self.names)}.")

    @property
    def title(self) -> str:
        return tr(*self.titles)

    @property
    def written(self) -> bool:
        return self.kind == "written"

    @property
    def parameters(self) -> list[str]:
        """Those of the learner's function. The reference's keyword-only ones take given values."""
        parameters = inspect.signature(self.answer).parameters.values()
        return [parameter.name for parameter in parameters if parameter.kind != parameter.KEYWORD_ONLY]


def values(name: str, points: float, title: Text, *, answer: Any, names: str = "", **details: Any) -> Question:
    """The learner sets the variable `name`, or each of `names` ("tp fp fn tn")."""
    return _question("values", name, points, title, answer=answer, names=tuple(names.split()) or (name,), **details)


def option(*text: str, why: Text | None = None) -> Option:
    """One option of a choice. `why` names the mistake of a learner who chooses it when it is wrong."""
    return Option(twin(text), None if why is None else twin(why))


def choice(
    name: str, points: float, title: Text, *, answer: Any, options: str | dict[str, Option] = "ABCD", **details: Any
) -> Question:
    """The learner sets the variable `name` to one or more letters. Options given as a dict are shuffled."""
    if isinstance(options, dict):
        if len(options) < 2 or not all(isinstance(each, Option) for each in options.values()):
            raise InputError(f"{name}: give two options or more, each as option(text, why=...).")
        details["shuffled"] = options
        options = ascii_uppercase[: len(options)]
    return _question("choice", name, points, title, answer=answer, names=(name,), options=options.upper(), **details)


def function(
    name: str,
    points: float,
    title: Text,
    *,
    answer: Callable[..., Any],
    cases: Callable[..., Any],
    from_scratch: bool = True,
    **details: Any,
) -> Question:
    """The learner writes the function `name`, which is tried on generated inputs and on edge cases."""
    details |= {"cases": cases, "from_scratch": from_scratch}
    return _question("function", name, points, title, answer=answer, names=(name,), **details)


def written(name: str, title: Text, *, rubric: Sequence[Sequence[Any]], **details: Any) -> Question:
    """The learner answers in words, and a person marks them by the rubric."""
    rows = [(points, *twin(text)) for points, *text in rubric]
    return _question("written", name, sum(row[0] for row in rows), title, rubric=rows, **details)


def _question(kind: Any, name: str, points: float, title: Text, **details: Any) -> Question:
    try:
        details["hints"] = [twin(hint) for hint in details.get("hints", ())]
        details["labels"] = [twin(label) for label in details.get("labels", ())]
        details["mistakes"] = {key: _mistake(key, entry) for key, entry in (details.get("mistakes") or {}).items()}
        titles = twin(title)
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
    return Question(kind, name, points, titles, **details)


def _mistake(name: str, entry: Any) -> Mistake:
    # A known mistake's wrong answer may itself be a pair that ends in a word.
    lengths = (3,) if name in COMMON and isinstance(entry, tuple) and entry and not callable(entry[0]) else (2, 3)
    if isinstance(entry, tuple) and len(entry) in lengths and all(isinstance(text, str) for text in entry[1:]):
        return Mistake(entry[0], twin(entry[1:]))
    if name in COMMON:
        return Mistake(entry, COMMON[name])
    raise InputError(f'the mistake {name!r} needs its diagnosis: (wrong answer, "English", "中文").')
