"""Workers for untrusted code, each in a bubblewrap sandbox of its own."""

import json
import os
import platform
import re
import shutil
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Self

import psutil

from ..language import tr
from ..runner.processes import UnfinishedError, Worker
from .bubblewrap import HOME, PACKAGE, SCRATCH_BYTES, copy_arguments, sandbox_arguments

MEMORY_BYTES = 2**30  # for one process, on top of the libraries; all of a sandbox's processes get twice this
TASKS = 32  # processes and threads
OLDEST_LINUX = (5, 14)  # before it, the limit on processes counted all of a user's, not one namespace's
_START_SECONDS = 300
_LIMITS = {
    "RLIMIT_AS": MEMORY_BYTES,
    "RLIMIT_NPROC": TASKS,
    "RLIMIT_FSIZE": SCRATCH_BYTES,
    "RLIMIT_NOFILE": 256,
    "RLIMIT_CORE": 0,
}
_ENVIRONMENT = {
    "PATH": f"{Path(sys.executable).parent}:/usr/bin:/bin",
    "LANG": "C.UTF-8",
    "PYTHONPATH": str(PACKAGE.parent),
    "PYTHONHASHSEED": "0",
    "MPLBACKEND": "agg",
    "JOBLIB_MULTIPROCESSING": "0",
    "MALLOC_ARENA_MAX": "1",
} | dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
_APPARMOR_SWITCH = Path("/proc/sys/kernel/apparmor_restrict_unprivileged_userns")


def _unavailable(reason: str) -> UnfinishedError:
    remedy = tr(
        "Isolation needs Linux 5.14 or later, with bubblewrap 0.8 or later (sudo apt install bubblewrap) and user "
        "namespaces. On Windows, run `wsl --install` and grade inside WSL 2. ",
        "隔离需要 Linux 5.14 或更高版本、bubblewrap 0.8 或更高版本（sudo apt install bubblewrap），"
        "并允许使用用户命名空间。Windows 用户请先运行 `wsl --install`，再在 WSL 2 里批改。",
    )
    if _APPARMOR_SWITCH.exists() and _APPARMOR_SWITCH.read_bytes().strip() == b"1":
        switch = f"sudo sysctl kernel.{_APPARMOR_SWITCH.name}"
        remedy += tr(
            f"This system's AppArmor refuses user namespaces, as on Ubuntu 24.04: run `{switch}=0`, grade, and then "
            "set it back to 1. ",
            f"这台电脑的 AppArmor 限制了用户命名空间（Ubuntu 24.04 默认如此）：请运行 `{switch}=0`，批改完再改回 1。",
        )
    return UnfinishedError(
        tr(
            f"Students' code cannot be isolated here ({reason}), so nothing was run. {remedy}"
            "Or add --no-isolation: the notebooks can then read and change all your files.",
            f"这台电脑无法隔离学生的代码（{reason}），因此没有运行任何作业。{remedy}"
            "也可以加上 --no-isolation，但这样学生的代码就能读写你的所有文件。",
        )
    )


def _memory(process: psutil.Process) -> int:
    """Pages that forks share count once, unless the process hides the details."""
    try:
        return int(process.memory_full_info().pss)
    except psutil.AccessDenied:
        return int(process.memory_info().rss)


class _Cell:
    """One sandbox. Its first process is `cat`, which ends, and takes all the others with it, if the grader dies."""

    def __init__(self, command: list[str], files: dict[str, Path]) -> None:
        reading, writing = os.pipe()
        with os.fdopen(reading, "rb") as information:
            with os.fdopen(writing, "wb"), ExitStack() as stack:
                opened = {name: stack.enter_context(path.open("rb")).fileno() for name, path in files.items()}
                copies = [part for name, descriptor in opened.items() for part in copy_arguments(name, descriptor)]
                self._bwrap = subprocess.Popen(
                    [*command, *copies, "--info-fd", str(writing), "/bin/cat"],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.STDOUT,
                    bufsize=0,
                    pass_fds=[writing, *opened.values()],
                    env={},
                    start_new_session=True,
                )
            assert self._bwrap.stdin and self._bwrap.stdout
            with suppress(BrokenPipeError):
                self._bwrap.stdin.write(b"\n")
            if (echo := self._bwrap.stdout.readline()) != b"\n":
                self._bwrap.communicate()
                raise UnfinishedError(echo.decode(errors="replace").strip())
            self.first = psutil.Process(json.load(information)["child-pid"])
        self.worker: psutil.Process | None = None

    def memory(self) -> int:
        total = 0
        for ancestor in filter(None, (self.first, self.worker)):
            with suppress(psutil.NoSuchProcess):
                for process in (ancestor, *ancestor.children(recursive=True)):
                    with suppress(psutil.NoSuchProcess):
                        total += _memory(process)
        return total

    def kill(self) -> None:
        with suppress(psutil.NoSuchProcess):
            self.first.kill()

    def close(self) -> None:
        self.kill()
        self._bwrap.communicate()


