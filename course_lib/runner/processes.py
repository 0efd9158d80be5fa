"""Talk to a worker process, and tell code that never ends from a machine that stands still."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import IO, Any, Self

import psutil

from ..errors import InputError
from ..language import tr

MAX_REPLY_BYTES = 16 * 2**20
# A step has stalled when it has been kept waiting for this many seconds, and this many times that limit.
STALL_SECONDS, STALL_FACTOR = 60, 10
_START_SECONDS = 60
_TICK = 0.2
# Only Linux reports a process as running when it is queueing for a processor, and at no other time.
_HELD_UP = {psutil.STATUS_STOPPED, psutil.STATUS_DISK_SLEEP} | ({psutil.STATUS_RUNNING} if psutil.LINUX else set())


class UnfinishedError(InputError):
    """The machine failed, not the student's code, so there is no result."""


class StoppedError(Exception):
    """The worker is lost: the code ran out of time ("Timeout") or ended Python ("DeadKernel")."""

    def __init__(self, kind: str, *, is_certain: bool = False) -> None:
        super().__init__(kind)
        self.kind, self.is_certain = kind, is_certain


class Worker:
    """The grader's end of `worker.serve`."""

    def __init__(self, process: psutil.Process, orders: IO[bytes], replies: IO[bytes]) -> None:
        self._process = process
        self.is_lost = False
        self._orders: SimpleQueue[bytes] = SimpleQueue()
        self._replies: SimpleQueue[bytes] = SimpleQueue()
        # In a thread, because Windows cannot wait for a pipe with a time limit.
        threading.Thread(target=self._exchange, args=[orders, replies], daemon=True).start()

    def _exchange(self, orders: IO[bytes], replies: IO[bytes]) -> None:
        with suppress(OSError), orders, replies:
            while order := self._orders.get():
                orders.write(order)
                orders.flush()
                self._replies.put(replies.readline(MAX_REPLY_BYTES))
        self._replies.put(b"")

    def begin(self) -> dict[str, Any]:
        """Wait until it is ready for a notebook, with an empty namespace."""
        try:
            return self.ask({"begin": True}, _START_SECONDS)
        except StoppedError:
            raise UnfinishedError(tr("Python did not start.", "Python 未能启动。")) from None

    def ask(self, order: dict[str, Any], seconds: float) -> dict[str, Any]:
        self.is_lost = True  # until it replies
        self._orders.put(json.dumps(order).encode() + b"\n")
        try:
            reply = json.loads(self._wait(seconds))
        except (json.JSONDecodeError, UnicodeError, RecursionError, psutil.NoSuchProcess):
            raise StoppedError("DeadKernel") from None
        self.is_lost = False
        return reply if isinstance(reply, dict) else {}

    def _wait(self, seconds: float) -> bytes:
        """The code is charged for the time in which it computes or sleeps, and not for the time it is kept waiting."""
        computing = sleeping = elapsed = 0.0
        cpu = None
        while True:
            started = time.monotonic()
            with suppress(Empty):
                return self._replies.get(timeout=_TICK)
            tick = min(time.monotonic() - started, 2 * _TICK)  # longer means that this process stood still too
            elapsed += tick
            status, before, cpu = self._process.status(), cpu, sum(self._process.cpu_times()[:2])
            if status == psutil.STATUS_ZOMBIE:
                raise StoppedError("DeadKernel")
            used = 0 if before is None else min(cpu - before, tick)
            computing += used
            if status not in _HELD_UP and used < tick / 10:
                sleeping += tick
            if computing + sleeping > seconds:
                raise StoppedError("Timeout", is_certain=computing > sleeping)
            if elapsed - computing - sleeping > max(STALL_SECONDS, STALL_FACTOR * seconds):
                raise UnfinishedError(
                    tr(
                        "The computer stalled while this notebook ran. Run the same command again.",
                        "运行这个笔记本时电脑卡住了。请重新运行同一条命令。",
                    )
                )

    def close(self) -> None:
        self._orders.put(b"")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class LocalWorker(Worker):
    """A worker with all the user's permissions, in a folder."""

    def __init__(self, folder: str | Path, **environment: str) -> None:
        paths = [str(Path(__file__).resolve().parents[2]), *filter(None, [os.environ.get("PYTHONPATH")])]
        defaults = {"PYTHONPATH": os.pathsep.join(paths), "PYTHONHASHSEED": "0", "MPLBACKEND": "agg"}
        self._child = subprocess.Popen(
            [sys.executable, "-P", "-m", f"{__package__}.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            cwd=folder,
            env=os.environ | defaults | environment,
        )
        assert self._child.stdin and self._child.stdout
        super().__init__(psutil.Process(self._child.pid), self._child.stdin, self._child.stdout)

    def begin(self) -> dict[str, Any]:
        reply = super().begin()
        self._process = psutil.Process(reply["pid"])  # in a virtual environment on Windows, the child only launches it
        return reply

    def close(self) -> None:
        with suppress(psutil.NoSuchProcess):
            for process in (*self._process.children(recursive=True), self._process):
                with suppress(psutil.NoSuchProcess):
                    process.kill()
        super().close()
        self._child.wait()


@contextmanager
def worker_beside(files: dict[str, Path], **environment: str) -> Iterator[Worker]:
    """A local worker in a new folder, which holds a copy of each file under its name."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        for name, path in files.items():
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, Path(folder, name))
        with LocalWorker(folder, **environment) as worker:
            yield worker
