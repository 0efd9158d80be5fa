"""Keep a teacher's deck, and present it in JupyterLab."""

import json
import tempfile
from pathlib import Path
from urllib.parse import quote

from ..files.tracked_folder import Changes, TrackedFolder, checksum
from .folder import STATE

_SETTINGS = {
    "@jupyterlab/notebook-extension:tracker": {
        "windowingMode": "none",  # slides are measured, so every cell must be in the page
        "scrollPastEnd": False,
        "codeCellConfig": {"lineWrap": True},
    }
}
_HIDDEN = ("course-home",)  # it saves as one types


def keep_deck(folder: Path, name: str, deck: bytes) -> Changes:
    """Save a deck, unless the teacher has edited the one that is there."""
    return TrackedFolder(folder, f"{STATE}/decks.json", _fingerprint_of_cells).write({name: deck})


def _fingerprint_of_cells(notebook: bytes) -> str:
    """Running a deck and saving its outputs is not an edit."""
    try:
        cells = [
            (cell["cell_type"], "".join(cell["source"]), cell["metadata"] | {"trusted": None})
            for cell in json.loads(notebook)["cells"]
        ]
    except (ValueError, KeyError, TypeError):
        return checksum(notebook)
    return checksum(json.dumps(cells, sort_keys=True).encode())


def open_deck(folder: Path, deck: str, *, browser: bool, port: int | None) -> None:
    """Serve the folder until Ctrl+C, presenting one of its notebooks. No tab of an earlier lecture comes back."""
    from .lab import serve

    with tempfile.TemporaryDirectory(prefix="course-lecture-") as state:
        serve(
            folder,
            f"/lab/tree/{quote(deck)}",
            state=Path(state),
            settings=_SETTINGS,
            options={"LabApp.extra_labextensions_path": Path(__file__).parent / "labextensions"},
            hidden=_HIDDEN,
            browser=browser,
            port=port,
        )