class Sandbox:
    """A source of isolated workers, for any number of threads.

    `private` paths stay hidden even among the libraries. Each worker finds a copy of the `files` in its folder.
    """

    def __init__(
        self, private: Iterable[Path] = (), preload: Iterable[str] = (), files: dict[str, Path] | None = None
    ) -> None:
        if sys.platform != "linux":
            raise _unavailable(tr("this is not Linux", "系统不是 Linux"))
        if tuple(map(int, re.findall(r"\d+", platform.release())[:2])) < OLDEST_LINUX:
            raise _unavailable(f"Linux {platform.release()}")
        program = shutil.which("bwrap")
        if program is None:
            raise _unavailable(tr("bubblewrap is not installed", "没有安装 bubblewrap"))
        self._files = files or {}
        data_bytes = sum(path.stat().st_size for path in self._files.values())
        self._command = [program, *sandbox_arguments(private, data_bytes)]
        self._cells: set[_Cell] = set()
        self._closed = threading.Event()
        self._requests, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs:
            self._server = subprocess.Popen(
                [sys.executable, "-P", "-m", f"{__package__}.fork_server", "course_lib.learner.checks", *preload],
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                cwd="/",
                env=_ENVIRONMENT | {"HOME": str(Path.home())},  # for matplotlib's font cache
                start_new_session=True,
            )
        try:
            with self.worker() as worker:
                worker.begin()
        except BaseException as error:
            self.close()
            if isinstance(error, UnfinishedError):
                raise _unavailable(str(error)) from None
            raise
        threading.Thread(target=self._watch_memory, daemon=True).start()

    @contextmanager
    def worker(self) -> Iterator[Worker]:
        cell = _Cell(self._command, self._files)
        self._cells.add(cell)
        try:
            with self._start(cell) as worker:
                yield worker
        finally:
            self._cells.discard(cell)
            cell.close()

    def _start(self, cell: _Cell) -> Worker:
        request = {"sandbox_pid": cell.first.pid, "limits": _LIMITS, "environment": _ENVIRONMENT | {"HOME": HOME}}
        ours, theirs = socket.socketpair()
        with ours:  # it stays open for as long as the files made from it
            try:
                with theirs:
                    socket.send_fds(self._requests, [json.dumps(request).encode()], [theirs.fileno()])
                ours.settimeout(_START_SECONDS)
                with ours.makefile(encoding="utf-8") as greeting:
                    pid, state = greeting.readline().strip(), greeting.readline().strip()
                if state != "ready":
                    raise OSError(state or pid or "no reply")
                cell.worker = psutil.Process(int(pid))
            except (OSError, psutil.Error) as error:
                raise UnfinishedError(tr(f"Python did not start: {error}", f"Python 未能启动：{error}")) from None
            ours.settimeout(None)
            return Worker(cell.worker, ours.makefile("wb"), ours.makefile("rb"))

    def _watch_memory(self) -> None:
        """The system's limit is for each process alone."""
        while not self._closed.wait(0.5):
            for cell in self._cells.copy():
                if cell.memory() > 2 * MEMORY_BYTES:
                    cell.kill()

    def close(self) -> None:
        self._closed.set()
        self._requests.close()
        while self._server.poll() is None:  # it ends with its last worker, and a thread may be starting one
            for cell in self._cells.copy():
                cell.kill()
            time.sleep(0.01)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
