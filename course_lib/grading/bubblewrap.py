"""What a student's code can see: Python and its libraries, read-only, and three small scratch folders."""

import os
import site
import sys
from collections.abc import Iterable
from pathlib import Path

HOME = "/home/student"
SCRATCH_BYTES = 64 * 2**20
PACKAGE = Path(__file__).resolve().parents[1]
_SYSTEM = ("/usr/bin", "/usr/lib", "/usr/lib64", "/usr/share/zoneinfo", "/bin", "/lib", "/lib64", "/etc/ld.so.cache")


def _visible() -> list[Path]:
    """Only parts of each prefix: a virtual environment may have been made in the teacher's own folder."""
    prefixes = {Path(sys.prefix), Path(sys.base_prefix)}
    paths = {prefix / part for prefix in prefixes for part in ("bin", "lib", "lib64", "pyvenv.cfg")}
    paths |= {PACKAGE, *map(Path, _SYSTEM)}
    if site.ENABLE_USER_SITE:
        paths.add(Path(site.getusersitepackages()))
    return sorted(path for path in paths if path.exists())


def _masks(visible: list[Path], private: Iterable[Path]) -> list[str]:
    """Cover whatever is private, and the solutions in any installed copy of the course, wherever they would show."""
    patterns = ("_content", "course_lib/_content", "python*/*-packages/course_lib/_content")
    content = [found for folder in visible for pattern in patterns for found in folder.glob(pattern)]
    hidden = {path.resolve() for path in (*private, *content) if path.exists()}
    shown_at = {
        folder / path.relative_to(folder.resolve()): path
        for folder in visible
        for path in hidden
        if path.is_relative_to(folder.resolve())
    }
    arguments: list[str] = []
    for place, path in shown_at.items():
        if shown_at.keys().isdisjoint(place.parents):
            cover = ["--tmpfs", place, "--remount-ro", place] if path.is_dir() else ["--ro-bind", os.devnull, place]
            arguments += map(str, cover)
    return arguments


def copy_arguments(name: str, descriptor: int) -> list[str]:
    """Copy an open file into the home folder, where the notebook may change it as the student could."""
    path = Path(HOME, name)
    folders = [folder for folder in reversed(path.parents) if Path(HOME) in folder.parents]
    arguments = [part for folder in folders for part in ("--perms", "0777", "--dir", str(folder))]
    return [*arguments, "--perms", "0666", "--file", str(descriptor), str(path)]


def sandbox_arguments(private: Iterable[Path], data_bytes: int = 0) -> list[str]:
    arguments = ["--unshare-ipc", "--unshare-pid", "--unshare-net", "--unshare-uts", "--hostname", "sandbox"]
    arguments += ["--cap-drop", "ALL", "--new-session", "--as-pid-1", "--dev", "/dev"]
    if os.getuid() != 0:
        arguments.append("--unshare-user")
    for folder in (HOME, "/tmp", "/dev/shm"):
        arguments += ["--dir", str(Path(folder).parent)]
        size = SCRATCH_BYTES + (data_bytes if folder == HOME else 0)
        arguments += ["--perms", "1777", "--size", str(size), "--tmpfs", folder]
    visible = _visible()
    for path in visible:
        arguments += ["--dir", str(path.parent), "--ro-bind", str(path), str(path)]
    # No /proc: a forked worker's links there would lead outside. scikit-learn's threadpoolctl reads this one file.
    arguments += ["--dir", "/proc/self", "--symlink", os.devnull, "/proc/self/maps"]
    return [*arguments, *_masks(visible, private), "--remount-ro", "/dev", "--remount-ro", "/"]
