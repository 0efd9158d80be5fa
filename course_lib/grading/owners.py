"""Whose file is this? Its name says who handed it in; the notebook itself only says who it was issued to."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence

from .roster import Roster, id_key

_MOODLE = re.compile(r"(?P<who>.+)_(?P<number>\d+)_assignsubmission_[a-z]+_?(?P<rest>.*)")
_CANVAS = re.compile(r"(?P<who>[^\W\d_]+)_(?:late_)?\d+_\d+_(?P<rest>.+)", re.IGNORECASE)
_EXTENSION = re.compile(r"(\.ipynb)+(\.txt|\.json)?$|\.\w{1,5}$", re.IGNORECASE)
# A run of digits, a Latin word or one other letter: Chinese names stand in a file's name without spaces around them.
_TOKEN = re.compile(r"\d+|[a-z]+|[^\W_]")
_LONGEST_RUN = 12
_SHORT_ID = re.compile(r"\d{1,3}")  # these also turn up as "homework 3", so they count only when they come first


def _tokens(text: str) -> list[str]:
    unaccented = "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))
    return _TOKEN.findall(unaccented)


def _runs(tokens: Sequence[str]) -> Iterator[tuple[range, str]]:
    for start in range(len(tokens)):
        for stop in range(start + 1, min(start + _LONGEST_RUN, len(tokens)) + 1):
            yield range(start, stop), "".join(tokens[start:stop])


def _found(index: dict[str, set[str]], text: str) -> set[str]:
    """The students whose keys stand in the text, except as part of a longer key: 张三丰 is not 张三."""
    hits = [(set(span), index[id_key(run)]) for span, run in _runs(_tokens(text)) if id_key(run) in index]
    return {student for span, who in hits if not any(span < other for other, _ in hits) for student in who}


def stem_names(files: Sequence[tuple[str, ...]]) -> list[str]:
    """Students without a roster: each file's stem, with its folders where two files share a stem.

    Moodle keeps the names that students gave their files, so there it is the participant.
    """

    def plain_name(parts: tuple[str, ...]) -> tuple[str, bool]:
        moodle = next(filter(None, map(_MOODLE.fullmatch, parts)), None)
        return (f"{moodle['who']}_{moodle['number']}", True) if moodle else (_EXTENSION.sub("", parts[-1]), False)

    folders = defaultdict(set)
    for parts in files:
        folders[plain_name(parts)[0]].add(parts[:-1])
    return [
        name if sure or len(folders[name]) == 1 else "/".join((*parts[:-1], name))
        for parts, (name, sure) in zip(files, map(plain_name, files), strict=True)
    ]


class Matcher:
    def __init__(self, roster: Roster, assignment: str) -> None:
        self._roster, self._assignment = roster, assignment
        self._ids: dict[str, set[str]] = defaultdict(set)
        self._names: dict[str, set[str]] = defaultdict(set)
        for student, name in roster.items():
            self._ids[id_key("".join(_tokens(student)))].add(student)
            words = ["".join(_tokens(word)) for word in name.split()]
            for turn in range(len(words)):  # family name first or last
                self._names[id_key("".join(words[turn:] + words[:turn]))].add(student)

    def owner(self, parts: tuple[str, ...], issued_to: str = "") -> str | None:
        """Clues narrow the class down, from the outermost folder to the file's name and then the notebook."""
        candidates: set[str] = set()
        for clue in (*self._clues(parts), {issued_to} & self._roster.keys()):
            candidates = (candidates & clue or candidates) if candidates else clue
            if len(candidates) == 1:
                return candidates.pop()
        return None

    def _clues(self, parts: tuple[str, ...]) -> Iterator[set[str]]:
        for part in (*parts[:-1], stem := _EXTENSION.sub("", parts[-1])):
            # The platform's own numbers are not student IDs.
            platform = _MOODLE.fullmatch(part) or _CANVAS.fullmatch(part.replace(self._assignment, "-"))
            for text in (platform["who"], platform["rest"]) if platform else (part,):
                text = re.sub(r"[(（]\d{1,2}[)）]", " ", text.replace(self._assignment, " "))
                by_id, by_name = _found(self._ids, text), _found(self._names, text)
                yield by_id & by_name or {student for student in by_id if not _SHORT_ID.fullmatch(student)} | by_name
        for opening in (stem.replace(self._assignment, "").partition("_")[0], *parts[-2:-1]):
            yield _found(self._ids, opening) if _SHORT_ID.fullmatch(opening) else set()
