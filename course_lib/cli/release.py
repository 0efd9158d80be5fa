"""`course release`."""

import argparse
from typing import Any

from ..language import tr
from .argument_types import path


def register(parser: argparse.ArgumentParser, commands: Any) -> None:
    release = commands.add_parser("release", help="make the hand-outs of a graded assignment")
    release.add_argument("assignment", help="a worksheet's number (03), your own source file (.md), or `example`")
    release.add_argument("--out", type=path, required=True, metavar="DIR", help="the folder to write")
    release.add_argument("--roster", type=path, metavar="FILE", help="a class list (CSV or xlsx), for personal numbers")
    release.add_argument("--nbgrader", action="store_true", help="also write a source folder for nbgrader")
    release.set_defaults(run=_release)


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
