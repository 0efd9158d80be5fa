"""Which cells the course has put into a folder, so that a notebook that was only run is told from an edited one."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..files.writing import digest, read_json, write_json
from .progress import STATE

FORMAT = 1
# Earlier releases kept checksums of bytes only. This lists a digest of each of their notebooks' name and fingerprint.
_EARLIER = Path(__file__).with_name("issued_earlier.txt")


def fingerprint(notebook: bytes) -> str | None:
    """Of what a person types into a notebook. None for any other file."""
    try:
        # Shift+Enter in the last cell adds an empty one.
        return digest([_typed(cell) for cell in json.loads(notebook)["cells"] if "".join(cell["source"])])[:16]
    except (ValueError, KeyError, TypeError, AttributeError):
        return None


def _typed(cell: dict[str, Any]) -> list[Any]:
    tags, slideshow = cell["metadata"].get("tags", []), cell["metadata"].get("slideshow", {})
    return [cell["cell_type"], "".join(cell["source"]), sorted(tags), slideshow.get("slide_type", "")]


class Issued:
    def __init__(self, folder: Path) -> None:
        self._folder, self._record = folder, folder / STATE / "issued.json"
        try:
            self._latest = dict(read_json(self._record, FORMAT)["notebooks"])
        except (FileNotFoundError, InputError, KeyError, TypeError, ValueError):
            self._latest = {}  # more notebooks then count as edited, which is the safe side

    def is_unedited(self, name: str, newest: bytes) -> bool:
        present = fingerprint((self._folder / name).read_bytes())
        if present is None:
            return False
        is_earlier = digest(name, present)[:16] in _EARLIER.read_text("ascii").split()
        return is_earlier or present in (self._latest.get(name), fingerprint(newest))

    def note(self, files: Mapping[str, bytes], written: list[str]) -> None:
        self._latest |= {name: fingerprint(files[name]) for name in written if name.endswith(".ipynb")}
        write_json(self._record, {"format": FORMAT, "notebooks": self._latest})
