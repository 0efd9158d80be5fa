"""`course release`."""

import argparse
from typing import Any

from ..language import tr, use_language
from .argument_types import path, positive


def register(parser: argparse.ArgumentParser, commands: Any) -> None:
    release = commands.add_parser("release", help="make the hand-outs of a graded assignment")
    release.add_argument(
        "assignment",
        help="lessons to draw homework on (01-06), a worksheet's number (03), your own file (.md), or `example`",
    )
    release.add_argument("--out", type=path, required=True, metavar="DIR", help="the folder to write")
    release.add_argument("--roster", type=path, metavar="FILE", help="a class list, for personal numbers")
    release.add_argument("--encoding", metavar="NAME", help="the roster's encoding, such as gbk, if you are asked")
    release.add_argument(
        "--questions", type=positive, metavar="N", help="how many to draw (default: 2 a lesson, at least 8)"
    )
    release.add_argument(
        "--bank", type=path, action="append", default=[], metavar="FILE", help="also ask your own file of templates"
    )
    release.add_argument("--nbgrader", action="store_true", help="also write a source folder for nbgrader")
    release.set_defaults(run=_release)


def _release(args: argparse.Namespace) -> None:
    from ..grading.assignments import STUDENT_FOLDER, TEACHER_FOLDER, find_release, read_release
    from ..grading.delivery import MOODLE_ZIP, write_delivery
    from ..grading.release import hand_out_path, release_named
    from ..grading.roster import load_class_list, read_class_list
    from ..grading.uploads import FOLDER

    students, teacher = args.out / STUDENT_FOLDER, args.out / TEACHER_FOLDER
    class_list = load_class_list(teacher, read_release(teacher).roster if find_release(args.out) == teacher else {})
    if args.roster:
        class_list = read_class_list(args.roster, args.encoding).after(class_list)
    roster = class_list.roster or None
    assignment = release_named(args.assignment, args.out, args.lang, roster, args.nbgrader, args.bank, args.questions)
    use_language(args.lang or assignment.language)
    if count := len(assignment.roster):
        class_list.save(teacher)
        copies = {student: hand_out_path(args.out, assignment, student) for student in assignment.roster}
        upload = write_delivery(args.out / FOLDER, assignment, class_list, copies)
        if upload.name == MOODLE_ZIP:
            print(tr(f"Upload to Moodle as feedback files: {upload}", f"作为反馈文件上传到 Moodle：{upload}"))
        else:
            print(tr(f"Post this one file for the class: {upload}", f"把这一个文件发给全班：{upload}"))
        print(
            tr(
                f"Or send each student their own ({count} in all): {students}",
                f"也可以单独发给学生，每人一份（共 {count} 份）：{students}",
            )
        )
    else:
        print(tr(f"Hand out, the same file to everyone: {students}", f"发给学生，全班同一份：{students}"))
    print(tr(f"Keep private, and back up: {teacher}", f"请自己保管并备份，切勿发给学生：{teacher}"))
    command = f'course grade "{args.out}" SUBMISSIONS --out GRADES'
    print(tr(f"To grade: {command}", f"批改命令：{command}"))
