"""`course check`."""

import argparse
import json
import sys
from dataclasses import asdict
from pathlib import Path
from typing import Any

from .. import content
from ..errors import InputError
from ..language import LANGUAGES, tr, use_language


def register(parser: argparse.ArgumentParser, commands: Any) -> None:
    check = commands.add_parser("check", help="see where you stand, mark a worksheet, or see what a grader will find")
    check.add_argument(
        "notebook",
        type=Path,
        nargs="?",
        help="a worksheet (.ipynb), an assignment's source (.md) to proofread, or a course folder for its overview",
    )
    check.add_argument(
        "--dir", dest="folder", type=Path, default=argparse.SUPPRESS, help="your folder (~/classifier-course)"
    )
    check.add_argument("--json", action="store_true", help="print score, max_score and questions as JSON")
    check.add_argument("--timeout", type=int, default=20, metavar="SECONDS", help="limit per statement (default: 20)")
    check.set_defaults(run=_check)


def _check(args: argparse.Namespace) -> int:
    if args.timeout < 1:
        raise InputError(tr("--timeout must be 1 second or more.", "--timeout 至少为 1 秒。"))
    if args.notebook and not args.notebook.exists() and (_own_folder(args) / args.notebook).is_dir():
        args.notebook = None
    if args.notebook is None or args.notebook.is_dir():
        return _overview(args)
    if args.notebook.suffix.lower() == ".md":
        return _proofread(args)
    from ..learner.notes import summary_note, total
    from ..learner.saved_worksheets import is_handout, language_of, mark, preview
    from ..runner.notebook_file import read_notebook

    path = _meant_copy(args)
    notebook = read_notebook(path)
    if not args.lang and language_of(notebook) in LANGUAGES:
        use_language(language_of(notebook))
    if path != args.notebook:
        print(tr(f"Your copy: {path}", f"你的副本：{path}"), file=sys.stderr if args.json else sys.stdout)
    elif _is_blank_original(path):
        advice = tr(
            "This is the course's blank original. To mark your own copy, name your folder with --dir.",
            "这是课程的空白原件。要批改你自己的副本，请用 --dir 指定你的文件夹。",
        )
        print(advice, file=sys.stderr)
    folder = path.resolve().parent
    if is_handout(notebook):
        notes = preview(notebook, folder, args.timeout)
        heading = tr(
            "What the grader will find. Only your teacher can mark it.", "批改时将读到以下内容。分数只能由老师评定。"
        )
        found = [{"status": note.status, "text": str(note)} for note in notes]
        print(json.dumps({"found": found}, indent=2) if args.json else "\n\n".join([heading, *map(str, notes)]))
        return 0
    sheet, results = mark(notebook, folder, args.timeout)
    if args.json:
        questions = [asdict(result) for result in results if result.status != "written"]
        written = [{"name": r.name, "points": r.points, "text": r.example} for r in results if r.status == "written"]
        marks = {"score": total(results), "max_score": sheet.max_score, "questions": questions, "written": written}
        print(json.dumps(marks, indent=2))
    else:
        print(summary_note(sheet, results))
    return 0


def _own_folder(args: argparse.Namespace) -> Path:
    from ..launcher.folder import default_folder, is_course_folder
    from ..learner.progress import course_folder

    here = course_folder()
    return (args.folder or (here if here and is_course_folder(here) else default_folder())).expanduser().absolute()


def _is_blank_original(path: Path) -> bool:
    """One that has been run is somebody's work, done in place."""
    from ..runner.notebook_file import read_notebook

    is_original = path.resolve().is_relative_to(content.ROOT / "exercises") and path.is_file()
    return is_original and not any(cell.count for cell in read_notebook(path).cells)


def _meant_copy(args: argparse.Namespace) -> Path:
    """`exercises/en/...` means the learner's own, also beside the originals or where there is no such file."""
    named: Path = args.notebook
    if _is_blank_original(named):
        own = _own_folder(args) / named.resolve().relative_to(content.ROOT)
    else:
        own = named if named.exists() else _own_folder(args) / named
    return own if own.is_file() else named


def _overview(args: argparse.Namespace) -> int:
    from ..launcher.folder import is_course_folder, last_language
    from ..learner.overview import read_overview
    from ..learner.overview_page import as_text
    from ..learner.progress import course_folder

    named = args.notebook and (course_folder(args.notebook) or args.notebook)
    folder = named if named and named != content.ROOT else _own_folder(args)
    if not is_course_folder(folder):
        raise InputError(
            tr(
                f"{folder} is not a course folder. Run `course` to make one, or name yours.",
                f"{folder} 不是课程文件夹。请先运行 `course` 创建，或者指定你的文件夹。",
            )
        )
    use_language(args.lang or last_language(folder))
    for lesson in read_overview(folder).lessons:
        if lesson.worksheet and lesson.worksheet.started and not lesson.worksheet.wholly_marked:
            _mark_for_the_record(folder / lesson.worksheet.path, args.timeout)
    overview = read_overview(folder)
    heading = tr(f"Your folder: {folder}", f"你的课程文件夹：{folder}")
    print(json.dumps(asdict(overview), indent=2) if args.json else f"{heading}\n\n{as_text(overview)}")
    return 0


def _mark_for_the_record(path: Path, seconds: int) -> None:
    from ..learner.saved_worksheets import mark
    from ..runner.notebook_file import read_notebook

    try:
        mark(read_notebook(path), path.parent, seconds)
    except InputError as error:  # the other worksheets still have marks to show
        print(f"{path.name}: {error}", file=sys.stderr)


def _proofread(args: argparse.Namespace) -> int:
    from ..worksheets.proofreading import faults

    found = faults(args.notebook)
    all_well = tr(
        "The solution gets full marks, a blank gets 0, and every mistake is recognised.",
        "参考解答得满分，空白卷得 0 分，每种错误都能被识别。",
    )
    print(json.dumps({"faults": found}) if args.json else "\n".join(found) or all_well)
    return 1 if found else 0
