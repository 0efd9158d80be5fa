"""A program that imports the libraries once, then forks a worker into each sandbox that it is shown.

Importing takes most of a fresh worker's time. This process never holds a question, a secret or a submission, so a fork
has nothing to inherit. Its standard input is a socket: each message names a sandbox, and brings a socket to reply on.
"""

import ctypes
import gc
import json
import os
import resource
import socket
import sys
import traceback
from contextlib import suppress
from importlib import import_module
from typing import Any

import psutil

from ..runner.worker import serve

_NOBODY = 65534
_SYS_PIDFD_OPEN = 434  # conda's Python has no os.pidfd_open
_PR_SET_NO_NEW_PRIVS = 38
_CAPABILITY_VERSION_3 = 0x20080522
_CLONE_NEWUSER = 0x10000000
_MOUNT_UTS_IPC_PID_NET = 0x00020000 | 0x04000000 | 0x08000000 | 0x20000000 | 0x40000000
_libc = ctypes.CDLL(None, use_errno=True)


def _call(name: str, *arguments: Any) -> int:
    result: int = getattr(_libc, name)(*arguments)
    if result < 0:
        raise OSError(ctypes.get_errno(), f"{name}: {os.strerror(ctypes.get_errno())}")
    return result


def _join(sandbox_pid: int) -> None:
    """Move into bubblewrap's namespaces. The one for processes takes effect at the next fork."""
    as_root = os.getuid() == 0
    handle = _call("syscall", _SYS_PIDFD_OPEN, sandbox_pid, 0)
    _call("setns", handle, _MOUNT_UTS_IPC_PID_NET | (0 if as_root else _CLONE_NEWUSER))
    os.close(handle)
    if as_root:  # the limit on processes does not bind root
        os.setgroups([])
        os.setgid(_NOBODY)
        os.setuid(_NOBODY)


def _confine(limits: dict[str, int]) -> None:
    # A user namespace that maps nobody counts its processes alone, and cannot make further namespaces.
    _call("unshare", _CLONE_NEWUSER)
    _call("capset", (ctypes.c_uint32 * 2)(_CAPABILITY_VERSION_3, 0), (ctypes.c_uint32 * 6)())
    _call("prctl", _PR_SET_NO_NEW_PRIVS, *map(ctypes.c_ulong, (1, 0, 0, 0)))
    for name, limit in limits.items():
        resource.setrlimit(getattr(resource, name), (limit, limit))


def _move_in(request: dict[str, Any]) -> None:
    os.setsid()
    os.umask(0o077)
    os.chdir(request["environment"]["HOME"])
    os.environ.clear()
    os.environ.update(request["environment"])


def _serve(request: dict[str, Any], reply: socket.socket, preloaded_bytes: int) -> None:
    """Reply with the worker's process ID and then "ready", each on a line, or else with an error."""
    try:
        _join(request["sandbox_pid"])
        go_ahead, give_go_ahead = os.pipe()
        if pid := os.fork():
            reply.sendall(b"%d\n" % pid)
            reply.close()
            os.close(give_go_ahead)
            os.wait()
            return
        os.close(give_go_ahead)
        os.read(go_ahead, 1)
        os.close(go_ahead)
        _confine(request["limits"] | {"RLIMIT_AS": preloaded_bytes + request["limits"]["RLIMIT_AS"]})
        _move_in(request)
        reply.sendall(b"ready\n")
        serve(reply.makefile("rb"), reply.makefile("wb"))
    except BaseException as error:
        reply.sendall("".join(traceback.format_exception_only(error)).encode())
    finally:
        os._exit(0)


def main(modules: list[str]) -> None:
    for module in modules:
        with suppress(ImportError):  # a notebook that needs it will report it
            import_module(module)
    gc.freeze()  # or each fork's first collection would copy every page
    preloaded_bytes = psutil.Process().memory_info().vms
    requests = socket.socket(fileno=os.dup(0))
    while True:
        message, descriptors, _, _ = socket.recv_fds(requests, 2**16, 1)
        with suppress(ChildProcessError):  # collect ended workers; at the end, wait for them all
            while os.waitpid(-1, os.WNOHANG if message else 0)[0]:
                pass
        if not message:
            os._exit(0)
        with socket.socket(fileno=descriptors[0]) as reply:
            if os.fork() == 0:
                requests.close()
                _serve(json.loads(message), reply, preloaded_bytes)


if __name__ == "__main__":
    main(sys.argv[1:])
