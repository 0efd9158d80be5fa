"""A student's row of the gradebook: the automatic marks, with the teacher's entries laid over them."""

from dataclasses import dataclass, field

from ..language import tr
from ..questions.sheets import Sheet
from .edits import question_columns
from .entries import Entry, is_attempted

_EXCUSED = ("excused", "ex", "exempt", "免交", "免做", "免修", "豁免")


@dataclass(frozen=True)
class Typed:
    """One of the teacher's entries. An empty value records that they took it back."""

    value: float | str
    file: str  # the fingerprint of the submission that they saw
    table: int  # the table that it was typed into
    shown_from: int  # the first table that shows it
    source: str = ""  # the name of the --marks file, if it came from one
    out_of: float = 0  # for a total: max_score at the time


@dataclass
class Row:
    entry: Entry
    max_score: float
    score: float | None = None
    marks: dict[str, float | None] = field(default_factory=dict)
    by_hand: set[str] = field(default_factory=set)
    unmarked: list[str] = field(default_factory=list)
    is_final: bool = True  # False while the score lacks a mark that it counts, or holds one that is too high
    texts: dict[str, str] = field(default_factory=dict)  # what the teacher typed that is no mark
    notes: list[str] = field(default_factory=list)
    reminder: str = ""  # the one of them that only says that a written answer waits for its mark

    @property
    def doubts(self) -> list[str]:
        return [note for note in self.notes if note != self.reminder]

    @property
    def name(self) -> str:
        return self.texts.get("name", self.entry.name)

    @property
    def status(self) -> str:
        if self.texts.get("status", "").lower() in _EXCUSED:
            return "excused"
        return self.entry.status if self.score is None else "graded"


def counted_questions(sheet: Sheet, typed: dict[str, dict[str, Typed]]) -> list[str]:
    """A written question counts, for the whole class, once the teacher has begun to mark it."""
    begun = {column for own in typed.values() for column, entry in own.items() if entry.value != ""}
    return [
        name for name, column in question_columns(sheet).items() if not sheet.questions[name].written or column in begun
    ]


def max_score(sheet: Sheet, counted: list[str]) -> float:
    return round(sum(sheet.questions[name].points for name in counted), 6)


def make_row(entry: Entry, typed: dict[str, Typed], sheet: Sheet, counted: list[str]) -> Row:
    columns = question_columns(sheet)
    row = Row(entry, max_score(sheet, counted), notes=[*entry.notes])
    if entry.results:  # an earlier edition of a worksheet may have other questions
        row.max_score = round(sum(result.points for name, result in entry.results.items() if name in counted), 6)
    numbers: dict[str, float] = {}
    for column, own in typed.items():
        if not isinstance(own.value, str) and column in ("score", *columns.values()):
            numbers[column] = own.value
        elif own.value != "":  # a mark too, if its question has since been removed
            row.texts[column] = str(own.value)
    for name, column in columns.items():
        result = entry.results.get(name)
        row.marks[name] = result.score if result else None
        if column in numbers:
            row.marks[name] = numbers[column]
            row.by_hand.add(name)
        elif result and result.status == "written" and (is_attempted(result) or entry.unplaced):  # it may be there
            row.unmarked.append(name)
        elif result and result.status == "written" and name in counted:
            row.marks[name] = 0
    if "score" in numbers:
        row.score = numbers["score"]
        row.by_hand.add("score")
    elif entry.results or (row.by_hand and row.by_hand >= set(counted)):
        row.score = round(sum(mark or 0 for mark in row.marks.values()), 2)
    _add_notes(row, {column: typed[column] for column in numbers}, sheet, counted)
    return row


def _add_notes(row: Row, marks: dict[str, Typed], sheet: Sheet, counted: list[str]) -> None:
    questions = {column: sheet.questions[name] for name, column in question_columns(sheet).items()}
    limits = {column: question.points for column, question in questions.items()} | {"score": row.max_score}

    def note(columns: list[str], english: str, chinese: str) -> None:
        if columns:
            row.notes.append(tr(english, chinese).format(", ".join(columns)))

    overridden = [column for column in marks if column == "score" or not questions[column].written]
    note(overridden, "Set by hand: {}.", "手动改分：{}。")
    stale = [column for column, mark in marks.items() if mark.file != row.entry.fingerprint]
    note(stale, "The submission has changed since you marked {}.", "你给 {} 打分之后，提交的文件有变动。")
    too_high = [column for column, mark in marks.items() if float(mark.value) > limits[column]]
    note(too_high, "Now above the maximum: {}.", "超过了现在的满分：{}。")
    is_rescaled = "score" in marks and marks["score"].out_of not in (0, max_score(sheet, counted))
    if is_rescaled:
        out_of = f"{marks['score'].out_of:g}"
        note(
            [out_of],
            "You set the total when it was out of {}. Change it, or empty `notes` to confirm it.",
            "你填总分时，满分是 {}。请修改总分，或者清空 `notes` 表示确认。",
        )
    has_total = "score" in marks
    asked = row.entry.results or (sheet.questions if marks else {})
    waiting = [name for name in asked if name in counted and row.marks[name] is None]
    note([] if has_total else waiting, "Still to mark: {}.", "尚待人工评分：{}。")
    if waiting and not has_total and set(waiting) <= set(row.unmarked):
        row.reminder = row.notes[-1]
    row.is_final = not too_high and not is_rescaled and (has_total or not waiting)
