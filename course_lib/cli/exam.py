"""`course exam`."""

import argparse
import sys
from importlib.util import find_spec
from typing import Any

from ..errors import InputError
from ..language import tr, use_language
from .argument_types import path, positive


def register(parser: argparse.ArgumentParser, commands: Any) -> None:
    exam = commands.add_parser("exam", help="write exam papers with keys, and quizzes for Moodle and Canvas")
    exam.add_argument("lessons", help="the lessons to ask about (03, 01-06), or your own file of templates (.md)")
    exam.add_argument("--out", type=path, required=True, metavar="DIR", help="the folder to write")
    exam.add_argument("--versions", type=positive, metavar="N", help="how many parallel papers (default: 2)")
    exam.add_argument(
        "--questions", type=positive, metavar="N", help="how many to draw (default: one a skill, from 8 to 25)"
    )
    exam.add_argument(
        "--bank", type=path, action="append", default=[], metavar="FILE", help="also ask your own file of templates"
    )
    exam.add_argument("--seed", metavar="CODE", help="make an earlier exam again, from the seed in its exam.json")
    exam.set_defaults(run=_exam)


def _exam(args: argparse.Namespace) -> None:
    if not find_spec("docx"):
        command = f'"{sys.executable}" -m pip install python-docx'
        raise InputError(tr(f"Exams need one more package. Run: {command}", f"出卷还需要一个包，请运行：{command}"))
    from ..exams.answers import marks_in_words
    from ..exams.folder import write_exam
    from ..questions.bank import lessons_in
    from ..questions.selection import Selection

    if not args.lessons.lower().endswith(".md"):
        selection = Selection(tuple(lessons_in(args.lessons)), tuple(args.bank), args.questions)
    elif args.questions:
        raise InputError(
            tr("--questions goes with lessons, such as 01-06.", "--questions 要与课号范围（如 01-06）一起使用。")
        )
    else:
        selection = Selection((), (path(args.lessons), *args.bank))
    outcome = write_exam(selection, args.out, args.versions, args.lang, args.seed)
    use_language(outcome.language)

    exam, listed = outcome.exam, tr(", ", "、").join
    count, marks = len(exam.items), marks_in_words(exam.marks)
    print(tr(f"{count} question{'s' * (count > 1)}, {marks}: {args.out}", f"共 {count} 题，满分 {marks}：{args.out}"))
    if names := listed(outcome.written):
        print(tr(f"Written: {names}", f"已生成：{names}"))
    if names := listed(outcome.kept):
        print(tr(f"There already, and left as they are: {names}", f"已经存在，未作改动：{names}"))
    if names := listed(exam.left_out):
        print(tr(f"Left out, as programming tasks are for homework: {names}", f"编程题只用于作业，未收入：{names}"))
    if numbers := listed(str(item.number) for item in exam.items if item.is_copyable):
        print(
            tr(
                f"These questions have too few possible answers to differ in every version: {numbers}",
                f"以下各题可能的答案太少，无法做到各卷都不同：{numbers}",
            )
        )
    print(
        tr(
            "Give students only the papers (A.docx, ...). Every other file gives the answers away.",
            "只把试卷（A.docx 等）发给学生，其余文件都会泄露答案。",
        )
    )
