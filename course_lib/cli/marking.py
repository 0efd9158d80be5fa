"""`course release` and `course grade`."""

import argparse
from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..language import tr, use_language


def _path(text: str) -> Path:
    return Path(text).expanduser()


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError("must be a whole number, 1 or more")
    return int(text)


def register(parser: argparse.ArgumentParser, commands: Any) -> None:
    release = commands.add_parser("release", help="make the hand-outs of a graded assignment")
    release.add_argument("assignment", help="a worksheet's number (03), your own source file (.md), or `example`")
    release.add_argument("--out", type=_path, required=True, metavar="DIR", help="the folder to write")
    release.add_argument(
        "--roster", type=_path, metavar="FILE", help="a class list (CSV or xlsx), for personal numbers"
    )
    release.add_argument("--nbgrader", action="store_true", help="also write a source folder for nbgrader")
    release.set_defaults(run=_release)

    grade = commands.add_parser("grade", help="grade a class's notebooks: gradebook, feedback and summary")
    grade.add_argument("assignment", help="the folder that `release` wrote, a worksheet's number, or a source file")
    grade.add_argument("submissions", type=_path, help="a folder or a zip file")
    grade.add_argument(
        "--out", type=_path, required=True, metavar="DIR", help="the folder to write; reuse it to regrade"
    )
    grade.add_argument("--roster", type=_path, metavar="FILE", help="a class list, if the release was made without one")
    grade.add_argument("--marks", type=_path, metavar="FILE", help="take your marks from this copy of grades.csv too")
    grade.add_argument("--timeout", type=_positive, metavar="SECONDS", help="limit for each cell (default: 20)")
    grade.add_argument("--jobs", type=_positive, metavar="N", help="notebooks at once (default: one a core, up to 8)")
    grade.add_argument(
        "--no-isolation", action="store_true", help="run students' code with full access to your files and network"
    )
    grade.set_defaults(run=_grade)


def _release(args: argparse.Namespace) -> None:
    from ..grading.assignments import STUDENT_FOLDER, TEACHER_FOLDER, find_source
    from ..grading.release import release
    from ..grading.roster import read_roster

    roster = read_roster(args.roster) if args.roster else None
    assignment = release(find_source(args.assignment), args.out, args.lang, roster, args.nbgrader)
    students, teacher, count = args.out / STUDENT_FOLDER, args.out / TEACHER_FOLDER, len(assignment.roster)
    if count:
        print(
            tr(
                f"Hand out, one file each ({count} in all): {students}",
                f"发给学生，每人一份（共 {count} 份）：{students}",
            )
        )
    else:
        print(tr(f"Hand out, the same file to everyone: {students}", f"发给学生，全班同一份：{students}"))
    print(tr(f"Keep private, and back up: {teacher}", f"请自己保管并备份，切勿发给学生：{teacher}"))
    command = f'course grade "{args.out}" SUBMISSIONS --out GRADES'
    print(tr(f"To grade: {command}", f"批改命令：{command}"))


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
        raise ValueError(
            tr(
                "This release has its own roster. To add students, run `course release` again with the same --out.",
                "这次发布已有名单。如需添加学生，请用相同的 --out 再运行一次 `course release`。",
            )
        )
    if args.roster:
        assignment = replace(assignment, roster=read_roster(args.roster))
    settings = Settings(not args.no_isolation, args.timeout or Settings.seconds, args.jobs or Settings.jobs)
    private = tuple(filter(None, (_path(args.assignment), args.roster, args.marks)))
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
