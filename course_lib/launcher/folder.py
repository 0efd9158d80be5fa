"""The learner's folder: a copy of the course, laid out like the original so that its links work."""

from pathlib import Path

from .. import content
from ..files.tracked_folder import Changes, TrackedFolder
from ..files.writing import write_bytes
from ..language import LANGUAGES, in_language, tr
from ..learner import practice_notebook
from ..learner.issued import Issued
from ..learner.progress import STATE

_PARTS = ("notebooks", "exercises", "solutions", "handbook")
_RECORD = f"{STATE}/files.json"


def default_folder() -> Path:
    return Path.home() / "classifier-course"


def _languages_in(folder: Path) -> list[str]:
    return [language for language in LANGUAGES if any(folder.glob(f"notebooks/{language}/00_*.ipynb"))]


def is_course_folder(folder: Path) -> bool:
    """Whether it is a learner's copy, made here or by git or a hub. The originals are nobody's copy."""
    return folder.resolve() != content.ROOT and ((folder / _RECORD).is_file() or bool(_languages_in(folder)))


def last_language(folder: Path) -> str:
    """The language that the folder was last set up in."""
    note = folder / STATE / "language"
    language = note.read_text(encoding="utf-8").strip() if note.is_file() else ""
    return language if language in LANGUAGES else [*_languages_in(folder), "en"][0]


def top_up(folder: Path, language: str) -> Changes:
    """Copy what is missing, and update what the learner has not edited."""
    content.refuse_as_destination(folder)
    files = {name: path.read_bytes() for part in _PARTS for name, path in content.files(part, language).items()}
    with in_language(language):
        files[practice_notebook.path()] = practice_notebook.notebook_file()
    tracked, issued = TrackedFolder(folder, _RECORD), Issued(folder)
    # Opening or running a notebook changes its bytes. If its cells are still ours, the new version can take its place.
    only_run = [name for name in tracked.plan(files).outdated if issued.is_unedited(name, files[name])]
    for name in only_run:
        (folder / name).unlink()
    changes = tracked.write(files)
    issued.note(files, changes.added + changes.updated)
    write_bytes(folder / STATE / "language", language.encode())
    added = [name for name in changes.added if name not in only_run]
    return Changes(added, sorted(changes.updated + only_run), changes.outdated)


def describe(changes: Changes) -> list[str]:
    """What a learner needs to hear about new versions, line by line."""
    lines = []
    if changes.updated:
        lines.append(tr("Updated, as you had not edited them:", "以下文件你没有改动过，已更新到新版本："))
        lines += [f"  {name}" for name in changes.updated]
    if changes.outdated:
        lines.append(tr("These have a newer version. Your copies are kept:", "以下文件有新版本，你的副本保持原样："))
        lines += [f"  {name}" for name in changes.outdated]
        lines.append(
            tr(
                "To get a newer version, rename your copy and run this command again.",
                "想要新版本，请先给自己的副本改个名字，再运行一次这条命令。",
            )
        )
    return lines
