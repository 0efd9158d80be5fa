"""Gather what was handed in, from folders and zip files. No name in an archive is ever used as a path."""

import hashlib
import os
import re
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import IO

from ..errors import InputError
from ..language import tr
from ..runner.answers import MAX_MEGABYTES

MAX_GIGABYTES = 10
MAX_FILES = 100_000
MAX_ZIP_DEPTH = 2  # a student's zip inside the class's
_CLUTTER = re.compile(
    r"__MACOSX|__pycache__|\..*|~\$.*|Thumbs\.db|desktop\.ini|.*-checkpoint\.ipynb|.*Zone\.Identifier"
)
_ENCRYPTED, _UTF8_NAMES = 0x1, 0x800
_BOUNDED_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)  # zipfile unpacks the others in pieces of any size


class _TooMuch(Exception):
    pass


class _Unreadable(Exception):
    pass


@contextmanager
def _reading() -> Iterator[None]:
    """Only a failure to read is the fault of a student's file. One to write, as on a full disk, stops the run."""
    try:
        yield
    except (OSError, EOFError, RuntimeError, ValueError, zipfile.BadZipFile, zlib.error) as error:
        raise _Unreadable(str(error)) from error


def _pieces(opener: Callable[[], IO[bytes]]) -> Iterator[bytes]:
    with _reading(), opener() as file:
        while piece := file.read(2**20):  # zipfile stops at the size that the archive declares
            yield piece


@dataclass(frozen=True)
class Upload:
    """A file that was handed in: a private copy of a notebook, a problem, or with neither some other kind of file."""

    parts: tuple[str, ...]
    modified: tuple[int, ...] = ()
    copy: Path | None = None
    problem: str = ""

    @property
    def name(self) -> str:
        return "/".join(self.parts)


def gather(path: Path, scratch: Path, skip: Iterable[Path] = ()) -> list[Upload]:
    """The copies go into `scratch`, each named by the hash of its bytes."""
    try:
        return _gather(_Gatherer(scratch), path, skip)
    except _TooMuch as reached:
        raise InputError(
            tr(
                f"At {reached}, the submissions exceed {MAX_GIGABYTES} GB unpacked or {MAX_FILES:,} files. Take out "
                "what does not belong, or split the class and give each part its own --out.",
                f"读到 {reached} 时，作业解压后已超过 {MAX_GIGABYTES} GB 或 {MAX_FILES:,} 个文件。"
                "请移走无关的文件，或者分班批改，每个班使用各自的 --out。",
            )
        ) from None


def _gather(gatherer: "_Gatherer", path: Path, skip: Iterable[Path]) -> list[Upload]:
    if path.is_dir():
        return list(gatherer.folder(path, {folder.resolve() for folder in skip}))
    if not path.exists():
        raise InputError(tr(f"There is no folder or file at {path}.", f"找不到文件夹或文件 {path}。"))
    if path.suffix.lower() == ".ipynb":
        return list(gatherer.on_disk(path, (path.name,)))
    try:
        with path.open("rb") as file:
            return list(gatherer.archive(file, (), 1))
    except _Unreadable:
        raise InputError(
            tr(
                f"{path.name} cannot be read as a zip file. Download it again, or unpack it and give the folder.",
                f"无法把 {path.name} 当作 zip 文件读取。请重新下载，或者先解压，再给出文件夹。",
            )
        ) from None


def _readable(name: bytes) -> str:
    """Windows zips carry names in the local code page, and say nothing of it."""
    try:
        return name.decode("utf-8")
    except UnicodeDecodeError:
        return name.decode("gb18030", errors="replace")


def _open_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes]:
    if member.compress_type not in _BOUNDED_METHODS or member.flag_bits & _ENCRYPTED:
        raise InputError(tr("it has a password or unusual compression", "设有密码，或使用了不常见的压缩方式"))
    return archive.open(member)


