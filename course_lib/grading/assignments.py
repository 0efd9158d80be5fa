"""An assignment as the teacher holds it: the questions, the class list, the secret and what was issued."""

import copy
import hmac
import json
import secrets
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache, partial
from pathlib import Path

from .. import content
from ..errors import InputError
from ..files.writing import digest, read_json, write_json, write_text
from ..language import tr
from ..questions.definitions import Question
from ..questions.judge import Key
from ..questions.sheets import PRACTICE, Sheet, definitions_in
from ..questions.stored_numbers import Numbers, numbers_of
from ..sources.myst import read_source, read_text
from ..worksheets.editions import SOURCES, worksheet_sheet
from . import format_1_numbers
from .format_1_numbers import numbers_code
from .issued_numbers import EVERYONE, Issued
from .roster import Roster

FORMAT = 2
TEACHER_FOLDER = "teacher_only"
STUDENT_FOLDER = "for_students"
SOURCE_FOLDER = "source"  # in the teacher's folder, with the data files
EXAMPLE = content.ROOT / "examples" / "spam_filter.md"
_RECORD = "release.json"
_NUMBERS = "numbers.json"
_QUESTIONS = "questions.py"
_UNRELEASED_TRIAL = "grading"  # not the practice inputs, which learners have seen, and the same in every run

_edition = lru_cache(maxsize=16)(worksheet_sheet)


