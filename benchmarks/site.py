"""`course site`, whole and after an edit, against plain Sphinx with myst-nb. Works on a copy of the course."""

import argparse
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


def plain_sphinx(copy: Path, *settings: str) -> float:
    """The same pages and theme, with myst-nb's own defaults."""
    source = copy / "plain"
    for part in ("notebooks", "handbook"):
        shutil.copytree(copy / part, source / part, ignore=shutil.ignore_patterns("src"), dirs_exist_ok=True)
    (source / "index.md").write_text("# Course\n```{toctree}\n:glob:\n\n**\n```\n", encoding="utf-8")
    conf = ['extensions = ["myst_nb"]', 'html_theme = "furo"', 'myst_enable_extensions = ["dollarmath"]', *settings]
    (source / "conf.py").write_text("\n".join(conf), encoding="utf-8")
    return timed(copy, "sphinx", "--fresh-env", "--jobs", "auto", "plain", "plain-site")[0]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--all", action="store_true", help="also time myst-nb running every lesson")
    run_all = parser.parse_args().all
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch)
        for part in ("course_lib", "notebooks", "exercises", "solutions", "handbook"):
            shutil.copytree(ROOT / part, copy / part)
        timed(copy, "course_lib", "build")
        rows = [["`course site`", timed(copy, "course_lib", "site", "site")[0], 0]]
        rows.append(["Sphinx with myst-nb, outputs reused", plain_sphinx(copy, 'nb_execution_mode = "off"'), 0])
        if run_all:
            seconds = plain_sphinx(copy, 'nb_execution_mode = "force"', "nb_execution_timeout = 600")
            rows.append(
                ["Sphinx with myst-nb, running the lessons", seconds, len(list(copy.glob("notebooks/*/*.ipynb")))]
            )

        source = copy / "notebooks" / "src" / f"{EDITED}.md"
        source.write_text(source.read_text("utf-8").replace("\n## ", "\nOne more sentence.\n\n## ", 1), "utf-8")
        seconds, printed = timed(copy, "course_lib", "site", "site")
        assert "One more sentence." in (copy / "site" / "en" / f"{EDITED}.html").read_text("utf-8")
        rows.append(["`course site` after an edit to lesson 02", seconds, printed.count("Rebuilt")])
        print_table(["Build", "Time", "Notebooks run"], ([name, f"{time:.1f} s", runs] for name, time, runs in rows))

        sizes = {page.relative_to(copy / "site"): page_size(page) for page in copy.glob("site/*/[0-9]*.html")}
        largest = max(sizes, key=sizes.__getitem__)
        shared = sum(path.stat().st_size for path in (copy / "site/en/_static").rglob("*") if path.is_file())
        print_table(
            ["Part", "Size"],
            [
                [f"Largest lesson with its images ({largest.as_posix()})", f"{sizes[largest] / 1e6:.2f} MB"],
                ["Shared assets, one language", f"{shared / 1e6:.2f} MB"],
            ],
        )


if __name__ == "__main__":
    main()
