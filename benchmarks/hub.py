"""A class logs in to JupyterHub at once and runs lesson 04. Needs root on Linux."""

import argparse
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median
from tempfile import mkdtemp

import nbformat
import psutil

from course_lib.content import ROOT, numbered
from tests.launcher.class_server import ClassServer, Visitor, can_run, class_server

from .timing import print_table

LESSONS = ROOT / "notebooks" / "en"
MEGABYTE = 1e6
ROOM_FOR_EACH = 900 * MEGABYTE


def log_in(server: ClassServer, login: str) -> Visitor:
    student = Visitor(server, login)
    assert student.log_in(server.passwords[login])
    student.start("en")
    for part in ("lab/api/settings", "lab/api/translations/default", "course-home/page.js"):
        student.ask("GET", f"/user/{login}/{part}").raise_for_status()
    student.ask("POST", f"/user/{login}/course-home/overview", json={"answers": []}).raise_for_status()
    return student


def run_lessons(student: Visitor, lessons: list[Path]) -> None:
    for lesson in lessons:
        cells = [cell.source for cell in nbformat.read(lesson, 4).cells if cell.cell_type == "code"]
        student.run(cells, lesson.relative_to(ROOT).as_posix())


def by_owner(hub: psutil.Process) -> dict[int, list[psutil.Process]]:
    owned: dict[int, list[psutil.Process]] = {}
    for process in (hub, *hub.children(recursive=True)):
        owned.setdefault(process.uids().real, []).append(process)
    return owned


def peak_bytes(process: psutil.Process) -> int:
    status = Path(f"/proc/{process.pid}/status").read_text("utf-8")
    return int(status.partition("VmHWM:")[2].split()[0]) * 1024


def usage(processes: list[psutil.Process]) -> tuple[float, ...]:
    """Memory with shared pages divided among their users (PSS), undivided (RSS) and at its peak; then CPU time."""
    memory = [process.memory_full_info() for process in processes]
    return (
        sum(each.pss for each in memory) / MEGABYTE,
        sum(each.rss for each in memory) / MEGABYTE,
        sum(map(peak_bytes, processes)) / MEGABYTE,
        sum(sum(process.cpu_times()[:4]) for process in processes),
    )


def rows(moment: str, hub: psutil.Process) -> list[list[str]]:
    used = {owner: usage(processes) for owner, processes in by_owner(hub).items()}
    hub_and_proxy = used.pop(0)
    columns = list(zip(*used.values(), strict=True))
    figures = {
        "median student": [median(column) for column in columns],
        "largest student": [max(column) for column in columns],
        f"all {len(used)} students": [sum(column) for column in columns],
        "hub and proxy": list(hub_and_proxy),
    }
    return [[moment, who, *(f"{mb:,.0f} MB" for mb in row[:3]), f"{row[3]:.1f} s"] for who, row in figures.items()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=20)
    parser.add_argument("--every-lesson", action="store_true", help="and leave all their kernels running")
    args = parser.parse_args()
    lessons = sorted(LESSONS.glob("[0-9][0-9]_*.ipynb")) if args.every_lesson else [numbered(LESSONS, "04")]
    if not can_run():
        sys.exit("This benchmark needs root, bubblewrap and configurable-http-proxy.")
    if psutil.virtual_memory().available < args.students * ROOM_FOR_EACH:
        sys.exit(f"Too little free memory for {args.students} students. Give a smaller number with --students.")
    logins = [f"student{number}" for number in range(args.students)]
    with class_server(Path(mkdtemp())) as server, ThreadPoolExecutor(len(logins)) as everyone:
        server.add_accounts("\n".join(["id", *logins])).check_returncode()
        with (server.folder / "hub.log").open("w") as log, server.running(log) as hub:
            began = time.monotonic()
            students = list(everyone.map(lambda login: log_in(server, login), logins))
            table = rows(f"Logged in ({time.monotonic() - began:.0f} s)", hub)
            began = time.monotonic()
            list(everyone.map(lambda student: run_lessons(student, lessons), students))
            table += rows(f"Lessons run: {len(lessons)} ({time.monotonic() - began:.0f} s)", hub)
            largest = max(map(peak_bytes, hub.children(recursive=True)))
            home = sum(file.stat().st_size for file in (server.folder / "home" / logins[0]).rglob("*"))
    print_table(("When (wait for all)", "Who", "Memory (PSS)", "RSS", "Peak RSS", "CPU so far"), table)
    print(f"\nLargest peak of one kernel: {largest / MEGABYTE:.0f} MB. One student's home: {home / MEGABYTE:.0f} MB")


if __name__ == "__main__":
    main()
