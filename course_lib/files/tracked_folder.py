"""Write into a folder that people also work in, touching only files that are still as they were written."""

import hashlib
import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from ..errors import InputError
from ..language import tr
from .writing import write_bytes

RECORD_VERSION = 1


def checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


@dataclass
class Changes:
    added: list[str] = field(default_factory=list)
    updated: list[str] = field(default_factory=list)
    outdated: list[str] = field(
        default_factory=list
    )  # someone's own work, left alone although there is a newer version


class TrackedFolder:
    """Files are named by their relative POSIX paths. Two contents with one fingerprint count as the same."""

    def __init__(self, folder: Path, record: str, fingerprint: Callable[[bytes], str] = checksum) -> None:
        if folder.exists() and not folder.is_dir():
            raise InputError(tr(f"{folder} is a file. Name a folder.", f"{folder} 是一个文件，请指定文件夹。"))
        self._folder = folder
        self._record = folder / record
        self._fingerprint = fingerprint
        self._written = self._read_record()

    def plan(self, files: Mapping[str, bytes]) -> Changes:
        """What `write` would do."""
        changes = Changes()
        for name, content in files.items():
            new, written = self._fingerprint(content), self._written.get(name)
            if not (self._folder / name).exists():
                changes.added.append(name)
            elif new != written and new != (present := self._present(name)):
                (changes.updated if present == written else changes.outdated).append(name)
        return changes

    def write(self, files: Mapping[str, bytes]) -> Changes:
        """Add the missing files and update the untouched ones."""
        changes = self.plan(files)
        try:
            for name in changes.added + changes.updated:
                write_bytes(self._folder / name, files[name])
                self._written[name] = self._fingerprint(files[name])
        finally:
            self._save_record()
        return changes

    def remove_others(self, files: Mapping[str, bytes]) -> list[str]:
        """Delete what was written earlier and is not among `files`. Returns those kept because they were edited."""
        edited = []
        for name in sorted(self._written.keys() - files.keys()):
            path = self._folder / name
            if path.is_file() and path.resolve().is_relative_to(self._folder.resolve()):
                if self._present(name) != self._written[name]:
                    edited.append(name)
                    continue
                path.unlink()
            del self._written[name]
        self._save_record()
        return edited

    def _present(self, name: str) -> str:
        return self._fingerprint((self._folder / name).read_bytes())

    def _read_record(self) -> dict[str, str]:
        """Without a readable record every file counts as someone's own work, which is the safe side."""
        try:
            record = json.loads(self._record.read_bytes())
            return dict(record["files"]) if record["version"] == RECORD_VERSION else {}
        except (FileNotFoundError, ValueError, KeyError, TypeError):
            return {}

    def _save_record(self) -> None:
        record = {"version": RECORD_VERSION, "files": self._written}
        write_bytes(self._record, json.dumps(record, indent=1, sort_keys=True).encode())
