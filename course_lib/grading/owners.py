"""Whose file is this? A platform's own number decides. Other clues must agree, or the teacher is asked."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from ..language import tr
from .clues import EXTENSION, Clue, Clues
from .papers import Paper
from .platforms import MOODLE, Stamp, find_stamps
from .roster import ClassList


@dataclass
class Claim:
    """The files of one account on a platform, or one other file, with what is known about their owner."""

    papers: list[Paper] = field(default_factory=list)
    stamp: Stamp | None = None
    student: str = ""
    note: str = ""  # why there is no student, or what speaks against this one
    candidates: Clue = frozenset()
    rests_on_file_names: bool = False
    is_decided: bool = False  # by the teacher or by the platform's number


class Owners:
    def __init__(self, class_list: ClassList, assignment: str, papers: list[Paper]) -> None:
        self._roster = class_list.roster
        self._clues = Clues(class_list, assignment)
        self._numbered = {number: student for student, number in class_list.numbers.items()}
        self._platform = class_list.export.platform if class_list.export and self._numbered else ""
        claims: dict[object, Claim] = {}
        for index, paper in enumerate(papers):
            stamp = paper.stamp = self._stamp(paper.upload.parts)
            account = (stamp.platform, stamp.number) if stamp else index
            claims.setdefault(account, Claim(stamp=stamp)).papers.append(paper)
        self.claims = list(claims.values())
        self._inside = self._students_inside_folders()

    def decide(self, paper: Paper, student: str) -> None:
        """The teacher's word on one file. With no student, it is left out."""
        for claim in self.claims:
            claim.papers = [other for other in claim.papers if other is not paper]
        self.claims = [claim for claim in self.claims if claim.papers]
        self.claims.append(Claim([paper], student=student, is_decided=True))

    def find(self) -> None:
        """Give each claim that the teacher has not decided a student, or the reason why it has none."""
        for claim in self.claims:
            if not claim.is_decided:
                self._weigh(claim)
        self._doubt_shared_students()
        self._doubt_lone_copies()

    def _stamp(self, parts: tuple[str, ...]) -> Stamp | None:
        for stamp in find_stamps(parts):
            if stamp.platform == self._platform and stamp.number in self._numbered:
                return stamp
        # The assignment's own number must not make ann_2023001_03_recall.ipynb look like Canvas's.
        stamps = find_stamps(tuple(map(self._clues.without_title, parts)))
        moodle = [stamp for stamp in stamps if stamp.platform == MOODLE]
        canvas = [stamp for stamp in stamps if self._clues.called(stamp.name)]
        canvas += [stamp for stamp in reversed(stamps) if len(stamp.rest) <= 1 or stamp.rest[0].endswith(".zip")]
        for stamp in moodle + canvas:
            holds_an_id = self._clues.in_text(f"{stamp.number} {stamp.attachment}")  # hw_3_2023001_ann.ipynb
            if stamp.platform == MOODLE or self._clues.called(stamp.name) or not holds_an_id:
                return stamp
        return None

    def _path(self, paper: Paper) -> tuple[str, ...]:
        """The names that a person chose, without their extensions."""
        parts = paper.stamp.rest if paper.stamp else paper.upload.parts
        if paper.is_course_file and paper.course_folder is not None:
            parts = parts[:-1]
        return (*(part.removesuffix(".zip") for part in parts[:-1]), *(EXTENSION.sub("", part) for part in parts[-1:]))

    def _students_inside_folders(self) -> dict[tuple[str, ...], set[Clue]]:
        inside = defaultdict(set)
        for paper in (paper for claim in self.claims if not claim.stamp for paper in claim.papers):
            path = self._path(paper)
            found = self._labels([paper])
            for depth in range(len(path) - 1, 0, -1):
                found += self._clues.in_text(path[depth])
                inside[path[:depth]].update(found)
        return inside

    def _named(self, claim: Claim) -> list[Clue]:
        clues, short = [], []
        for paper in [paper for paper in claim.papers if paper.is_notebook] or claim.papers:
            path = self._path(paper)
            short += self._clues.short_ids(path)
            for depth, part in enumerate(path, start=1):
                clues += [clue for clue in self._clues.in_text(part) if not self._is_class_folder(path[:depth], clue)]
        # A short ID may be any number, so beside a name it only tells namesakes apart.
        return clues + [clue for clue in short if all(clue & other for other in clues)]

    def _is_class_folder(self, folder: tuple[str, ...], named: Clue) -> bool:
        """A folder with the work of several others is not a student's, even if it is called 20240115."""
        others: set[Clue] = set()
        for clue in self._inside.get(folder, ()):
            if not clue & named and not any(clue & other for other in others):
                others.add(clue)
            if len(others) > 1:
                return True
        return False

    def _labels(self, papers: list[Paper]) -> list[Clue]:
        return [frozenset({p.issued_to}) for p in papers if p.issued_to in self._roster and not p.is_course_file]

    def _weigh(self, claim: Claim) -> None:
        stamp, named, labels = claim.stamp, self._named(claim), self._labels(claim.papers)
        by_account = self._clues.called(stamp.name) if stamp else frozenset()
        claim.candidates = by_account.union(*named, *labels)
        if stamp and stamp.platform == self._platform:
            claim.student = self._numbered.get(stamp.number, "")
            claim.is_decided = bool(claim.student)
            if not claim.student:
                claim.note = tr(
                    f"{stamp.platform}'s number {stamp.number} is not in the class list. Is the list out of date, or "
                    "from another assignment? Give a newer one with --roster.",
                    f"名单里没有 {stamp.platform} 的编号 {stamp.number}。名单是不是过时了，或者来自别的作业？"
                    "可以用 --roster 给出新名单。",
                )
                return
        elif len(by_account) == 1:
            (claim.student,) = by_account
        else:
            self._weigh_names(claim, by_account, named, labels)
            return
        if others := [student for clue in named if claim.student not in clue for student in clue]:
            claim.note = tr("The file is named for {}.", "文件名写的是 {}。").format(self._listed(others))

    def _weigh_names(self, claim: Claim, by_account: Clue, named: list[Clue], labels: list[Clue]) -> None:
        """Only for a loose file does its name count above its label: there it says who handed the file in."""
        clues = [by_account, *named] if by_account else named
        agreed = frozenset.intersection(*clues) if clues else frozenset()
        if labels and (claim.stamp or len(agreed) != 1):
            agreed = frozenset.intersection(*clues, *labels)
        if len(agreed) == 1:
            (claim.student,) = agreed
            claim.rests_on_file_names = True
            if claim.stamp and not by_account:
                claim.note = tr(
                    f"Handed in by {claim.stamp.name} on {claim.stamp.platform}, and matched by the file alone.",
                    f"由 {claim.stamp.platform} 上的 {claim.stamp.name} 提交，仅凭文件本身确定了归属。",
                )
        elif claim.candidates:
            claim.note = tr("It could belong to {}.", "它可能属于 {}。").format(self._listed(claim.candidates))
        else:
            claim.note = tr("It names no one on the class list.", "看不出它属于名单上的哪一名学生。")

    def _doubt_shared_students(self) -> None:
        """Two accounts are two people."""
        accounts = [claim for claim in self.claims if claim.stamp]
        sure = Counter(claim.student for claim in accounts if not claim.rests_on_file_names)
        unsure = [claim for claim in accounts if claim.rests_on_file_names or not (claim.student or claim.is_decided)]
        rivals = Counter(
            student for claim in unsure for student in ({claim.student} if claim.student else claim.candidates)
        )
        named_twice = Counter(claim.student for claim in accounts if claim.rests_on_file_names)
        for claim in accounts:
            if claim.is_decided or not claim.student or not claim.stamp:
                continue
            is_shared = sure[claim.student] > 1
            if claim.rests_on_file_names:
                # Namesakes are each other's candidates, but their own files tell them apart.
                contest = named_twice if self._clues.called(claim.stamp.name) else rivals
                is_shared = sure[claim.student] + contest[claim.student] > 1
            if is_shared:
                claim.note = tr(
                    "Files from more than one account on {0} point to {1}.", "{0} 上不止一个账号交的文件都指向 {1}。"
                ).format(claim.stamp.platform, self._listed([claim.student]))
                claim.student = ""

    def _doubt_lone_copies(self) -> None:
        """Another's copy under one's own name is copied work if its owner handed in too. If not, it may be a typo."""
        handed_in = {claim.student for claim in self.claims for p in claim.papers if p.issued_to == claim.student}
        for claim in self.claims:
            if claim.student and not claim.stamp and not claim.is_decided:
                labelled = {student for clue in self._labels(claim.papers) for student in clue}
                if labelled - handed_in:
                    claim.note = tr(
                        "It is named for {0}, but was issued to {1}.", "文件名写的是 {0}，但这份作业是发给 {1} 的。"
                    ).format(self._listed([claim.student]), self._listed(labelled))
                    claim.student = ""

    def _listed(self, students: Clue | set[str] | list[str]) -> str:
        names = [f"{student} {self._roster[student]}".strip() for student in sorted(set(students))]
        return tr(" or ", " 或 ").join(names[:5]) + " …" * (len(names) > 5)


def names_without_roster(papers: list[Paper]) -> list[str]:
    """Each file's stem, with its folders where two files share a stem.

    Moodle keeps the names that students gave their files, so there it is the participant. A copy of the course
    folder is one student's, whatever it holds.
    """
    copies = {paper.course_folder for paper in papers if paper.course_folder}

    def name(parts: tuple[str, ...]) -> tuple[str, bool]:
        for stamp in find_stamps(parts):
            if stamp.platform == MOODLE:
                return f"{stamp.name}_{stamp.number}", True
        for depth in range(1, len(parts)):
            if parts[:depth] in copies:
                path = "/".join(parts[:depth])
                return path.partition(".zip")[0] if path.count(".zip") == 1 else path, True
        return EXTENSION.sub("", parts[-1]), False

    paths = [paper.upload.parts for paper in papers]
    folders = defaultdict(set)
    for parts in paths:
        folders[name(parts)[0]].add(parts[:-1])
    return [
        stem if is_sure or len(folders[stem]) == 1 else "/".join((*parts[:-1], stem))
        for parts, (stem, is_sure) in zip(paths, map(name, paths), strict=True)
    ]
