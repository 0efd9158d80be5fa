"""`course build`."""

import argparse
from typing import Any

from ..content import ROOT
from ..errors import InputError
from ..language import LANGUAGES


def register(parser: argparse.ArgumentParser, commands: Any) -> None:
    command = commands.add_parser("build", help="rebuild the notebooks that are out of date")
    command.add_argument("numbers", nargs="*", metavar="NN", help="only these lessons and worksheets")
    command.add_argument("--only", choices=("lessons", "worksheets"))
    command.add_argument("--check", action="store_true", help="run nothing; fail if a built notebook is stale")
    command.add_argument("--force", action="store_true", help="rebuild all, to compare with other libraries' versions")
    command.set_defaults(run=_build)


def _build(args: argparse.Namespace) -> None:
    from ..build.targets import build, orphans, targets
    from ..site.practice import SavedDraw

    languages = [args.lang] if args.lang else LANGUAGES
    chosen = targets(ROOT, args.numbers, args.only, languages)
    stale = [target for target in chosen if (args.force and not args.check) or target.is_stale()]
    draws = [] if args.numbers or args.only else [SavedDraw(language) for language in languages]
    stale_draws = [draw for draw in draws if (args.force and not args.check) or draw.is_stale()]
    if args.check and (stale or stale_draws):
        paths = [target.path for target in stale] + [draw.path for draw in stale_draws]
        names = ", ".join(path.relative_to(ROOT).as_posix() for path in paths)
        raise InputError(f"Stale, run `course build`: {names}")
    for path in build(stale):
        print(f"Built {path.relative_to(ROOT).as_posix()}", flush=True)
    for draw in stale_draws:
        print(f"Built {draw.build().relative_to(ROOT).as_posix()}", flush=True)
    if not (args.numbers or args.only) and (left := orphans(ROOT)):
        raise InputError("No source, delete or restore: " + ", ".join(p.relative_to(ROOT).as_posix() for p in left))
    print(f"{len(chosen)} notebooks are up to date.")
