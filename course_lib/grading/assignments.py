"""An assignment as the teacher holds it: the questions, the class list and the secret."""

import hmac
import secrets
from dataclasses import asdict, dataclass, field
from functools import cached_property
from pathlib import Path

from .. import content
from ..errors import InputError
from ..files.writing import digest, read_json, write_json, write_text
from ..language import tr
from ..questions.judge import Key
from ..questions.sheets import PRACTICE, Sheet
from .roster import Roster

FORMAT = 1
TEACHER_FOLDER = "teacher_only"
STUDENT_FOLDER = "for_students"
EXAMPLE = content.ROOT / "examples" / "spam_filter.md"
_RECORD = "release.json"
_QUESTIONS = "questions.py"


@dataclass(frozen=True)
class Assignment:
    name: str
    definitions: str
    language: str = "en"
    secret: str = field(default_factory=lambda: secrets.token_hex(32), repr=False)
    roster: Roster = field(default_factory=dict)
    personal: bool = False
    released: bool = False

    @property
    def release_id(self) -> str:
        """Printed in each personal hand-out. It tells nothing about the secret."""
        return self._derived("release")[:12]

    @property
    def trial(self) -> str:
        """The seed of the unseen inputs. The class shares it, so that the same code gets the same marks."""
        return self._derived("trial")

    @cached_property
    def sheet(self) -> Sheet:
        """The questions' names, titles and points, which the whole class shares."""
        return Sheet(self.definitions)

    @property
    def version(self) -> str:
        """Changes whenever a stored result may no longer hold."""
        return digest(self.definitions, self.trial)

    @property
    def data_files(self) -> dict[str, Path]:
        """The files that lie beside each notebook, by their names there."""
        return {}

    def keys(self, student: str, edition: str = "") -> dict[str, Key]:
        """What this student's notebook, of this edition, is marked by."""
        return {name: self.sheet.key(name, self.seed(student), self.trial) for name in self.sheet.questions}

    def mismatch(self, label: dict[str, str]) -> str:
        """Why a notebook with this `course` metadata cannot be graded as this assignment. Empty if it can."""
        worksheet = label.get("worksheet", "")
        if worksheet not in ("", self.name[:100]):
            return tr(
                f"It is the worksheet {worksheet}, not {self.name}.", f"交上来的是 {worksheet}，而不是 {self.name}。"
            )
        if label.get("release", self.release_id) != self.release_id:
            return tr(
                "It has personal numbers from another release. Only that release's folder can grade it.",
                "其中的个人数字来自另一次发布，只能用那次发布的文件夹来批改。",
            )
        if not self.personal and label.get("edition") not in (None, "handout", self.sheet.edition):
            return tr(
                "It is from another version of the assignment, with other questions or numbers.",
                "它来自这份作业的另一个版本，题目或数字不一样。",
            )
        student = label.get("student", "")
        is_known = student in self.roster or not self.personal
        if is_known and label.get("numbers", "") not in ("", numbers_code(self.sheet, self.seed(student))):
            return tr(
                "The questions now give other numbers than it was issued with. Grade with the release as it was.",
                "现在的题目生成的数字与发给学生的不一样。请用发布时的题目来批改。",
            )
        return ""

    def seed(self, student: str) -> str:
        return self._derived(f"student {student}") if self.personal else PRACTICE

    def _derived(self, purpose: str) -> str:
        return hmac.new(self.secret.encode(), purpose.encode(), "sha256").hexdigest()

    @property
    def identity(self) -> str:
        """Differs between assignments whose marks must not share a gradebook."""
        return digest(self.name, self.personal and self.release_id)

    def save(self, folder: Path) -> None:
        record = {name: value for name, value in asdict(self).items() if name not in ("definitions", "released")}
        write_text(folder / _QUESTIONS, self.definitions + "\n")
        write_json(folder / _RECORD, {"format": FORMAT} | record)


def numbers_code(sheet: Sheet, seed: str) -> str:
    """Stored in a hand-out, so that it is never marked against other numbers than it shows."""
    return digest(seed, [sheet.key(q.name, seed).given for q in sheet.checked if q.kind != "function"])[:12]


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
    record = read_json(folder / _RECORD, FORMAT)
    del record["format"]
    return Assignment(
        **record, definitions=(folder / _QUESTIONS).read_text(encoding="utf-8-sig").strip(), released=True
    )


def open_assignment(assignment: str) -> Assignment:
    if folder := find_release(Path(assignment).expanduser()):
        return read_release(folder)
    source = find_source(assignment)
    return Assignment(source.stem, Sheet.read(source).definitions)
