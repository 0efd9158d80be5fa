"""`course` alone, which opens the learner's folder in JupyterLab."""

import argparse
from pathlib import Path
from typing import Any

from ..language import current_language, tr, use_language


def register(parser: argparse.ArgumentParser, commands: Any) -> None:
    add_lab_options(parser)
    parser.set_defaults(run=_open, folder=None, port=None, browser=True)


def add_lab_options(parser: argparse.ArgumentParser) -> None:
    """These have no defaults of their own, so that they count before a command's name as well as after it."""
    group = parser.add_argument_group("JupyterLab", argument_default=argparse.SUPPRESS)
    group.add_argument("--dir", dest="folder", metavar="DIR", type=Path, help="your folder (~/classifier-course)")
    group.add_argument("--port", type=_port, help="the port to try first (8888)")
    group.add_argument("--no-browser", dest="browser", action="store_false", help="only print the address")


def _port(text: str) -> int:
    if not (text.isdecimal() and 0 < int(text) < 65536):
        raise argparse.ArgumentTypeError("give a number from 1 to 65535")
    return int(text)


def choose_folder(args: argparse.Namespace) -> Path:
    """The learner's folder. Without --lang, its last language becomes the current one."""
    from ..launcher.folder import default_folder, last_language

    folder = (args.folder or default_folder()).expanduser().absolute()
    use_language(args.lang or last_language(folder))
    return folder


def set_up(folder: Path) -> None:
    from ..launcher.folder import describe, top_up

    changes = top_up(folder, current_language())
    print(tr(f"Your folder: {folder}", f"你的课程文件夹：{folder}"), *describe(changes), sep="\n", flush=True)


def _open(args: argparse.Namespace) -> None:
    from ..launcher.lab import open_home

    folder = choose_folder(args)
    set_up(folder)
    open_home(folder, browser=args.browser, port=args.port)
