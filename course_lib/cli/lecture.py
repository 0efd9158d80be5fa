"""`course lecture`."""

import argparse
from typing import Any

from ..language import tr, use_language
from . import argument_types
from .open import add_lab_options, choose_folder, set_up


def register(parser: argparse.ArgumentParser, commands: Any) -> None:
    lecture = commands.add_parser("lecture", help="open a lesson as live slides")
    lecture.add_argument("lesson", metavar="NN|FILE.md", help="a lesson's number, such as 03, or a lesson of your own")
    instead = lecture.add_mutually_exclusive_group()
    instead.add_argument("--export", metavar="FILE", type=argument_types.path, help="write the slides as .pptx or .pdf")
    instead.add_argument("--save-only", action="store_true", help="write the deck without opening it")
    add_lab_options(lecture)
    lecture.set_defaults(run=lambda args: _export(args) if args.export else _lecture(args))


def _export(args: argparse.Namespace) -> None:
    from ..build.lessons import built_lesson
    from ..slides.export import check_export, export_deck

    choose_folder(args)  # for its language
    check_export(args.export)
    lesson = built_lesson(args.lesson, args.lang)
    use_language(lesson.language)
    slides, *pages = export_deck(lesson, args.export)
    print(tr(f"The slides: {slides}", f"幻灯片：{slides}"))
    if pages:
        print(
            tr("Keep these explorers' pages in the same folder:", "以下是交互图的网页，请和幻灯片放在同一个文件夹里：")
        )
        print(*(f"  {page.name}" for page in pages), sep="\n")


def _lecture(args: argparse.Namespace) -> None:
    from ..build.lessons import built_lesson
    from ..launcher.lecture import keep_deck, open_deck
    from ..slides import deck_file

    folder = choose_folder(args)
    lesson = built_lesson(args.lesson, args.lang)
    use_language(lesson.language)
    if lesson.source:  # its deck stays beside it, where its code finds the teacher's data
        folder, name = lesson.source.parent, f"{lesson.name}.slides-{lesson.language}.ipynb"
    else:
        set_up(folder)
        name = f"lectures/{lesson.language}/{lesson.name}.ipynb"
    changes = keep_deck(folder, name, deck_file(lesson))
    print(tr(f"The slides: {folder / name}", f"幻灯片：{folder / name}"), flush=True)
    if changes.outdated:
        print(
            tr(
                "The lesson has changed, but you edited these slides, so they are kept. Rename them to get new ones.",
                "这一课有了改动，但你编辑过这份课件，所以它保持原样。想要新课件，请先给它改个名字。",
            ),
            flush=True,
        )
    if not args.save_only:
        open_deck(folder, name, browser=args.browser, port=args.port)
