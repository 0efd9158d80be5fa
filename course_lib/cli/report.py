"""`course report`."""

import argparse
import json
import sys
from typing import Any

from ..language import tr

_OPTIONS = ("label", "score", "positive", "sheet", "precision", "recall", "fp_cost", "fn_cost")


def register(parser: argparse.ArgumentParser, commands: Any) -> None:
    command = commands.add_parser(
        "report",
        help="evaluate a file of labels and scores",
        description="Evaluate a CSV, TSV or Excel file with a true label and a model's score in each row.",
    )
    command.add_argument("file", metavar="FILE")
    command.add_argument("--label", metavar="COLUMN", help="heading or position of the true labels")
    command.add_argument("--score", metavar="COLUMN", help="heading or position of the scores")
    command.add_argument("--positive", metavar="LABEL", help="the class you are looking for")
    command.add_argument("--sheet", metavar="NAME", help="the sheet of a workbook")
    command.add_argument("--precision", type=float, metavar="P", help="find a threshold for this precision, as in 0.9")
    command.add_argument("--recall", type=float, metavar="R", help="find a threshold for this recall")
    command.add_argument("--fp-cost", type=float, metavar="COST", help="the cost of a false positive")
    command.add_argument("--fn-cost", type=float, metavar="COST", help="the cost of a false negative")
    command.add_argument("--json", action="store_true", help="print JSON instead of text")
    command.add_argument("--html", metavar="OUT", help="also write one offline page, with an explorer")
    command.set_defaults(run=_report)


def _report(args: argparse.Namespace) -> None:
    from ..reports import report

    result = report(args.file, **{option: getattr(args, option) for option in _OPTIONS})
    if args.html:
        result.save_html(args.html)
    print(json.dumps(result.to_dict(), indent=2, allow_nan=False) if args.json else result)
    if args.html:
        print(tr(f"Saved {args.html}", f"已保存 {args.html}"), file=sys.stderr)
