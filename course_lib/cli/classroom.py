"""`course lecture` and `course site`."""

import argparse
from pathlib import Path
from typing import Any

from ..content import ROOT, numbered
from ..language import current_language, tr
from .learning import add_lab_options, choose_folder, set_up


def register(parser: argparse.ArgumentParser, commands: Any) -> None:
    lecture = commands.add_parser("lecture", help="open a lesson as live slides")
    lecture.add_argument("number", metavar="NN", help="the lesson's number, such as 03")
    lecture.add_argument("--save-only", action="store_true", help="write the deck without opening it")
    add_lab_options(lecture)
    lecture.set_defaults(run=_lecture)

    site = commands.add_parser("site", help="write the whole course as static pages")
    site.add_argument("destination", metavar="DIR", type=Path, help="other files in it are left alone")
    site.add_argument("--solutions", action="store_true", help="include the worksheets' solutions")
    site.set_defaults(run=_site)


def _lecture(args: argparse.Namespace) -> None:
    from ..authoring.slides import deck_file
    from ..launcher.folder import describe, keep_deck
    from ..launcher.lab import open_deck

    folder = choose_folder(args)
    lesson = numbered(ROOT / "notebooks" / current_language(), args.number)
    set_up(folder)
    name = f"lectures/{current_language()}/{lesson.name}"
    changes = keep_deck(folder, name, deck_file(lesson))
    print(tr(f"The slides: {folder / name}", f"幻灯片：{folder / name}"), *describe(changes), sep="\n", flush=True)
    if not args.save_only:
        open_deck(folder, name, browser=args.browser, port=args.port)


def _site(args: argparse.Namespace) -> None:
    from ..authoring.build import build, targets
    from ..authoring.site import require_generator, write_site

    require_generator()
    for path in build([target for target in targets() if target.is_stale()]):
        print(tr("Rebuilt ", "已重新生成 ") + path.relative_to(ROOT).as_posix(), flush=True)
    destination = args.destination.expanduser().absolute()
    for name in write_site(destination, solutions=args.solutions):
        print(
            tr(
                f"No longer part of the site, but kept as you edited it: {name}",
                f"已不属于网站，但你改动过，所以保留：{name}",
            )
        )
    print(tr(f"Open {destination / 'index.html'}", f"请打开 {destination / 'index.html'}"))
