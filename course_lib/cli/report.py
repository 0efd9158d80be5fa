"""`course report`."""

import argparse
import json
import sys
from typing import Any

from ..errors import InputError
from ..language import tr

_EXAMPLES = """examples:
  course report scores.csv --html report.html
  course report scores.csv --score old --score new --top 10%
  course report visits.parquet --threshold 0.2 --by hospital --cluster patient"""

# Under each heading: the option, what its value is called, its type and its help.
_OPTIONS: dict[str, list[tuple[str, str, type, str]]] = {
    "reading the file": [
        ("label", "COLUMN", str, "heading or position of the true labels"),
        ("score", "COLUMN", str, "heading or position of the scores; give it twice to compare two models"),
        ("positive", "LABEL", str, "the class you are looking for; all others count as negative"),
        ("sheet", "NAME", str, "the sheet of a workbook"),
        ("encoding", "NAME", str, "the encoding of a text file, such as gbk"),
    ],
    "thresholds": [
        ("threshold", "T", float, "the threshold already in use; give it twice for one a model"),
        ("top", "K", str, "a budget: flag only the highest scores, as in 500 or 10%%"),
        ("precision", "P", float, "find a threshold for this precision, as in 0.9"),
        ("recall", "R", float, "find a threshold for this recall (sensitivity)"),
        ("specificity", "S", float, "find a threshold for this specificity"),
        ("fp_cost", "COST", float, "the cost of a false positive"),
        ("fn_cost", "COST", float, "the cost of a false negative"),
    ],
    "groups of rows": [
        ("by", "COLUMN", str, "also give results for each group in this column"),
        ("cluster", "COLUMN", str, "rows that share this value, such as a patient's ID, are not independent"),
    ],
}
_ONE_A_MODEL = ("score", "threshold")


def register(parser: argparse.ArgumentParser, commands: Any) -> None:
    command = commands.add_parser(
        "report",
        help="evaluate a file of labels and scores",
        usage="%(prog)s FILE [options]",
        description="Evaluate a model from a file with a true label and a score in each row.",
        epilog=_EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    command.add_argument("file", metavar="FILE", help="CSV or TSV (also gzipped), Excel or Parquet")
    for heading, options in _OPTIONS.items():
        group = command.add_argument_group(heading)
        for name, metavar, kind, meaning in options:
            # Collected in lists, since argparse would otherwise keep only the last of a repeated option.
            group.add_argument(_flag(name), action="append", type=kind, metavar=metavar, help=meaning)
    command.add_argument("--json", action="store_true", help="print JSON instead of text")
    command.add_argument("--html", metavar="OUT", help="also write one offline page, with an explorer")
    command.set_defaults(run=_report)


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def _given_options(args: argparse.Namespace) -> dict[str, Any]:
    given = {}
    for options in _OPTIONS.values():
        for name, *_ in options:
            values = getattr(args, name)
            if values is None:
                continue
            if len(values) > 1 and name not in _ONE_A_MODEL:
                raise InputError(tr(f"Give {_flag(name)} only once.", f"{_flag(name)} 只能给一次。"))
            given[name] = values if len(values) > 1 else values[0]
    return given


def _report(args: argparse.Namespace) -> None:
    from ..reports.evaluation import html_path, report

    page = html_path(args.html) if args.html else None  # a wrong name is refused before a long read
    result = report(args.file, **_given_options(args))
    if page:
        result.save_html(page)
    print(json.dumps(result.to_dict(), indent=2, allow_nan=False) if args.json else result)
    if page:
        print(tr(f"Saved {args.html}", f"已保存 {args.html}"), file=sys.stderr)
