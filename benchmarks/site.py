"""`course site`, whole and after an edit, against plain Sphinx with myst-nb. Works on a copy of the course."""

import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.timing import print_table
from course_lib.content import ROOT
from tests.site.page_size import page_size

EDITED = "02_is_it_a_five"


def timed(folder: Path, *arguments: str) -> tuple[float, str]:
    start = time.perf_counter()
    run = subprocess.run([sys.executable, "-m", *arguments], cwd=folder, check=True, capture_output=True, text=True)
    return time.perf_counter() - start, run.stdout


def plain_sphinx(copy: Path) -> float:
    """The lessons and the handbook from saved outputs, on every core. It makes no practice pages and no wheel."""
    source = copy / "plain"
    for part in ("notebooks", "handbook"):
        shutil.copytree(copy / part, source / part, ignore=shutil.ignore_patterns("src"))
    (source / "index.md").write_text("# Course\n```{toctree}\n:glob:\n\n**\n```\n", encoding="utf-8")
    conf = [
        'extensions = ["myst_nb"]',
        'html_theme = "furo"',
        'myst_enable_extensions = ["dollarmath"]',
        'nb_execution_mode = "off"',
    ]
    (source / "conf.py").write_text("\n".join(conf), encoding="utf-8")
    return timed(copy, "sphinx", "--jobs", "auto", "plain", "plain-site")[0]


def course_site(copy: Path) -> list[object]:
    """The seconds, the notebooks that were run, and the pages that were written."""
    before = {page: page.stat().st_mtime_ns for page in copy.glob("site/**/*.html")}
    seconds, printed = timed(copy, "course_lib", "site", "site")
    written = sum(page.stat().st_mtime_ns != before.get(page) for page in copy.glob("site/**/*.html"))
    return [f"{seconds:.1f} s", printed.count("Rebuilt"), written]


def add_sentence(path: Path) -> None:
    path.write_text(path.read_text("utf-8").replace("\n## ", "\nOne more sentence.\n\n## ", 1), "utf-8")


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch)
        for part in ("course_lib", "examples", "notebooks", "exercises", "solutions", "handbook", "questions"):
            shutil.copytree(ROOT / part, copy / part)
        timed(copy, "course_lib", "build")
        rows = [["`course site`", *course_site(copy)]]
        seconds = plain_sphinx(copy)
        rows.append(["Sphinx with myst-nb", f"{seconds:.1f} s", 0, len(list(copy.glob("plain-site/**/*.html")))])
        add_sentence(copy / "handbook" / "en" / "teaching.md")
        rows.append(["`course site` after an edit to the teaching guide", *course_site(copy)])
        add_sentence(copy / "notebooks" / "src" / f"{EDITED}.md")
        rows.append(["`course site` after an edit to lesson 02", *course_site(copy)])
        assert "One more sentence." in (copy / "site" / "en" / f"{EDITED}.html").read_text("utf-8")
        print_table(["Build", "Time", "Notebooks run", "Pages written"], rows)

        sizes = {page.relative_to(copy / "site"): page_size(page) for page in copy.glob("site/*/[0-9]*.html")}
        largest = max(sizes, key=sizes.__getitem__)
        shared = sum(path.stat().st_size for path in (copy / "site/_static").rglob("*") if path.is_file())
        print_table(
            ["Part", "Size"],
            [
                [f"Largest lesson with its images ({largest.as_posix()})", f"{sizes[largest] / 1e6:.2f} MB"],
                ["Shared scripts, styles and fonts", f"{shared / 1e6:.2f} MB"],
            ],
        )


if __name__ == "__main__":
    main()
