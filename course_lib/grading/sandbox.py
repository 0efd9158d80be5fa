"""Jupyter kernels for untrusted code, each in a bubblewrap sandbox of its own."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

import psutil
import zmq
from jupyter_client.asynchronous.client import AsyncKernelClient
from jupyter_client.manager import AsyncKernelManager

from ..errors import InputError
from ..language import tr
from .bubblewrap import HOME, PACKAGE, SCRATCH_BYTES, sandbox_arguments

MEMORY_BYTES = 2**30  # for one process, on top of the libraries; all of a sandbox's processes get twice this
TASKS = 32  # processes and threads, of which the kernel itself uses about ten
MESSAGE_BYTES = 8 * 2**20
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
_SOCKETS = "/dev/shm/kernel"
_PORTS = {"shell_port": 1, "iopub_port": 2, "stdin_port": 3, "control_port": 4, "hb_port": 5}
_KERNEL_MODULES = (
    "ipykernel.debugger",
    "IPython.core.completerlib",
    "IPython.extensions.storemagic",
    "course_lib.runner.collecting",
)


class SandboxError(InputError):
    """The machine failed, not the student's code."""


def _unavailable(reason: str) -> SandboxError:
    return SandboxError(
        tr(
            f"Students' code cannot be isolated here ({reason}), so nothing was run. Isolation needs Linux with "
            "bubblewrap 0.8 or later (sudo apt install bubblewrap) and user namespaces. On Windows, run "
            "`wsl --install` and grade inside WSL 2. Or add --no-isolation: the notebooks can then read and change "
            "all your files.",
            f"这台电脑无法隔离学生的代码（{reason}），因此没有运行任何作业。隔离需要 Linux、bubblewrap 0.8 或更高版本"
            "（sudo apt install bubblewrap），并允许使用用户命名空间。Windows 用户请先运行 `wsl --install`，"
            "再在 WSL 2 里批改。也可以加上 --no-isolation，但这样学生的代码就能读写你的所有文件。",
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

    def __init__(self, command: list[str]) -> None:
        reading, writing = os.pipe()
        with os.fdopen(reading, "rb") as information:
            with os.fdopen(writing, "wb"):
                self._bwrap = subprocess.Popen(
                    [*command, "--info-fd", str(writing), "/bin/cat"],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.STDOUT,
                    bufsize=0,
                    pass_fds=[writing],
                    env={},
                    start_new_session=True,
                )
            assert self._bwrap.stdin and self._bwrap.stdout
            with suppress(BrokenPipeError):
                self._bwrap.stdin.write(b"\n")
            if (echo := self._bwrap.stdout.readline()) != b"\n":
                self._bwrap.communicate()
                raise SandboxError(echo.decode(errors="replace").strip())
            self.first = psutil.Process(json.load(information)["child-pid"])
        self.kernel: psutil.Process | None = None

    def is_alive(self) -> bool:
        try:
            return self.kernel is not None and self.kernel.is_running() and self.kernel.status() != "zombie"
        except psutil.NoSuchProcess:
            return False

    def memory(self) -> int:
        total = 0
        for ancestor in filter(None, (self.first, self.kernel)):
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
    """A source of isolated kernels, for any number of threads. `private` paths stay hidden even among the libraries."""

    def __init__(self, private: Iterable[Path] = (), preload: Iterable[str] = ()) -> None:
        if sys.platform != "linux":
            raise _unavailable(tr("this is not Linux", "系统不是 Linux"))
        program = shutil.which("bwrap")
        if program is None:
            raise _unavailable(tr("bubblewrap is not installed", "没有安装 bubblewrap"))
        self._command = [program, *sandbox_arguments(private)]
        self._cells: set[_Cell] = set()
        self._closed = threading.Event()
        self._requests, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs:
            self._server = subprocess.Popen(
                [sys.executable, "-P", "-m", f"{__package__}.kernel_server", *_KERNEL_MODULES, *preload],
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                cwd="/",
                env=_ENVIRONMENT | {"HOME": str(Path.home())},  # for matplotlib's font cache
                start_new_session=True,
            )
        try:
            self.stop(self.start(secrets.token_hex()))
        except BaseException as error:
            self.close()
            if isinstance(error, SandboxError):
                raise _unavailable(str(error)) from None
            raise
        threading.Thread(target=self._watch_memory, daemon=True).start()

    def kernel_manager(self) -> AsyncKernelManager:
        return _KernelManager(self)

    def start(self, key: str) -> _Cell:
        cell = _Cell(self._command)
        self._cells.add(cell)
        # Without streams, whatever is printed goes to /dev/null and never reaches the grader.
        app = {"transport": "ipc", "ip": _SOCKETS, "outstream_class": None, "connection_file": f"{_SOCKETS}.json"}
        request = {
            "sandbox_pid": cell.first.pid,
            "key": key,
            "limits": _LIMITS,
            "environment": _ENVIRONMENT | {"HOME": HOME},
            "config": {
                "IPKernelApp": app | _PORTS,
                "HistoryManager": {"enabled": False},
                "InteractiveShell": {"ast_node_interactivity": "none"},
            },
        }
        try:
            ours, theirs = socket.socketpair()
            with ours, ours.makefile(encoding="utf-8") as reply:
                with theirs:
                    socket.send_fds(self._requests, [json.dumps(request).encode()], [theirs.fileno()])
                ours.settimeout(_START_SECONDS)
                pid, _, state = reply.read().partition("\n")
            if state != "ready":
                raise OSError(state.strip() or pid or "no kernel")
            cell.kernel = psutil.Process(int(pid))
        except (OSError, psutil.Error) as error:
            self.stop(cell)
            raise SandboxError(tr(f"the kernel did not start: {error}", f"内核未能启动：{error}")) from None
        return cell

    def stop(self, cell: _Cell) -> None:
        self._cells.discard(cell)
        cell.close()

    def _watch_memory(self) -> None:
        """The system's limit is for each process alone."""
        while not self._closed.wait(0.5):
            for cell in self._cells.copy():
                if cell.memory() > 2 * MEMORY_BYTES:
                    cell.kill()

    def close(self) -> None:
        self._closed.set()
        self._requests.close()
        while self._server.poll() is None:  # it ends with its last kernel, and a thread may be starting one
            for cell in self._cells.copy():
                cell.kill()
            time.sleep(0.01)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class _Client(AsyncKernelClient):
    def start_channels(self, *_: Any, **__: Any) -> None:
        # A kernel may replace its sockets by links once it runs a student's code: connect now, and never again.
        self.context.setsockopt(zmq.RECONNECT_IVL, -1)
        self.context.setsockopt(zmq.MAXMSGSIZE, MESSAGE_BYTES)
        self.context.setsockopt(zmq.RCVHWM, 16)
        self.context.setsockopt(zmq.SNDTIMEO, 1000)
        super().start_channels(hb=False)

    async def wait_for_ready(self, timeout: float | None = None) -> None:
        """The kernel is known to listen, so this spares the usual fifth of a second of waiting for silence."""
        deadline = time.monotonic() + (timeout or _START_SECONDS)
        while time.monotonic() < deadline:
            with suppress(TimeoutError):  # ask again, as jupyter_client does
                await self.kernel_info(reply=True, timeout=1)
                if await self.iopub_channel.socket.poll(50):
                    return
        raise RuntimeError(tr("no reply", "没有响应"))


class _KernelManager(AsyncKernelManager):
    """As much of a manager as nbclient uses."""

    def __init__(self, sandbox: Sandbox) -> None:
        super().__init__(transport="ipc", client_factory=_Client, **_PORTS)
        self._sandbox = sandbox
        self._cell: _Cell | None = None

    @property
    def has_kernel(self) -> bool:
        return self._cell is not None

    async def start_kernel(self, **_: Any) -> None:  # type: ignore[override]
        self._cell = self._sandbox.start(self.session.key.decode())
        self.ip = f"/proc/{self._cell.first.pid}/root{_SOCKETS}"

    async def is_alive(self) -> bool:  # type: ignore[override]
        return self._cell is not None and self._cell.is_alive()

    _async_is_alive = is_alive  # the name by which a client asks

    async def shutdown_kernel(self, now: bool = True, restart: bool = False) -> None:  # type: ignore[override]
        if self._cell:
            self._sandbox.stop(self._cell)
            self._cell = None

    async def cleanup_resources(self, restart: bool = False) -> None:  # type: ignore[override]
        await self.shutdown_kernel()
