"""`course site`."""

import argparse
from pathlib import Path
from typing import Any

from ..content import ROOT
from ..language import tr


def register(parser: argparse.ArgumentParser, commands: Any) -> None:
    site = commands.add_parser("site", help="write the whole course as static pages")
    site.add_argument("destination", metavar="DIR", type=Path, help="other files in it are left alone")
    site.add_argument("--solutions", action="store_true", help="add a page for each worksheet's solutions")
    site.add_argument("--url", metavar="ADDRESS", help="where the site will be; its notebooks then install from there")
    site.add_argument(
        "--lesson", metavar="FILE", type=Path, action="append", default=[], help="add a lesson of your own; repeatable"
    )
    site.set_defaults(run=_site)


def _site(args: argparse.Namespace) -> None:
    from ..build.staleness import BuildRecord
    from ..build.targets import build, targets
    from ..site import write_site
    from ..site.downloads import checked_address

    url = None if args.url is None else checked_address(args.url)  # before a build that may take minutes
    record = BuildRecord(ROOT)  # quicker than `is_stale`, which also draws each worksheet to check its archive
    for path in build([target for target in targets() if not record.is_current(target.path, target.inputs())]):
        print(tr("Rebuilt ", "已重新生成 ") + path.relative_to(ROOT).as_posix(), flush=True)
    destination = args.destination.expanduser().absolute()
    lessons = [path.expanduser().absolute() for path in args.lesson]
    for name in write_site(destination, solutions=args.solutions, url=url, lessons=lessons):
        print(
            tr(
                f"No longer part of the site, but kept as you edited it: {name}",
                f"已不属于网站，但你改动过，所以保留：{name}",
            )
        )
    print(tr(f"Open {destination / 'index.html'}", f"请打开 {destination / 'index.html'}"))
