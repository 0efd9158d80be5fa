"""Write the site into a folder that may hold an earlier one, and other people's files."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from .. import content
from ..build.lessons import Lesson, built_lesson
from ..errors import InputError
from ..files.tracked_folder import TrackedFolder, checksum
from ..files.writing import digest
from ..language import LANGUAGES, current_language, tr
from ..sources.myst import read_source
from . import downloads, layout, making, wheel
from .pages import Outline, read_originals
from .parts import Files, Part, assemble


def write_site(
    destination: Path, *, solutions: bool = False, url: str | None = None, lessons: Sequence[Path] = ()
) -> list[str]:
    """Write both languages from the notebooks as they were last built.

    `url` is the address that the site will have. `lessons` are sources of a teacher's own, which are run now.
    Returns the files of an earlier site that are no longer part of it, but were edited and so are kept.
    """
    content.refuse_as_destination(destination)
    folder = TrackedFolder(destination, ".course-site.json")
    url = None if url is None else downloads.checked_address(url)
    originals = read_originals(solutions, [each for path in lessons for each in _in_its_languages(path)])
    files = _site_files(originals, url, destination)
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
    kept = folder.remove_others(files)
    _remove_empty_folders(destination)
    return kept


def _in_its_languages(source: Path) -> list[Lesson]:
    first = built_lesson(source.absolute())
    others = [language for language in LANGUAGES if language != first.language and read_source(source).bilingual]
    return [first, *(built_lesson(source.absolute(), language) for language in others)]


def _site_files(originals: dict[str, bytes], url: str | None, destination: Path) -> Files:
    outline = Outline(originals)
    languages = sorted(LANGUAGES, key=lambda language: language != current_language())
    # Without .nojekyll, GitHub Pages drops folders whose names start with an underscore.
    files = {"index.html": layout.front_page(outline, languages), ".nojekyll": b"", **layout.assets()}
    return files | assemble(_parts(outline, originals, url), destination)


def _parts(outline: Outline, originals: dict[str, bytes], url: str | None) -> list[Part]:
    course = {name: checksum(path.read_bytes()) for name, path in wheel.sources().items()}
    library = [each for name, each in course.items() if "/_content/" not in name]
    bank = [each for name, each in course.items() if "/_content/questions/" in name]
    shared = digest(library, repr(vars(outline)))

    parts = [Part(digest("wheel", course, url), "en", partial(downloads.installer, url))]
    for language in LANGUAGES:
        parts += [
            Part(digest("guide", shared, language, url), language, partial(making.guide_pages, outline, url)),
            Part(digest("practice", shared, language, bank), language, partial(making.practice, outline)),
        ]
    for name, data in originals.items():
        language, inputs = name.split("/")[1], (shared, name, checksum(data))
        if page := outline.pages.get(name):
            parts.append(Part(digest("page", inputs), language, partial(making.shown_file, outline, page, data)))
        if name in outline.downloads:
            maker = partial(downloads.notebook_files, outline, name, data, url)
            parts.append(Part(digest("download", inputs, url), language, maker))
    return parts


def _remove_empty_folders(destination: Path) -> None:
    for top in (destination / name for name in (*LANGUAGES, "solutions")):
        for path in sorted([top, *top.rglob("*")], reverse=True):
            if path.is_dir() and not path.is_symlink() and not any(path.iterdir()):
                path.rmdir()
