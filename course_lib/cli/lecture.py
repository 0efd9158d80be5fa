"""`course lecture`."""

import argparse
from typing import Any

from ..language import current_language, tr
from .open import add_lab_options, choose_folder, set_up


def register(parser: argparse.ArgumentParser, commands: Any) -> None:
    lecture = commands.add_parser("lecture", help="open a lesson as live slides")
    lecture.add_argument("number", metavar="NN", help="the lesson's number, such as 03")
    lecture.add_argument("--save-only", action="store_true", help="write the deck without opening it")
    add_lab_options(lecture)
    lecture.set_defaults(run=_lecture)


def _lecture(args: argparse.Namespace) -> None:
    from ..build.lessons import built_lesson
    from ..launcher.folder import describe, keep_deck
    from ..launcher.lab import open_deck
    from ..slides import deck_file

    folder = choose_folder(args)
    lesson = built_lesson(args.number)
    set_up(folder)
    name = f"lectures/{current_language()}/{lesson.name}.ipynb"
    changes = keep_deck(folder, name, deck_file(lesson))
    print(tr(f"The slides: {folder / name}", f"幻灯片：{folder / name}"), *describe(changes), sep="\n", flush=True)
    if not args.save_only:
        open_deck(folder, name, browser=args.browser, port=args.port)
