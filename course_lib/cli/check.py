"""`course check`."""

import argparse
import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..language import LANGUAGES, tr, use_language


def register(parser: argparse.ArgumentParser, commands: Any) -> None:
    check = commands.add_parser("check", help="mark your own worksheet, or see what a grader will find")
    check.add_argument("notebook", type=Path, help="a worksheet (.ipynb), or an assignment's source (.md) to proofread")
    check.add_argument("--json", action="store_true", help="print score, max_score and questions as JSON")
    check.add_argument("--timeout", type=int, default=20, metavar="SECONDS", help="limit per statement (default: 20)")
    check.set_defaults(run=_check)


def _check(args: argparse.Namespace) -> int:
    if args.notebook.suffix.lower() == ".md":
        return _proofread(args)
    from ..learner.notes import summary_note, total
    from ..learner.saved_worksheets import is_handout, language_of, mark, preview
    from ..runner.notebook_file import read_notebook

    notebook = read_notebook(args.notebook)
    if not args.lang and language_of(notebook) in LANGUAGES:
        use_language(language_of(notebook))
    if args.timeout < 1:
        raise InputError(tr("--timeout must be 1 second or more.", "--timeout 至少为 1 秒。"))
    folder = args.notebook.resolve().parent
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


def _proofread(args: argparse.Namespace) -> int:
    from ..worksheets.proofreading import faults

    found = faults(args.notebook)
    all_well = tr(
        "The solution gets full marks, a blank gets 0, and every mistake is recognised.",
        "参考解答得满分，空白卷得 0 分，每种错误都能被识别。",
    )
    print(json.dumps({"faults": found}) if args.json else "\n".join(found) or all_well)
    return 1 if found else 0
