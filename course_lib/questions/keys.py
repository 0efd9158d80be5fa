"""Draw a question's numbers from a seed, and work out the right answer and the mistaken ones."""

import hashlib
import inspect
from typing import Any

import numpy as np
from numpy.random import RandomState

from ..errors import InputError
from .definitions import Question
from .json_data import as_argument, plain
from .judge import Key, judge
from .matching import each_float, fewest_decimals, letters
from .outcomes import outcome

GENERATED_INPUTS = 12
MAX_DRAWS = 200


def generator(seed: str, name: str) -> RandomState:
    # Unlike default_rng, RandomState promises the same numbers in every NumPy version.
    return RandomState(np.frombuffer(hashlib.sha256(f"{seed}\n{name}".encode()).digest(), dtype="<u4"))


def draw_key(question: Question, seed: str) -> Key:
    """Draw again until every declared mistake loses marks and can be told from the others."""
    rng = generator(seed, question.name)
    problem = "`given` kept returning None"
    for _ in range(MAX_DRAWS):
        with np.errstate(all="ignore"):
            key = _function_key(question, rng) if question.kind == "function" else _values_key(question, rng)
        if key is None:
            continue
        hidden = [name for name in key.wrong if not _is_recognised(key, name)]
        if not hidden:
            return key
        problem = f"the mistake {hidden[0]!r} gives the right answer, or the same answer as another mistake"
    raise InputError(f"{question.name}: in {MAX_DRAWS} draws, {problem}.")


def _is_recognised(key: Key, mistake: str) -> bool:
    wrong = key.wrong[mistake]
    if key.question.kind == "function":
        return judge(key, {"calls": wrong}).misconception == mistake
    forms = [wrong] if key.question.exact else [wrong, each_float(wrong, lambda x: round(x, fewest_decimals(x)))]
    return all(judge(key, {"values": form}).misconception == mistake for form in forms)


def _values_key(question: Question, rng: RandomState) -> Key | None:
    given = plain(question.given(rng))
    if given is None:
        return None
    if question.written:
        return Key(question, {}, {}, given)
    right = _values(question, question.answer, given)
    if right.keys() != set(question.names):
        raise InputError(f"{question.name}: the answer must give exactly {', '.join(question.names)}.")
    wrong = {name: right | _values(question, mistake.answer, given) for name, mistake in question.mistakes.items()}
    return Key(question, right, wrong, given)


def _values(question: Question, answer: Any, given: dict[str, Any]) -> dict[str, Any]:
    if callable(answer):
        wanted = inspect.signature(answer).parameters
        answer = answer(**{name: as_argument(value) for name, value in given.items() if name in wanted})
    answer = plain(answer)
    if len(question.names) == 1:
        return {question.names[0]: letters(answer) if question.kind == "choice" else answer}
    return answer if isinstance(answer, dict) else dict(zip(question.names, answer, strict=True))


def _function_key(question: Question, rng: RandomState) -> Key:
    drawn = [question.cases(rng) for _ in range(GENERATED_INPUTS)]
    if not all(isinstance(arguments, tuple) for arguments in (*drawn, *question.edges)):
        raise InputError(f"{question.name}: each case and edge is a tuple of arguments; write one as (value,).")
    inputs = [plain(arguments) for arguments in (*drawn, *question.edges)]
    right = [{"value": plain(question.answer(*map(as_argument, arguments)))} for arguments in inputs]
    wrong = {
        name: [outcome(mistake.answer, arguments) for arguments in inputs]
        for name, mistake in question.mistakes.items()
    }
    return Key(question, right, wrong, inputs=inputs)
