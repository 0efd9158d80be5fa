"""One entry for each student: which file counts, its results, and what the teacher should know about it."""

from collections import defaultdict
from dataclasses import dataclass, field
from enum import IntEnum

from ..language import current_language, tr
from ..questions.judge import Result
from .assignments import Assignment
from .marking import Marker
from .papers import Paper


@dataclass
class Entry:
    student: str
    name: str
    language: str
    paper: Paper | None = None
    results: dict[str, Result] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    unplaced: list[str] = field(default_factory=list)  # the student's text that fits no question

    @property
    def status(self) -> str:
        return "graded" if self.results else "error" if self.paper else "missing"

    @property
    def is_unowned(self) -> bool:
        """A file that waits for the teacher to say whose it is."""
        return bool(self.paper and not self.paper.student)

    @property
    def fingerprint(self) -> str:
        return self.paper.fingerprint[:16] if self.paper else ""


class _Standing(IntEnum):
    """Of a student's files, the one that stands highest counts."""

    COURSE_FILE = 0
    NOT_A_NOTEBOOK = 1
    UNRELATED = 2
    BLANK = 3
    UNGRADABLE = 4  # above a blank hand-out, which must not turn a failure to grade into a 0
    ANSWERED = 5


def is_attempted(result: Result) -> bool:
    return bool(result.example) if result.status == "written" else result.status != "blank"


def _has_answers(results: dict[str, Result]) -> bool:
    return any(map(is_attempted, results.values()))


def make_entries(papers: list[Paper], assignment: Assignment, marker: Marker) -> list[Entry]:
    by_student: dict[str, list[Paper]] = {student: [] for student in assignment.roster}
    for paper in papers:
        if paper.student:
            by_student.setdefault(paper.student, []).append(paper)
    entries = {student: _entry(student, own, assignment, marker) for student, own in by_student.items()}
    _note_duplicates(list(entries.values()))
    unowned = []
    for paper in papers:
        if paper.candidates is None:
            continue
        file = paper.upload.name
        question = tr("Whose is it? Say so in owners.csv.", "这是谁的文件？请在 owners.csv 里填写。")
        unowned.append(Entry(file, "", current_language(), paper, notes=[question, paper.owner_note]))
        for student in paper.candidates:
            entries[student].notes.append(
                tr(f"{file} may be theirs: see owners.csv.", f"{file} 可能是该生的，见 owners.csv。")
            )
    return [*entries.values(), *unowned]


def _note_duplicates(entries: list[Entry]) -> None:
    alike = defaultdict(list)
    for entry in entries:
        if _has_answers(entry.results):
            alike[entry.fingerprint].append(entry)
    for group in (group for group in alike.values() if len(group) > 1):
        for entry in group:
            others = ", ".join(other.student for other in group[:6] if other is not entry) + ", …" * (len(group) > 6)
            entry.notes.append(
                tr(f"Duplicate: every cell is the same as for {others}.", f"雷同：与 {others} 完全相同。")
            )


@dataclass
class _Candidate:
    paper: Paper
    standing: _Standing
    results: dict[str, Result] = field(default_factory=dict)


def _candidate(paper: Paper, marker: Marker) -> _Candidate:
    if paper.is_course_file:
        return _Candidate(paper, _Standing.COURSE_FILE)
    if not (job := paper.job):
        return _Candidate(paper, _Standing.UNGRADABLE if paper.is_notebook else _Standing.NOT_A_NOTEBOOK)
    results = {result.name: result for result in marker.results(job) or ()}
    if not results:
        paper.problem = marker.failures[job]
        return _Candidate(paper, _Standing.UNGRADABLE)
    if _has_answers(results):
        return _Candidate(paper, _Standing.ANSWERED, results)
    if paper.worksheet:
        return _Candidate(paper, _Standing.BLANK, results)
    paper.problem = tr("It holds none of this assignment's answers.", "其中没有这份作业的任何答案。")
    return _Candidate(paper, _Standing.UNRELATED)


def _choose(candidates: list[_Candidate], student: str, is_personal: bool) -> _Candidate:
    def rank(candidate: _Candidate) -> tuple[_Standing, bool, tuple[int, ...], int, int]:
        paper = candidate.paper
        # A practice copy names its worksheet but no student. A notebook that has lost its label may be their own.
        is_own = paper.issued_to == student or not (paper.issued_to or (is_personal and paper.worksheet))
        # A platform's zip gives all its files one date, but Canvas numbers them in the order of their arrival.
        arrival = int(paper.stamp.attachment or 0) if paper.stamp else 0
        # Not the score, or several files would be several tries.
        answered = sum(map(is_attempted, candidate.results.values()))
        return candidate.standing, is_own, paper.upload.modified, arrival, answered

    return max(candidates, key=rank)


def _entry(student: str, papers: list[Paper], assignment: Assignment, marker: Marker) -> Entry:
    entry = Entry(student, assignment.roster.get(student, ""), assignment.language)
    if not papers:
        return entry
    candidates = [_candidate(paper, marker) for paper in papers]
    chosen = _choose(candidates, student, assignment.personal)
    paper, file = chosen.paper, chosen.paper.upload.name
    entry.paper, entry.results, entry.language = paper, chosen.results, paper.language
    if paper.owner_note:
        entry.notes.append(paper.owner_note)
    if not entry.results:
        entry.language = current_language()  # that of the reason
        entry.notes.append(tr(f"{file} was not graded. {paper.problem}", f"{file} 未能批改。{paper.problem}"))
    others = [other for other in candidates if other is not chosen and other.paper.is_notebook]
    if rivals := [other.paper.upload.name for other in others if not _came_with_the_course(other)]:
        rest = ", ".join(rivals[:5])
        entry.notes.append(
            tr(f"Duplicate submissions: used {file}, not {rest}.", f"重复提交：采用了 {file}，未采用 {rest}。")
        )
    if chosen.standing == _Standing.BLANK and any(other.paper.is_course_file for other in others):
        entry.notes.append(
            tr(
                f"{file} is blank. The course's own notebooks beside it do not count.",
                f"{file} 是空白的。一同交来的课程自带笔记本不算作答。",
            )
        )
    if assignment.personal and entry.results and paper.issued_to != student:
        entry.notes.append(_not_their_copy(paper, assignment))
    if job := paper.job:
        remarks = marker.remarks(job)
        entry.notes += remarks.doubts
        entry.unplaced = remarks.unplaced
    if entry.unplaced:
        entry.notes.append(
            tr("Added text that fits no question: see summary.html.", "有对应不到任何题目的文字，见 summary.html。")
        )
    return entry


def _came_with_the_course(candidate: _Candidate) -> bool:
    is_untouched = candidate.standing == _Standing.BLANK and candidate.paper.course_folder is not None
    return candidate.paper.is_course_file or is_untouched


def _not_their_copy(paper: Paper, assignment: Assignment) -> str:
    if other := f"{paper.issued_to} {assignment.roster.get(paper.issued_to, '')}".strip():
        return tr(f"Issued to another student: {other}.", f"这份作业是发给另一名学生的：{other}。")
    return tr(
        "It bears no label of a personal copy, so its numbers may differ.",
        "文件里没有个人标记，题中的数字可能与发给本人的不同。",
    )
