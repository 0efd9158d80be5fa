"""Make the site in parts, and take from the last build each part whose inputs have not changed."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from ..files.tracked_folder import checksum
from ..language import in_language

RECORD = ".course-site-parts.json"
Files = dict[str, bytes]


@dataclass(frozen=True)
class Part:
    inputs: str  # a digest of all that it is made from
    language: str
    maker: Callable[[], Files]

    def make(self) -> Files:
        with in_language(self.language):
            return self.maker()


def assemble(parts: list[Part], destination: Path) -> Files:
    """Every part's files, and the record that the next build will read."""
    record = _read_record(destination)
    done = {part.inputs: _as_written(destination, record.get(part.inputs, {})) or part.make() for part in parts}
    record = {inputs: {name: checksum(data) for name, data in files.items()} for inputs, files in done.items()}
    site = {name: data for files in done.values() for name, data in files.items()}
    return site | {RECORD: json.dumps(record, indent=1).encode()}


def _as_written(destination: Path, checksums: dict[str, str]) -> Files:
    """A part's files from the last build. Nothing if any has since been edited or deleted."""
    files = {name: (destination / name).read_bytes() for name in checksums if (destination / name).is_file()}
    return files if {name: checksum(data) for name, data in files.items()} == checksums else {}


def _read_record(destination: Path) -> dict[str, dict[str, str]]:
    try:
        return dict(json.loads((destination / RECORD).read_bytes()))
    except (FileNotFoundError, ValueError, TypeError):
        return {}
