"""The learner's folder: a copy of the course, laid out like the original so that its links work."""

import json
from pathlib import Path

from .. import content
from ..files.tracked_folder import Changes, TrackedFolder, checksum
from ..files.writing import write_bytes
from ..language import LANGUAGES, tr

STATE = ".course"
_PARTS = ("notebooks", "exercises", "solutions", "handbook")


def default_folder() -> Path:
    return Path.home() / "classifier-course"


def last_language(folder: Path) -> str:
    """The language that the folder was last set up in."""
    note = folder / STATE / "language"
    language = note.read_text(encoding="utf-8").strip() if note.is_file() else ""
    return language if language in LANGUAGES else "en"


def top_up(folder: Path, language: str) -> Changes:
    """Copy what is missing, and update what the learner has not touched."""
    content.refuse_as_destination(folder)
    files = {name: path.read_bytes() for part in _PARTS for name, path in content.files(part, language).items()}
    changes = TrackedFolder(folder, f"{STATE}/files.json").write(files)
    write_bytes(folder / STATE / "language", language.encode())
    return changes


def keep_deck(folder: Path, name: str, deck: bytes) -> Changes:
    """Save a deck, unless the lecturer has edited the one that is there."""
    return TrackedFolder(folder, f"{STATE}/decks.json", _fingerprint_of_cells).write({name: deck})


def _fingerprint_of_cells(notebook: bytes) -> str:
    """Presenting runs a deck and saves its outputs, which is not an edit."""
    try:
        cells = [
            (cell["cell_type"], "".join(cell["source"]), cell["metadata"] | {"trusted": None})
            for cell in json.loads(notebook)["cells"]
        ]
    except (ValueError, KeyError, TypeError):
        return checksum(notebook)
    return checksum(json.dumps(cells, sort_keys=True).encode())


def describe(changes: Changes) -> list[str]:
    """What a learner needs to hear about new versions, line by line."""
    lines = []
    if changes.updated:
        lines.append(tr("Updated, as you had not changed them:", "以下文件你没有改动过，已更新到新版本："))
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