class _Gatherer:
    def __init__(self, scratch: Path) -> None:
        self._scratch = scratch
        self._bytes = self._files = 0

    def folder(self, root: Path, skip: set[Path]) -> Iterator[Upload]:
        for place, folders, files in os.walk(root):
            folders[:] = sorted(
                name for name in folders if not _CLUTTER.fullmatch(name) and Path(place, name).resolve() not in skip
            )
            for path in (Path(place, name) for name in sorted(files)):
                parts = tuple(_readable(os.fsencode(part)) for part in path.relative_to(root).parts)
                if path.is_file() and not path.is_symlink():
                    yield from self.on_disk(path, parts)
                elif not _CLUTTER.fullmatch(path.name):
                    yield Upload(parts, problem=tr("It is a link, not a file.", "这是一个链接，不是文件。"))

    def on_disk(self, path: Path, parts: tuple[str, ...]) -> Iterator[Upload]:
        status = path.stat()
        modified = datetime.fromtimestamp(max(status.st_mtime, 86_400)).timetuple()[:6]
        return self._file(parts, modified, status.st_size, lambda: path.open("rb"), 0)

    def archive(self, file: IO[bytes], parts: tuple[str, ...], depth: int) -> Iterator[Upload]:
        with _reading():
            archive = zipfile.ZipFile(file)
        with archive:
            members = archive.infolist()
            is_large = len(members) > MAX_FILES / 10 or sum(m.file_size for m in members) > MAX_GIGABYTES * 10**8
            if depth == MAX_ZIP_DEPTH and is_large:  # one student must not use up the class's allowance
                raise _Unreadable(tr("it holds too much", "里面的内容太多"))
            for member in members:
                name = member.filename
                if not member.flag_bits & _UTF8_NAMES and name == member.orig_filename.replace(os.sep, "/"):
                    name = _readable(member.orig_filename.encode("cp437"))
                inner = tuple(part for part in re.split(r"[/\\]", name) if part not in ("", ".", ".."))
                if inner and not member.is_dir():
                    opener = partial(_open_member, archive, member)
                    yield from self._file((*parts, *inner), member.date_time, member.file_size, opener, depth)

    def _file(
        self, parts: tuple[str, ...], modified: tuple[int, ...], size: int, opener: Callable[[], IO[bytes]], depth: int
    ) -> Iterator[Upload]:
        self._count(parts, files=1)
        name = parts[-1].lower()
        is_zip = name.endswith(".zip") and depth < MAX_ZIP_DEPTH
        if any(map(_CLUTTER.fullmatch, parts)):
            return
        if not is_zip and not re.search(r"\.ipynb(\.txt|\.json)?$", name):
            yield Upload(parts, modified)
        elif size > MAX_MEGABYTES * 10**6 and (depth or not is_zip):
            problem = tr(f"It is larger than {MAX_MEGABYTES} MB.", f"文件超过了 {MAX_MEGABYTES} MB。")
            yield Upload(parts, modified, problem=problem)
        else:
            self._count(parts, size=size)
            with tempfile.TemporaryFile(dir=self._scratch) as copy:
                try:
                    for piece in _pieces(opener):
                        copy.write(piece)
                    copy.seek(0)
                    yield from self.archive(copy, parts, depth + 1) if is_zip else [self._kept(parts, modified, copy)]
                except _Unreadable as error:
                    problem = tr(f"It cannot be read: {error}.", f"文件无法读取：{error}。")
                    yield Upload(parts, modified, problem=problem)

    def _kept(self, parts: tuple[str, ...], modified: tuple[int, ...], file: IO[bytes]) -> Upload:
        data = file.read()
        path = self._scratch / hashlib.sha256(data).hexdigest()
        path.write_bytes(data)
        return Upload(parts, modified, path)

    def _count(self, parts: tuple[str, ...], files: int = 0, size: int = 0) -> None:
        self._files += files
        self._bytes += size
        if self._files > MAX_FILES or self._bytes > MAX_GIGABYTES * 10**9:
            raise _TooMuch("/".join(parts))
