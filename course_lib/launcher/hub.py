"""A student's server on JupyterHub: `python -m course_lib.launcher.hub` in place of `jupyterhub-singleuser`.

It runs as the student, so root never writes into a folder that a student controls.
"""

import os
import sys
import tempfile
from pathlib import Path

from jupyterhub.singleuser import main as serve

from ..errors import InputError
from ..language import LANGUAGES
from .folder import default_folder, last_language, top_up
from .lab import SERVER_OPTIONS

_SHARED_MACHINE = {
    # Any user of the machine could otherwise read a kernel's output from its port.
    "MappingKernelManager.transport_encryption": "required",
    # Each lesson keeps a kernel after its tab is closed. One whose tab is open is left alone.
    "MappingKernelManager.cull_idle_timeout": 30 * 60,
    "ServerApp.shutdown_no_activity_timeout": 60 * 60,
    # A login shell would reset PATH, and lose `course`.
    "ServerApp.terminado_settings": "shell_command=bash",
}


def set_up(folder: Path) -> None:
    """Fill the folder in the language that COURSE_LANGUAGE names, or else in its last one."""
    folder.mkdir(exist_ok=True)
    folder.chmod(0o700)
    chosen = os.environ.get("COURSE_LANGUAGE", "")
    try:
        top_up(folder, chosen if chosen in LANGUAGES else last_language(folder))
    except (InputError, OSError) as problem:  # a full disk, say: the student needs their server to put it right
        print(f"{folder} was not brought up to date: {problem}", file=sys.stderr)


def main() -> None:
    os.umask(0o077)  # what a student or teacher saves is private, even in /tmp
    folder = default_folder()
    set_up(folder)
    os.chdir(folder)  # where terminals start
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"
    with tempfile.TemporaryDirectory(prefix="course-tabs-") as tabs:  # yesterday's tabs would each start a kernel
        options = SERVER_OPTIONS | _SHARED_MACHINE | {"ServerApp.root_dir": folder, "LabApp.workspaces_dir": tabs}
        given = sys.argv[1:]
        overridden = {argument.removeprefix("--").partition("=")[0] for argument in given}
        serve([*(f"--{name}={value}" for name, value in options.items() if name not in overridden), *given])


if __name__ == "__main__":
    main()
