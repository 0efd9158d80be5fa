"""Draw a question's numbers from a seed, and work out the right answer and the mistaken ones."""

import hashlib
import inspect
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
from numpy.random import RandomState

from ..errors import InputError
from .definitions import OPTION_ORDER, Question
from .json_data import as_argument, plain
from .judge import GENERATED_INPUTS, Key, judge
from .matching import each_float, fewest_decimals, letters
from .outcomes import outcome

MAX_DRAWS = 200
NOT_THIS_TIME = "<not this time>"  # what a mistake gives for a draw that offers no chance to make it


def generator(seed: str, name: str) -> RandomState:
    # Unlike default_rng, RandomState promises the same numbers in every NumPy version.
    return RandomState(np.frombuffer(hashlib.sha256(f"{seed}\n{name}".encode()).digest(), dtype="<u4"))


def draw_key(question: Question, seed: str) -> Key:
    """Draw again until every declared mistake loses marks and can be told from the others."""
    rng = generator(seed, question.name)
    problem = "`given` kept returning None"
    for _ in range(MAX_DRAWS):
        with np.errstate(all="ignore"):
            given = plain(question.given(rng))
            if given is None:
                continue
            if question.shuffled:
                given[OPTION_ORDER] = rng.permutation(list(question.shuffled)).tolist()
            key = make_key(question, given, draw_inputs(question, given, rng))
        hidden = [name for name in key.wrong if not _is_recognised(key, name)]
        if not hidden:
            return key
        problem = f"the mistake {hidden[0]!r} gives the right answer, or the same answer as another mistake"
    raise InputError(f"{question.name}: in {MAX_DRAWS} draws, {problem}.")


def draw_inputs(question: Question, given: dict[str, Any], rng: RandomState) -> list[list[Any]]:
    """What a function is tried on: the generated inputs, then the edge cases."""
    if question.kind != "function":
        return []
    drawn = [_with_given(question.cases, given)(rng) for _ in range(GENERATED_INPUTS)]
    edges = call_with(question.edges, given)
    if not all(isinstance(arguments, tuple) for arguments in (*drawn, *edges)):
        raise InputError(f"{question.name}: each case and edge is a tuple of arguments; write one as (value,).")
    return [plain(arguments) for arguments in (*drawn, *edges)]


def make_key(question: Question, given: dict[str, Any], inputs: Sequence[list[Any]] = ()) -> Key:
    """The key for numbers that are already drawn. A mistake that happens to be right for them is never diagnosed."""
    if question.written:
        return Key(question, {}, {}, given)
    with np.errstate(all="ignore"):
        return _function_key(question, given, list(inputs)) if question.kind == "function" else _key(question, given)


def call_with(source: Any, given: dict[str, Any]) -> Any:
    """A constant as it is, or a function's result for whichever given values it names."""
    if not callable(source):
        return source
    wanted = inspect.signature(source).parameters
    return source(**{name: as_argument(value) for name, value in given.items() if name in wanted})


def _with_given(function: Callable[..., Any], given: dict[str, Any]) -> Callable[..., Any]:
    """The function, with the given values that it names after a `*` filled in."""
    if not given:
        return function
    parameters = inspect.signature(function).parameters.values()
    names = [each.name for each in parameters if each.kind == each.KEYWORD_ONLY and each.name in given]
    return partial(function, **{name: as_argument(given[name]) for name in names})


def _is_recognised(key: Key, mistake: str) -> bool:
    wrong = key.wrong[mistake]
    if key.question.kind == "function":
        return judge(key, {"calls": wrong}).misconception == mistake
    forms = [wrong] if key.question.exact else [wrong, each_float(wrong, lambda x: round(x, fewest_decimals(x)))]
    return all(judge(key, {"values": form}).misconception == mistake for form in forms)


def _key(question: Question, given: dict[str, Any]) -> Key:
    right = _values(question, plain(call_with(question.answer, given)), given)
    if right.keys() != set(question.names):
        raise InputError(f"{question.name}: the answer must give exactly {', '.join(question.names)}.")
    wrong = {}
    for name, mistake in question.mistakes.items():
        answer = plain(call_with(mistake.answer, given))
        if answer != NOT_THIS_TIME:
            wrong[name] = right | _values(question, answer, given)
    return Key(question, right, wrong, given)


def _values(question: Question, answer: Any, given: dict[str, Any]) -> dict[str, Any]:
    if question.shuffled:
        if answer not in given[OPTION_ORDER]:
            raise InputError(f"{question.name}: the answer {answer!r} is not the id of one of its options.")
        return {question.name: question.options[given[OPTION_ORDER].index(answer)]}
    if len(question.names) == 1:
        return {question.names[0]: letters(answer) if question.kind == "choice" else answer}
    return answer if isinstance(answer, dict) else dict(zip(question.names, answer, strict=True))


def _function_key(question: Question, given: dict[str, Any], inputs: list[list[Any]]) -> Key:
    reference = _with_given(question.answer, given)
    right = [{"value": plain(reference(*map(as_argument, arguments)))} for arguments in inputs]
    wrong = {
        name: [outcome(_with_given(mistake.answer, given), arguments) for arguments in inputs]
        for name, mistake in question.mistakes.items()
    }
    return Key(question, right, wrong, given, inputs)
