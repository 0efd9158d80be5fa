"""Replace an earlier export, but never a teacher's work.

Each file ends with a comment that holds the digest of all before it. Any edit breaks that seal.
"""

import hashlib
import os
import zipfile
from io import BytesIO
from pathlib import Path

from ...errors import InputError
from ...files.writing import write_bytes
from ...language import tr

_COMMENTS = {".pptx": "course export {}", ".pdf": "\n% course export {}\n", ".html": "<!-- course export {} -->\n"}


def save(files: dict[Path, bytes]) -> None:
    for path in files:
        require_replaceable(path)
    for path, content in files.items():
        if path.suffix.lower() == ".pptx":
            content = _ready_for_comment(content, len(_seal(path, b"")))
        write_bytes(path, content + _seal(path, content))


def require_replaceable(path: Path) -> None:
    if path.is_dir():
        raise InputError(tr(f"{path} is a folder. Name a file.", f"{path} 是一个文件夹，请指定文件名。"))
    if not path.exists():
        return
    content = _read_unless_locked(path)
    end = len(content) - len(_seal(path, b""))
    if content[end:] != _seal(path, content[:end]):
        raise InputError(
            tr(
                f"{path} was edited after its export, or is some other file, so it is left as it is. "
                "Export under another name, or move it away first.",
                f"{path} 在导出后被修改过，或者是别的文件，因此没有覆盖它。请换一个文件名导出，或者先把它移走。",
            )
        )


def _read_unless_locked(path: Path) -> bytes:
    # Only Windows locks an open file. Elsewhere PowerPoint and LibreOffice leave a marker beside it.
    markers = [path.with_name(f"~${path.name}"), path.with_name(f".~lock.{path.name}#")]
    if os.access(path, os.W_OK) and not any(marker.exists() for marker in markers):
        try:
            return path.read_bytes()
        except PermissionError:
            pass
    raise InputError(
        tr(
            f"{path} is open in another program, or is read-only. Close it, or export under another name.",
            f"{path} 正被别的程序打开，或者是只读文件。请先关闭它，或者换一个文件名导出。",
        )
    )


def _seal(path: Path, content: bytes) -> bytes:
    return _COMMENTS[path.suffix.lower()].format(hashlib.sha256(content).hexdigest()).encode()


def _ready_for_comment(archive: bytes, length: int) -> bytes:
    """A zip file states the length of the comment that ends it."""
    file = BytesIO(archive)
    with zipfile.ZipFile(file, "a") as opened:
        opened.comment = bytes(length)
    return file.getvalue()[:-length]
