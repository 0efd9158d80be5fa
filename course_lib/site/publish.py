"""Build the site in a scratch folder, then copy it to a folder that may hold other people's files."""

import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec
from pathlib import Path

from .. import content
from ..errors import InputError
from ..files.tracked_folder import TrackedFolder
from ..language import LANGUAGES, in_language, tr
from .front_page import front_page
from .pages import Edition

_HERE = Path(__file__).parent


def require_generator() -> None:
    if not all(map(find_spec, ("sphinx", "myst_nb", "furo"))):
        command = f"{sys.executable} -m pip install sphinx myst-nb furo"
        raise InputError(
            tr(f"The site needs more packages. Run: {command}", f"生成网站还需要几个包，请运行：{command}")
        )


def write_site(destination: Path, *, solutions: bool = False) -> list[str]:
    """Returns the files of an earlier site that are no longer part of it, but were edited and so are kept."""
    content.refuse_as_destination(destination)
    folder = TrackedFolder(destination, ".course-site.json")
    files = _site_files(solutions)
    if in_the_way := folder.plan(files).outdated:
        names = ", ".join(in_the_way[:5])
        raise InputError(
            tr(
                f"Nothing was written: {destination} has files of yours that the site would replace ({names}). "
                "Move them, or choose another folder.",
                f"没有写入任何文件：生成网站会覆盖 {destination} 中你自己的文件（{names}）。请移走它们或另选文件夹。",
            )
        )
    folder.write(files)
    return folder.remove_others(files)


def _site_files(solutions: bool) -> dict[str, bytes]:
    editions = [Edition(language, solutions) for language in LANGUAGES]
    # Without .nojekyll, GitHub Pages drops folders whose names start with an underscore.
    files = {"index.html": front_page(editions).encode(), ".nojekyll": b""}
    with tempfile.TemporaryDirectory(prefix="course-site-") as scratch:
        sources = [Path(scratch, edition.language, "source") for edition in editions]
        for edition, source in zip(editions, sources, strict=True):
            with in_language(edition.language):
                edition.write_sources(source)
        with ThreadPoolExecutor() as pool:
            for edition, pages in zip(editions, pool.map(_run_sphinx, sources), strict=True):
                files |= {f"{edition.language}/{name}": page for name, page in pages.items()}
                files |= {name: path.read_bytes() for name, path in edition.downloads.items()}
    return files


def _run_sphinx(source: Path) -> dict[str, bytes]:
    html = source.with_name("html")
    options: list[str | Path] = ["--quiet", "--conf-dir", _HERE, "--doctree-dir", source.with_name("doctrees")]
    run = subprocess.run(
        [sys.executable, "-P", "-X", "utf8", "-m", "sphinx", *options, source, html],
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if run.returncode:
        raise InputError(f"Sphinx could not build the site: {run.stderr}")
    print(run.stderr, end="", file=sys.stderr)
    built = (path for path in html.rglob("*") if path.is_file() and path.suffix not in (".map", ".inv"))
    return {path.relative_to(html).as_posix(): path.read_bytes() for path in built if path.name != ".buildinfo"}
