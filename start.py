"""Install the course into .venv, next to this file, and run it. Needs only Python 3.11 or newer.

python start.py                      open the course
python start.py --lang zh            any arguments of `course`
python start.py test [ARGUMENTS]     run the tests, with any arguments of `pytest`
"""

from __future__ import annotations

import ast
import json
import os
import shutil
import signal
import subprocess
import sys
import sysconfig
import zlib
from importlib.machinery import PathFinder
from pathlib import Path

HERE = Path(__file__).resolve().parent
VENV = HERE / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
RECORD = VENV / "installed.json"
TEACHERS_COMMANDS = {"exam", "release", "grade", "--export"}
# Putting pip into a new environment takes seconds, so this Python's own is borrowed where it has one.
HAS_PIP = PathFinder.find_spec("pip") is not None
PIP = [sys.executable, "-m", "pip", "--python", str(PYTHON)] if HAS_PIP else [str(PYTHON), "-m", "pip"]
# Most installed modules are never imported: Python compiles the others when it first needs them.
PIP_INSTALL = [*PIP, "install", "--disable-pip-version-check", "--no-compile"]
# Each of pip's settings as uv's variable, with what separates several values.
PIP_TO_UV = {
    "index-url": ("UV_DEFAULT_INDEX", ""),
    "extra-index-url": ("UV_INDEX", " "),
    "find-links": ("UV_FIND_LINKS", ","),
    "trusted-host": ("UV_INSECURE_HOST", " "),
    "cert": ("SSL_CERT_FILE", ""),
    "proxy": ("ALL_PROXY", ""),
}


def say(english: str, chinese: str) -> None:
    print(english, chinese, sep="\n", file=sys.stderr, flush=True)


def extras_for(arguments: list[str]) -> set[str]:
    if arguments[:1] == ["test"]:
        return {"teach", "test"}
    words = {argument.partition("=")[0] for argument in arguments}
    return {"teach"} if words & TEACHERS_COMMANDS else set()


def requirements() -> dict[str, object]:
    """All that an install depends on. The code and lessons are used in place, so they are not part of it."""
    import tomllib  # not at the top, so that an old Python gets as far as the version message

    settings = tomllib.loads((HERE / "pyproject.toml").read_text(encoding="utf-8"))
    needs = {key: settings["project"].get(key) for key in ("dependencies", "optional-dependencies", "scripts")}
    # Jupyter's extensions are the exception: an install copies them.
    copied = settings["tool"]["hatch"]["build"]["targets"]["wheel"]["shared-data"]
    files = sorted(path for folder in copied for path in (HERE / folder).rglob("*") if path.is_file())
    contents = b"".join(path.read_bytes() for path in (HERE / "constraints.txt", *files))
    return needs | {"copied": copied, "checksum": zlib.crc32(contents)}


def make_environment() -> None:
    RECORD.unlink(missing_ok=True)
    options = ["--clear", "--without-pip"] if HAS_PIP else ["--clear"]
    if subprocess.call([sys.executable, "-m", "venv", *options, str(VENV)]):
        PYTHON.unlink(missing_ok=True)  # an environment without pip must not pass for a finished one
        say(
            "Could not make .venv. On Debian or Ubuntu, first run: sudo apt install python3-venv",
            "无法创建 .venv。在 Debian 或 Ubuntu 上，请先运行：sudo apt install python3-venv",
        )
        sys.exit(1)


def pip_settings() -> dict[str, str]:
    """What pip would use to install, such as a mirror. The environment outranks [install], which outranks [global]."""
    listing = subprocess.check_output([*PIP, "config", "list"], env=os.environ | {"PYTHONUTF8": "1"}, encoding="utf-8")
    entries = dict(line.split("=", 1) for line in listing.splitlines() if "=" in line)
    return {
        name.removeprefix(section): ast.literal_eval(value)
        for section in ("global.", "install.", ":env:.")
        for name, value in entries.items()
        if name.startswith(section)
    }


def uv_environment(settings: dict[str, str]) -> dict[str, str]:
    """uv reads none of pip's settings. Like pip, it is to take the best version from any of the indexes."""
    variables = {"UV_INDEX_STRATEGY": "unsafe-best-match", "UV_PYTHON": str(PYTHON)}
    for setting, (variable, separator) in PIP_TO_UV.items():
        if value := settings.get(setting):
            variables[variable] = separator.join(value.split()) if separator else value
    return os.environ | variables


def install_with_uv(extras: set[str]) -> bool:
    """Much faster than pip. It keeps each tested version that this Python can install, and replaces the rest."""
    settings = pip_settings()
    if "no-index" in settings or subprocess.call([*PIP_INSTALL, "--quiet", "uv>=0.8"]):
        return False
    uv, environment = [str(PYTHON), "-m", "uv", "pip"], uv_environment(settings)
    # uv prefers the versions that its output file already lists. The paths are relative, as uv splits them at spaces.
    versions = Path(VENV.name, "versions.txt")
    shutil.copy(HERE / "constraints.txt", HERE / versions)
    choose = [*uv, "compile", "pyproject.toml", "--quiet", "--only-binary", ":all:", "--output-file", str(versions)]
    choose += [f"--extra={extra}" for extra in sorted(extras)]
    if os.environ.get("CI"):
        choose += ["--constraint", "constraints.txt"]
    fetch = [*uv, "install", "--no-deps", "--requirement", str(versions), "--editable", "."]
    fetch += ["--reinstall-package", "evaluating-classifiers", "pip"]  # pip, for a notebook's %pip
    return all(subprocess.call(command, cwd=HERE, env=environment) == 0 for command in (choose, fetch))


def install_with_pip(extras: set[str]) -> bool:
    """For a network that only pip knows how to use: the tested versions if they all fit, or else the newest."""
    command = [*PIP_INSTALL, "pip", "--editable", f".[{','.join(sorted(extras))}]" if extras else "."]
    if subprocess.call([*command, "--only-binary", ":all:", "--constraint", "constraints.txt"], cwd=HERE) == 0:
        return True
    return not os.environ.get("CI") and subprocess.call(command, cwd=HERE) == 0


def install(extras: set[str]) -> bool:
    say("Installing into .venv. This needs the network, once.", "正在安装到 .venv，只有这一步需要联网。")
    if not (install_with_uv(extras) or install_with_pip(extras)):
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
