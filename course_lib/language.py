"""The language of messages, figures and explorers."""

from collections.abc import Iterator
from contextlib import contextmanager

from .errors import InputError

LANGUAGES = ("en", "zh")
_current = "en"


def use_language(language: str) -> None:
    """Write messages, figures and explorers in this language from now on.

    language: "en" for English, or "zh" for Simplified Chinese.

    >>> cl.use_language("zh")
    >>> print(cl.Confusion(tp=1, fp=1, fn=0, tn=2))
    TP 1  FP 1  FN 0  TN 2
    精确率 0.500  召回率 1.000  F1 0.667
    >>> cl.use_language("en")
    """
    global _current
    if language not in LANGUAGES:
        raise InputError(f'The language must be "en" or "zh", not {language!r}.')
    _current = language


def current_language() -> str:
    return _current


@contextmanager
def in_language(language: str) -> Iterator[None]:
    previous = _current
    use_language(language)
    try:
        yield
    finally:
        use_language(previous)


def tr(english: str, chinese: str) -> str:
    """Pick one of two twin texts. They stand side by side so that neither is edited without the other."""
    return chinese if _current == "zh" else english
