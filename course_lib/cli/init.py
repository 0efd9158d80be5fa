"""`course init`."""

import argparse
from pathlib import Path
from typing import Any

from .open import choose_folder, set_up


def register(parser: argparse.ArgumentParser, commands: Any) -> None:
    init = commands.add_parser("init", help="make or top up a learner's folder, without opening it")
    init.add_argument("folder", metavar="DIR", type=Path, help="your edits there are never overwritten")
    init.set_defaults(run=_init)


def _init(args: argparse.Namespace) -> None:
    set_up(choose_folder(args))