@dataclass(frozen=True)
class Assignment:
    name: str
    definitions: str
    language: str = "en"
    secret: str = field(default_factory=lambda: secrets.token_hex(32), repr=False)
    roster: Roster = field(default_factory=dict)
    personal: bool = False
    folder: Path = Path()  # where the data files lie
    issued: Issued | None = field(default=None, repr=False)  # None if it was never released
    worksheet: str = ""  # the number of a course worksheet that is graded without a release
    editions: tuple[str, ...] = ()  # those of that worksheet that were handed in

    @property
    def released(self) -> bool:
        return self.issued is not None

    @property
    def release_id(self) -> str:
        """Printed in each personal hand-out. It tells nothing about the secret."""
        return self._derived("release")[:12]

    @property
    def trial(self) -> str:
        """The seed of the unseen inputs. The class shares it, so that the same code gets the same marks."""
        return self._derived("trial") if self.released else _UNRELEASED_TRIAL

    @cached_property
    def sheet(self) -> Sheet:
        """The questions' names, titles and points, which the whole class shares."""
        if self.editions:
            return _together([_edition(self.worksheet, edition) for edition in self.editions])
        if self.issued and self.issued.sheet.definitions == self.definitions:
            return self.issued.sheet
        return Sheet(self.definitions, self.folder)

    def covering(self, editions: Iterable[str]) -> "Assignment":
        """The assignment whose `sheet` has the questions of these editions. A notebook answers only its own."""
        if not self.worksheet:
            return self
        counted = Counter(edition or _edition(self.worksheet).edition for edition in sorted(editions))
        return replace(self, editions=tuple(edition for edition, _ in counted.most_common()))

    @cached_property
    def version(self) -> str:
        """Changes whenever a stored result may no longer hold."""
        data = [digest(name, path.read_bytes().hex()) for name, path in self.data_files.items()]
        return digest(self.definitions, self.trial, *data)

    @property
    def data_files(self) -> dict[str, Path]:
        """The files that lie beside each notebook, by their names there."""
        return self.sheet.data_files

    def keys(self, student: str, edition: str = "") -> dict[str, Key]:
        """What this student's notebook, of this edition, is marked by."""
        if self.issued:
            owner = self._owner(student)
            return {name: self.issued.key(each, owner, self.trial) for name, each in self.sheet.questions.items()}
        sheet = self._unreleased_sheet(edition)
        return {name: sheet.key(name, self.seed(student), self.trial) for name in sheet.questions}

    def numbers(self, student: str) -> dict[str, Numbers]:
        """What this student's hand-out shows, by question."""
        if self.issued:
            return self.issued.of(self._owner(student))
        return {name: numbers_of(key) for name, key in self.keys(student).items()}

    def numbers_code(self, student: str) -> str:
        return numbers_code(self.issued.sheet if self.issued else self.sheet, self.seed(student), self.numbers(student))

    def issue(self) -> None:
        """Draw the numbers of each student who has none yet."""
        assert self.issued
        for student in self.roster if self.personal else [EVERYONE]:
            self.issued.add(student, partial(self._draw, student))

    def _draw(self, student: str, question: Question) -> Numbers:
        assert self.issued
        return numbers_of(self.issued.sheet.key(question.name, self.seed(student), self.trial))

    def edition_of(self, label: dict[str, str]) -> str:
        """The edition that a notebook with this `course` metadata is marked by. Empty for the current one."""
        if not self.worksheet:
            return ""
        if label.get("edition") == "handout":
            return label.get("made_from") or format_1_numbers.EDITIONS.get(self.worksheet, "")
        return label.get("edition", "")

    def mismatch(self, label: dict[str, str]) -> str:
        """Why a notebook with this `course` metadata cannot be graded as this assignment. Empty if it can."""
        worksheet = label.get("worksheet", "")
        is_renamed = bool(self.worksheet) and worksheet.startswith(f"{self.worksheet}_")
        if worksheet not in ("", self.name[:100]) and not is_renamed:
            return tr(
                f"It is the worksheet {worksheet}, not {self.name}.", f"交上来的是 {worksheet}，而不是 {self.name}。"
            )
        if label.get("release", self.release_id) != self.release_id:
            return tr(
                "It has personal numbers from another release. Only that release's folder can grade it.",
                "其中的个人数字来自另一次发布，只能用那次发布的文件夹来批改。",
            )
        if not self._knows_edition(label):
            return tr(
                "It is from another version of the assignment, with other questions or numbers.",
                "它来自这份作业的另一个版本，题目或数字不一样。",
            )
        if not self.worksheet and not self._has_numbers(label.get("student", ""), label.get("numbers", "")):
            return tr(
                "It shows other numbers than these questions give. Grade it with the folder that released it.",
                "其中的数字与现在的题目对不上。请用发布它的那个文件夹来批改。",
            )
        return ""

    def _knows_edition(self, label: dict[str, str]) -> bool:
        if self.worksheet:
            try:
                self._unreleased_sheet(self.edition_of(label))
            except InputError:
                return False
            return True
        if self.personal or label.get("edition") in (None, "handout"):
            return True
        if self.issued:
            return label["edition"] == self.issued.edition
        return label["edition"] == self.sheet.edition

    def _has_numbers(self, student: str, code: str) -> bool:
        if not code or (self.personal and student not in self.roster) or code == self.numbers_code(student):
            return True
        if not self.issued:
            return False
        found = format_1_numbers.recovered(self.issued.sheet, self.seed(student), self.numbers(student), code)
        if found:
            self.issued.numbers[self._owner(student)] = found
        return bool(found)

    def _unreleased_sheet(self, edition: str) -> Sheet:
        return (
            _edition(self.worksheet, None if edition in ("", "handout") else edition) if self.worksheet else self.sheet
        )

    def _owner(self, student: str) -> str:
        return student if self.personal else EVERYONE

    def seed(self, student: str) -> str:
        return self._derived(f"student {student}") if self.personal else PRACTICE

    def _derived(self, purpose: str) -> str:
        return hmac.new(self.secret.encode(), purpose.encode(), "sha256").hexdigest()

    @property
    def identity(self) -> str:
        """Differs between assignments whose marks must not share a gradebook."""
        return digest(self.name, self.personal and self.release_id)

    def save(self, folder: Path) -> None:
        """The record goes last, so that a folder with one has all that it needs."""
        assert self.issued
        issued = {"edition": self.issued.edition, "definitions": self.issued.sheet.definitions}
        write_text(folder / _NUMBERS, json.dumps({"format": FORMAT, **issued, "numbers": self.issued.numbers}))
        write_text(folder / _QUESTIONS, self.definitions + "\n")
        record = {name: getattr(self, name) for name in ("name", "language", "secret", "roster", "personal")}
        write_json(folder / _RECORD, {"format": FORMAT} | record)


