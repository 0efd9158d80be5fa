"""The `course` command. Each module here parses one command's arguments and calls the library."""

import argparse
import io
import sys
from collections.abc import Sequence

from ..errors import InputError
from ..language import LANGUAGES, use_language
from . import build, check, exam, grade, init, lecture, release, report, site
from . import open as open_course


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="course", description="Evaluating classifiers. With no command, opens the course in JupyterLab."
    )
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for group in (open_course, init, check, report, lecture, site, exam, release, grade, build):
        group.register(parser, commands)
    parser.add_argument("--lang", choices=LANGUAGES, help="English or Simplified Chinese")
    for command in commands.choices.values():
        command.add_argument("--lang", choices=LANGUAGES, default=argparse.SUPPRESS, help="English or Chinese")
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would write a file in its code page, which has no ✓. What a terminal cannot show is escaped.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")
    # Jupyter's jsonschema would spend a second importing this optional checker of IRIs, which nothing here uses.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    args = _parser().parse_args(argv)
    use_language(args.lang or "en")
    try:
        return args.run(args) or 0
    except (InputError, OSError) as error:
        print("course: " + " ".join(str(error).splitlines()), file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
