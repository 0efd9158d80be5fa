"""The students whose IDs and names stand in the name of a file or a folder."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence

from .cells import id_key
from .roster import ClassList

Clue = frozenset[str]  # the students that one ID or name could mean

EXTENSION = re.compile(r"(\.ipynb)+(\.txt|\.json)?$|\.\w{1,5}$", re.IGNORECASE)
# A run of digits, a Latin word or one other letter: Chinese names stand in a file's name without spaces around them.
_TOKEN = re.compile(r"\d+|[a-z]+|[^\W_]")
_LONGEST_RUN = 12
_SHORT_ID = re.compile(r"\d{1,3}")  # these also turn up as "homework 3"
_DATE = re.compile(r"(?<!\d)(19|20)\d\d[-_. 年][01]?\d[-_. 月][0-3]?\d(?!\d)")
_COPY_NUMBER = re.compile(r"[(（]\d{1,2}[)）]")


def _tokens(text: str) -> list[str]:
    unaccented = "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))
    return _TOKEN.findall(unaccented)


def _key(tokens: Sequence[str]) -> str:
    """Words run together, but numbers stay apart: 2024-01-15 is not 20240115."""
    return id_key(re.sub(r"(?<!\d) | (?!\d)", "", " ".join(tokens)))


class Clues:
    def __init__(self, class_list: ClassList, assignment: str) -> None:
        self._title = re.compile(rf"(?<![0-9A-Za-z]){re.escape(assignment)}(?![0-9A-Za-z])")
        self._ids: dict[str, set[str]] = defaultdict(set)
        self._short_ids: dict[str, set[str]] = defaultdict(set)
        self._names: dict[str, set[str]] = defaultdict(set)
        self._ids_look_like_dates = any(map(_DATE.search, class_list.roster))
        for student, name in class_list.roster.items():
            index = self._short_ids if _SHORT_ID.fullmatch(student) else self._ids
            index[_key(_tokens(student))].add(student)
            index[_key(["".join(_tokens(student))])].add(student)
            words = name.split()
            for turn in range(len(words)):  # family name first or last
                self._names[_key(_tokens(" ".join(words[turn:] + words[:turn])))].add(student)

    def without_title(self, text: str) -> str:
        return self._title.sub("-", text)

    def called(self, name: str) -> Clue:
        """The students with just this name, as a platform gives it."""
        words = name.split()
        spellings = (_key(_tokens(" ".join(order))) for order in (words, words[::-1]) if order)
        return frozenset(student for key in spellings for student in self._names.get(key, ()))

    def in_text(self, text: str) -> list[Clue]:
        """One clue for each ID or name, unless it is part of a longer one: 张三丰 is not 张三."""
        text = _COPY_NUMBER.sub(" ", self.without_title(text))
        tokens = _tokens(text if self._ids_look_like_dates else _DATE.sub(" ", text))
        clues, covered = [], 0
        for start in range(len(tokens)):
            for stop in range(min(start + _LONGEST_RUN, len(tokens)), max(start, covered), -1):
                key = _key(tokens[start:stop])
                if students := self._ids.get(key, set()) | self._names.get(key, set()):
                    clues.append(frozenset(students))
                    covered = stop
                    break
        return clues

    def short_ids(self, parts: Sequence[str]) -> list[Clue]:
        """An ID of up to three digits counts only where it opens the file's name, or is all of a folder's."""
        openings = [re.split(r"[_ ]", self.without_title(part))[0] for part in parts[-1:]] + [*parts[:-1]]
        found = (self._short_ids.get(id_key(text)) for text in openings if _SHORT_ID.fullmatch(text))
        return [frozenset(students) for students in found if students]
