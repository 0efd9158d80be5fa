"""`course grade`."""

import argparse
from collections import Counter
from dataclasses import replace
from typing import Any

from ..errors import InputError
from ..language import tr, use_language
from .argument_types import path, positive


def register(parser: argparse.ArgumentParser, commands: Any) -> None:
    grade = commands.add_parser("grade", help="grade a class's notebooks: gradebook, feedback and summary")
    grade.add_argument("assignment", help="the folder that `release` wrote, a worksheet's number, or a source file")
    grade.add_argument("submissions", type=path, help="a folder or a zip file")
    grade.add_argument(
        "--out", type=path, required=True, metavar="DIR", help="the folder to write; reuse it to regrade"
    )
    grade.add_argument("--roster", type=path, metavar="FILE", help="a class list, if the release was made without one")
    grade.add_argument("--marks", type=path, metavar="FILE", help="take your marks from this copy of grades.csv too")
    grade.add_argument("--timeout", type=positive, metavar="SECONDS", help="limit for each cell (default: 20)")
    grade.add_argument("--jobs", type=positive, metavar="N", help="notebooks at once (default: one a core, up to 8)")
    grade.add_argument(
        "--no-isolation", action="store_true", help="run students' code with full access to your files and network"
    )
    grade.set_defaults(run=_grade)


def _grade(args: argparse.Namespace) -> None:
    from ..grading.assignments import open_assignment
    from ..grading.batch import grade
    from ..grading.gradebook import FILE
    from ..grading.marking import Settings
    from ..grading.pages import FEEDBACK, SUMMARY
    from ..grading.roster import read_roster

    assignment = open_assignment(args.assignment)
    assignment = assignment if assignment.released else replace(assignment, language=args.lang or "en")
    use_language(args.lang or assignment.language)
    if args.roster and assignment.personal:
        raise InputError(
            tr(
                "This release has its own roster. To add students, run `course release` again with the same --out.",
                "这次发布已有名单。如需添加学生，请用相同的 --out 再运行一次 `course release`。",
            )
        )
    if args.roster:
        assignment = replace(assignment, roster=read_roster(args.roster))
    settings = Settings(not args.no_isolation, args.timeout or Settings.seconds, args.jobs or Settings.jobs)
    private = tuple(filter(None, (path(args.assignment), args.roster, args.marks)))
    outcome = grade(assignment, args.submissions, args.out, settings, private, args.marks)

    count = Counter(row.status for row in outcome.rows)
    print(
        tr(
            f"{count['graded']} graded, {count['missing']} missing, {count['error']} could not be graded. "
            f"Notebooks run this time: {outcome.newly_run}.",
            f"已批改 {count['graded']} 份，未交 {count['missing']} 份，未能批改 {count['error']} 份。"
            f"本次运行了 {outcome.newly_run} 个笔记本。",
        )
    )
    if noted := sum(bool(row.notes) for row in outcome.rows):
        print(tr(f"Rows with notes to look into: {noted}.", f"有 {noted} 行带有备注，请留意。"))
    if unmarked := sum(len(row.unmarked) for row in outcome.rows):
        print(tr(f"Written answers for you to mark: {unmarked}.", f"有 {unmarked} 份文字题的回答等你评分。"))
    if files := [upload.name for upload in outcome.passed_over]:
        listed = ", ".join(map(repr, files[:5])) + ", …" * (len(files) > 5)
        print(tr(f"Passed over, as they are not notebooks: {listed}", f"以下文件不是笔记本，已跳过：{listed}"))
    print(*(args.out / name for name in (FILE, SUMMARY, FEEDBACK)), sep="\n")