def _together(sheets: list[Sheet]) -> Sheet:
    """The first sheet, with the questions and the mistakes that only the others have."""
    together = copy.copy(sheets[0])
    together.questions = {}
    for sheet in sheets:
        for name, question in sheet.questions.items():
            first = together.questions.get(name, question)
            points = max(first.points, question.points)
            together.questions[name] = replace(first, points=points, mistakes=question.mistakes | first.mistakes)
    return together


def find_source(assignment: str) -> Path:
    """The source file for a worksheet's number, the word "example" or a path."""
    path = Path(assignment).expanduser()
    if path.is_file() and path.suffix.lower() == ".md":
        return path
    if assignment.isdecimal():
        return content.numbered(content.ROOT / "solutions" / "src", assignment)
    if assignment == "example":
        return EXAMPLE
    raise InputError(
        tr(
            f"{assignment} is not an assignment. Give a worksheet's number (03), your own source file (.md) or, "
            "to grade, the folder that `course release` wrote.",
            f"{assignment} 不是一份作业。请给出练习的编号（如 03）或你自己的源文件（.md）；"
            "批改时也可以给出 `course release` 生成的文件夹。",
        )
    )


def find_release(path: Path) -> Path | None:
    """The teacher's folder of the release at this path, if there is one."""
    return next((folder for folder in (path / TEACHER_FOLDER, path) if (folder / _RECORD).is_file()), None)


def read_release(folder: Path) -> Assignment:
    """Reading changes nothing in the folder, whatever its format."""
    record = read_json(folder / _RECORD, FORMAT)
    is_format_1 = record.pop("format") == 1
    assignment = Assignment(**record, definitions=read_text(folder / _QUESTIONS).strip(), folder=folder / SOURCE_FOLDER)
    if is_format_1:
        assignment = _from_format_1(assignment)
    else:
        stored = read_json(folder / _NUMBERS, FORMAT)
        issued = Issued(Sheet(stored["definitions"], assignment.folder), stored["edition"], stored["numbers"])
        assignment = replace(assignment, issued=issued)
    assert assignment.issued
    try:
        corrected = assignment.sheet
    except InputError as error:
        raise InputError(f"{folder / _QUESTIONS}: {error}") from error
    assignment.issued.require_asked(corrected)
    return assignment


def _from_format_1(assignment: Assignment) -> Assignment:
    """Its numbers came from the source, which a correction to questions.py has left as it was."""
    source = next(assignment.folder.glob("*.[mM][dD]"), None)
    issued = Issued(Sheet(definitions_in(read_source(source)) if source else assignment.definitions), "")
    migrated = replace(assignment, issued=issued)

    def draw(student: str, question: Question) -> Numbers:
        seed = migrated.trial if question.kind == "function" else migrated.seed(student)
        return format_1_numbers.drawn(question, seed)

    for student in migrated.roster if migrated.personal else [EVERYONE]:
        issued.add(student, partial(draw, student))
    if not migrated.personal:
        issued.edition = format_1_numbers.edition(issued.sheet, issued.of(EVERYONE))
    return migrated


def open_assignment(assignment: str) -> Assignment:
    if folder := find_release(Path(assignment).expanduser()):
        return read_release(folder)
    source = find_source(assignment)
    parsed = read_source(source)
    worksheet = source.name[:2] if source.resolve().parent == SOURCES else ""
    return Assignment(source.stem, definitions_in(parsed), parsed.language, folder=source.parent, worksheet=worksheet)
