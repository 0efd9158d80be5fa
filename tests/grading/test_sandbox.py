import json
import os
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest

import course_lib
from course_lib.grading.assignments import open_assignment
from tests.grading.classes import FULL, course, marks, needs_bubblewrap, read_grades, save, solved

IS_ROOT = hasattr(os, "getuid") and os.getuid() == 0


def as_ordinary_user(folder):
    """A command prefix for root: drop to another user, who is shown this Python even if it is in root's home."""
    needed = [Path(sys.base_prefix), Path(sys.prefix), folder]
    closed = {parent for path in needed for parent in path.parents if not parent.stat().st_mode & 0o001}
    command = ["bwrap", "--dev-bind", "/", "/"]
    for parent in sorted(closed):
        command += ["--tmpfs", parent]
    for path in needed:
        command += ["--dir", path.parent, "--bind", path, path]
    return [*command, "setpriv", "--reuid=4242", "--regid=4242", "--clear-groups"]


@pytest.mark.parametrize("user", ["root", "ordinary"] if IS_ROOT else ["ordinary"])
def test_what_a_notebook_can_reach(tmp_path, user):
    needs_bubblewrap()
    package = tmp_path / "site" / "course_lib"  # laid out as a wheel installs it
    shutil.copytree(course_lib.__path__[0], package, ignore=shutil.ignore_patterns("*.gz", "*.otf", "_content"))
    shutil.copy(Path(__file__).with_name("confinement.py"), package.parent)
    for path in (package / "_content/solutions/01.md", package / "grades/grades.csv", tmp_path / "secret.txt"):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("private")
    tmp_path.chmod(0o777)
    package.chmod(0o777)
    prefix = as_ordinary_user(tmp_path) if IS_ROOT and user == "ordinary" else []
    with socket.create_server(("127.0.0.1", 0)) as server:
        run = subprocess.run(
            [*prefix, sys.executable, package.parent / "confinement.py", tmp_path, str(server.getsockname()[1])],
            env=os.environ | {"TEACHERS_TOKEN": "made up", "HOME": str(tmp_path)},
            cwd=tmp_path,
            capture_output=True,
            text=True,
        )
    assert run.returncode == 0, run.stderr
    found = json.loads(run.stdout)
    assert 50 < found.pop("megabytes_written") <= 64
    assert 5 < found.pop("processes") < 32
    assert found == {
        "reads_library": True,
        "writes_library": False,
        "reads_solutions": False,
        "reads_private_among_libraries": False,
        "reads_secret": False,
        "sees_variable": False,
        "connects": False,
        "writes_elsewhere": False,
        "allocates_3_gib": False,
        "files_left_by_another": [],
        "fits_a_model": True,
        "holds_3_gib_in_parts": None,  # the kernel was stopped
    }


@pytest.mark.parametrize("bubblewrap", [None, "#!/bin/sh\necho 'bwrap: no permission' >&2\nexit 1\n"])
def test_without_isolation_nothing_runs_unless_asked(tmp_path, monkeypatch, capsys, bubblewrap):
    trace = tmp_path / "ran"
    answer = f"open({str(trace)!r}, 'w').close()\nstricter = 'C'"
    save(tmp_path / "in" / "ann.ipynb", solved(open_assignment("example"), stricter=answer))
    monkeypatch.setenv("PATH", str(tmp_path))
    if bubblewrap:
        (tmp_path / "bwrap").write_text(bubblewrap)
        (tmp_path / "bwrap").chmod(0o755)
    command = ["grade", "example", tmp_path / "in", "--out", tmp_path / "out"]
    assert course(*command) == 1
    message = capsys.readouterr().err
    assert "WSL" in message and "--no-isolation" in message
    assert not trace.exists() and not (tmp_path / "out" / "grades.csv").exists()
    if not bubblewrap:
        assert course(*command, "--no-isolation") == 0
        assert trace.exists() and marks(read_grades(tmp_path / "out")["ann"]) == FULL


@pytest.mark.skipif(sys.platform != "linux", reason="the remedies are for Linux")
def test_an_old_kernel_is_refused_and_ubuntu_is_told_its_remedy(tmp_path, monkeypatch):
    from course_lib.grading import sandbox

    monkeypatch.setattr(sandbox.platform, "release", lambda: "5.10.0-28-amd64")
    monkeypatch.setattr(sandbox, "_APPARMOR_SWITCH", tmp_path / "apparmor_restrict_unprivileged_userns")
    with pytest.raises(ValueError, match=r"Linux 5\.10.*5\.14 or later") as refusal:
        sandbox.Sandbox()
    assert "sysctl" not in str(refusal.value)
    sandbox._APPARMOR_SWITCH.write_text("1\n")
    with pytest.raises(ValueError, match=r"sudo sysctl kernel\.apparmor_restrict_unprivileged_userns=0"):
        sandbox.Sandbox()
