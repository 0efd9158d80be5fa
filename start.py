"""Install the course into .venv, next to this file, and run it. Needs only Python 3.11 or newer.

python start.py                      open the course
python start.py --lang zh            any arguments of `course`
python start.py test [ARGUMENTS]     run the tests, with any arguments of `pytest`
"""

from __future__ import annotations

import json
import os
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path

HERE = Path(__file__).resolve().parent
VENV = HERE / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
RECORD = VENV / "installed.json"


def say(english: str, chinese: str) -> None:
    print(english, chinese, sep="\n", file=sys.stderr, flush=True)


def extras_for(arguments: list[str]) -> set[str]:
    if arguments[:1] == ["test"]:
        return {"teach", "test"}
    return {"teach"} if "site" in arguments else set()


def requirements() -> dict[str, object]:
    """All that an install depends on. The code and lessons are used in place, so they are not part of it."""
    import tomllib  # not at the top, so that an old Python gets as far as the version message

    project = tomllib.loads((HERE / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    return {key: project.get(key) for key in ("dependencies", "optional-dependencies", "scripts")}


def make_environment() -> None:
    RECORD.unlink(missing_ok=True)
    if subprocess.call([sys.executable, "-m", "venv", "--clear", str(VENV)]):
        PYTHON.unlink(missing_ok=True)  # an environment without pip must not pass for a finished one
        say(
            "Could not make .venv. On Debian or Ubuntu, first run: sudo apt install python3-venv",
            "无法创建 .venv。在 Debian 或 Ubuntu 上，请先运行：sudo apt install python3-venv",
        )
        sys.exit(1)


def install(extras: set[str]) -> bool:
    say("Installing into .venv. This needs the network, once.", "正在安装到 .venv，只有这一步需要联网。")
    target = f".[{','.join(sorted(extras))}]" if extras else "."
    constraints = ["--constraint", "constraints.txt"] if os.environ.get("CI") else []
    # Most installed modules are never imported: Python compiles the others when it first needs them.
    pip = [str(PYTHON), "-m", "pip", "install", "--disable-pip-version-check", "--no-compile"]
    if subprocess.call([*pip, *constraints, "--editable", target], cwd=HERE):
        return False
    # Python 3.11 reads this file in the system's encoding, which garbles a Chinese path on Windows.
    packages = Path(sysconfig.get_path("purelib", "venv", vars={"base": str(VENV)}))
    for pointer in packages.glob("*evaluating_classifiers*.pth"):
        pointer.write_text(os.path.relpath(HERE, packages) + "\n", encoding="ascii")
    return True


def prepare(extras: set[str]) -> None:
    if not PYTHON.exists():
        make_environment()
    record = json.loads(RECORD.read_text(encoding="utf-8")) if RECORD.exists() else {}
    installed = set(record.get("extras", ()))
    has_extras = bool(record) and extras <= installed
    if has_extras and record["requirements"] == requirements():
        return
    if install(extras | installed):
        record = {"version": 1, "extras": sorted(extras | installed), "requirements": requirements()}
        RECORD.write_text(json.dumps(record), encoding="utf-8")
    elif has_extras and not os.environ.get("CI"):
        say("Could not update the packages. Going on with the installed ones.", "更新失败，先使用已安装的版本。")
    else:
        say(
            "The install failed: pip gives the reason above. Check the network, then run this again.",
            "安装失败，原因见上方 pip 的输出。请检查网络或 pip 镜像源，然后重新运行。",
        )
        sys.exit(1)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        found = sys.version.split()[0]
        say(
            f"The course needs Python 3.11 or newer, not {found}.",
            f"本课程需要 Python 3.11 或更高版本，当前是 {found}。",
        )
        return 1
    prepare(extras_for(arguments))
    os.environ["PATH"] = os.pathsep.join([str(PYTHON.parent), os.environ.get("PATH", os.defpath)])
    if arguments[:1] == ["test"]:
        os.chdir(HERE)
        command = [str(PYTHON), "-m", "pytest", "-n", "2", *arguments[1:]]
    else:
        command = [str(PYTHON), "-P", "-m", "course_lib", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C reaches the command too, which stops in its own time
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
