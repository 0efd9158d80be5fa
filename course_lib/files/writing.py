"""Writing files that survive an interruption, under names that every system accepts."""

import hashlib
import json
import os
import re
import threading
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..language import tr

_RESERVED = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)


def digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()


def safe_name(text: str) -> str:
    """The text as a file name. One that had to be changed gains a code, so that no two texts share a name."""
    name = re.sub(r"[^\w .()（）·-]", "_", text).strip(" .")[:50]
    return name if name == text and not _RESERVED.fullmatch(name) else f"{digest(text)[:6]}_{name}"


def write_bytes(path: Path, content: bytes) -> None:
    """Write all of the content or none, even if the disk fills up. A file that already holds it is left alone."""
    if path.is_file() and path.read_bytes() == content:
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_name(f".{path.name}.{os.getpid()}-{threading.get_ident()}.part")
    try:
        unfinished.write_bytes(content)
        _replace(path, unfinished)
    finally:
        unfinished.unlink(missing_ok=True)


def _replace(path: Path, finished: Path) -> None:
    try:
        finished.replace(path)
    except PermissionError:
        raise InputError(
            tr(
                f"{path} is open in another program. Close it and run the command again; nothing is lost.",
                f"{path} 正被别的程序打开。请关闭后重新运行命令，已有的结果不会丢失。",
            )
        ) from None


def write_text(path: Path, text: str, encoding: str = "utf-8") -> None:
    write_bytes(path, text.encode(encoding, errors="replace"))


def write_json(path: Path, data: Any) -> None:
    write_text(path, json.dumps(data, indent=1, ensure_ascii=False) + "\n")


def read_json(path: Path, newest_format: int) -> dict[str, Any]:
    try:
        data: dict[str, Any] = json.loads(path.read_bytes())
        too_new = data["format"] > newest_format
    except (ValueError, KeyError, TypeError):
        raise InputError(
            tr(f"{path} is damaged. Restore it from a backup.", f"{path} 已损坏，请从备份中恢复。")
        ) from None
    if too_new:
        raise InputError(
            tr(
                f"{path} was written by a newer version of the course. Update the course.",
                f"{path} 是由更新版本的课程写出的。请先更新课程。",
            )
        )
    return data
