"""`course grade`."""

import argparse
from collections import Counter
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from ..errors import InputError
from ..language import tr, use_language
from .argument_types import path, positive

if TYPE_CHECKING:
    from ..grading.assignments import Assignment
    from ..grading.batch import Outcome
    from ..grading.roster import ClassList


def register(parser: argparse.ArgumentParser, commands: Any) -> None:
    grade = commands.add_parser("grade", help="grade a class's notebooks: gradebook, feedback and summary")
    grade.add_argument("assignment", help="the folder that `release` wrote, a worksheet's number, or a source file")
    grade.add_argument("submissions", type=path, help="a folder or a zip file")
    grade.add_argument(
        "--out", type=path, required=True, metavar="DIR", help="the folder to write; reuse it to regrade"
    )
    grade.add_argument("--roster", type=path, metavar="FILE", help="a class list, or a newer one from the platform")
    grade.add_argument("--marks", type=path, metavar="FILE", help="take your marks from this copy of grades.csv too")
    grade.add_argument("--encoding", metavar="NAME", help="your CSV files' encoding, such as gbk, if you are asked")
    grade.add_argument("--column", metavar="NAME", help="the assignment in Canvas's gradebook that takes the grades")
    grade.add_argument("--out-of", type=positive, metavar="POINTS", help="the platform's maximum, if not in the roster")
    grade.add_argument("--timeout", type=positive, metavar="SECONDS", help="limit for each cell (default: 20)")
    grade.add_argument("--jobs", type=positive, metavar="N", help="notebooks at once (default: one a core, up to 8)")
    grade.add_argument(
        "--no-isolation", action="store_true", help="run students' code with full access to your files and network"
    )
    grade.set_defaults(run=_grade)


def _grade(args: argparse.Namespace) -> None:
    from ..grading.assignments import find_release, open_assignment
    from ..grading.batch import Options, grade
    from ..grading.gradebook import FILE, RECORDS
    from ..grading.marking import Settings
    from ..grading.pages import FEEDBACK, SUMMARY
    from ..grading.roster import load_class_list
    from ..grading.uploads import FOLDER

    assignment = open_assignment(args.assignment)
    assignment = assignment if assignment.released else replace(assignment, language=args.lang or assignment.language)
    use_language(args.lang or assignment.language)
    # The class list stays with a personal release, and otherwise with the grades.
    home = (assignment.personal and find_release(path(args.assignment))) or args.out / RECORDS
    class_list = load_class_list(home, assignment.roster)
    if args.roster:
        class_list = _with_roster(args, assignment, class_list)
    settings = Settings(not args.no_isolation, args.timeout or Settings.seconds, args.jobs or Settings.jobs)
    private = tuple(filter(None, (path(args.assignment), args.roster, args.marks)))
    options = Options(private, args.marks, args.encoding, args.column, args.out_of)
    outcome = grade(assignment, class_list, args.submissions, args.out, settings, options)
    if args.roster:
        class_list.save(home)
    print(*_counts(outcome), *outcome.remarks, sep="\n")
    written = (FILE, SUMMARY, FEEDBACK, FOLDER) if class_list.export else (FILE, SUMMARY, FEEDBACK)
    print(*(args.out / name for name in written), sep="\n")


def _with_roster(args: argparse.Namespace, assignment: "Assignment", earlier: "ClassList") -> "ClassList":
    from ..grading.roster import read_class_list

    given = read_class_list(args.roster, args.encoding)
    if not assignment.personal:
        return given.keeping_ids(earlier)
    class_list = given.after(earlier, by_name=True)
    if new := [f"{s} {name}".strip() for s, name in class_list.roster.items() if s not in assignment.roster]:
        raise InputError(
            tr(
                f"{args.roster.name} has students who are not in this release ({len(new)}, such as {new[0]}). To add "
                "them, run `course release` again with the same --out. Otherwise delete their rows.",
                f"{args.roster.name} 里有 {len(new)} 名学生不在这次发布的名单上（如 {new[0]}）。"
                "如需添加，请用相同的 --out 再运行一次 `course release`；否则请删掉这些行。",
            )
        )
    return replace(class_list, roster=assignment.roster)


def _counts(outcome: "Outcome") -> list[str]:
    rows = outcome.rows
    count = Counter(row.status for row in rows)
    lines = [
        tr(
            f"{count['graded']} graded, {count['missing']} missing, {count['error']} could not be graded. "
            f"Notebooks run this time: {outcome.newly_run}.",
            f"已批改 {count['graded']} 份，未交 {count['missing']} 份，未能批改 {count['error']} 份。"
            f"本次运行了 {outcome.newly_run} 个笔记本。",
        )
    ]
    if unowned := sum(row.entry.is_unowned for row in rows):
        lines.append(
            tr(
                f"Files whose owner is in doubt: {unowned}. Fill in owners.csv, and run this again.",
                f"有 {unowned} 个文件无法确定是谁的。请填写 owners.csv，再运行一次。",
            )
        )
    if noted := sum(bool(row.doubts) for row in rows):
        lines.append(tr(f"Rows with notes to look into: {noted}.", f"有 {noted} 行带有备注，请留意。"))
    if unmarked := sum(len(row.unmarked) for row in rows):
        lines.append(
            tr(
                f"Written answers for you to mark: {unmarked}. No total includes them yet.",
                f"有 {unmarked} 份文字题的回答等你评分，目前还没有计入总分。",
            )
        )
    if files := [upload.name for upload in outcome.passed_over]:
        listed = ", ".join(map(repr, files[:5])) + ", …" * (len(files) > 5)
        lines.append(tr(f"Passed over, as they are not notebooks: {listed}", f"以下文件不是笔记本，已跳过：{listed}"))
    return lines
