"""start.py's decisions, with pip, uv and venv replaced by a recorder. CI runs the real install."""

import shutil
import sysconfig
from pathlib import Path

import pytest

import start


class Recorder:
    def __init__(self):
        self.installs = []
        self.commands = []
        self.broken = None
        self.settings = ""
        self.online = True
        self.packages = Path(sysconfig.get_path("purelib", "venv", vars={"base": str(start.VENV)}))

    def __call__(self, command, cwd=None, env=None):
        if command[1:3] == ["-m", "venv"]:
            self.packages.mkdir(parents=True)
            start.PYTHON.touch()
            return 0
        if "--editable" in command or "compile" in command:
            self.commands.append(command)
            self.environment = env
        if "compile" in command:
            self.installs.append([word.removeprefix("--extra=") for word in command if word.startswith("--extra=")])
        (self.packages / "_evaluating_classifiers.pth").write_text(str(cwd), encoding="utf-8")
        return 0 if self.online and self.broken not in command else 1


@pytest.fixture
def pip(tmp_path, monkeypatch):
    here = tmp_path / "课程 一"
    here.mkdir()
    shutil.copy(start.HERE / "pyproject.toml", here)
    shutil.copy(start.HERE / "constraints.txt", here)
    paths = {"HERE": here, "VENV": here / ".venv", "PYTHON": here / ".venv/python", "RECORD": here / ".venv/record"}
    for name, path in paths.items():
        monkeypatch.setattr(start, name, path)
    monkeypatch.delenv("CI", raising=False)
    monkeypatch.setattr(start.subprocess, "call", recorder := Recorder())
    monkeypatch.setattr(start.subprocess, "check_output", lambda *_, **__: recorder.settings)
    return recorder


def edit_project(old, new):
    project = start.HERE / "pyproject.toml"
    project.write_text(project.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")


def test_it_installs_once_and_again_only_for_new_requirements(pip):
    for arguments in (
        [],
        ["--lang", "zh"],
        ["site", "out"],
        ["lecture", "03", "--export=a.pdf"],
        ["test", "-x"],
        ["exam", "01"],
        [],
    ):
        start.prepare(start.extras_for(arguments))
    assert pip.installs == [[], ["teach"], ["teach", "test"]]
    edit_project("line-length", "# line-length")
    start.prepare(set())
    assert len(pip.installs) == 3
    edit_project('"numpy>=', '"numpy!=2.0.1,>=')
    start.prepare(set())
    assert pip.installs[3:] == [["teach", "test"]]
    extension = start.HERE / "course_lib/widgets/jupyter/labextensions/entry.js"
    extension.parent.mkdir(parents=True)
    extension.write_text("changed", encoding="utf-8")
    start.prepare(set())
    assert len(pip.installs) == 5


def test_a_failed_first_install_stops_but_a_failed_update_does_not(pip, capsys):
    pip.online = False
    with pytest.raises(SystemExit):
        start.prepare(set())
    pip.online = True
    start.prepare(set())
    edit_project('"numpy>=', '"numpy!=2.0.1,>=')
    pip.online = False
    start.prepare(set())
    assert "Going on" in capsys.readouterr().err


def test_the_tested_versions_are_preferred_and_ci_requires_them(pip, monkeypatch):
    start.prepare(set())
    assert (start.VENV / "versions.txt").read_bytes() == (start.HERE / "constraints.txt").read_bytes()
    monkeypatch.setenv("CI", "1")
    start.prepare({"test"})
    assert ["constraints.txt" in command for command in pip.commands if "compile" in command] == [False, True]


def test_uv_is_given_the_mirror_that_pip_would_use(pip):
    pip.settings = "\n".join(
        [
            ":env:.index-url='https://campus.example/simple'",
            "global.index-url='https://general.example/simple'",
            "global.trusted-host='\\none.example\\ntwo.example'",
            "download.proxy='http://unused.example'",
        ]
    )
    start.prepare(set())
    assert pip.environment["UV_DEFAULT_INDEX"] == "https://campus.example/simple"
    assert pip.environment["UV_INSECURE_HOST"] == "one.example two.example"
    assert "unused" not in pip.environment.get("ALL_PROXY", "")


def test_pip_installs_the_tested_versions_where_uv_fails(pip):
    pip.broken = "uv"
    start.prepare(set())
    assert "uv" not in pip.commands[-1]
    assert "constraints.txt" in pip.commands[-1]
    assert start.RECORD.exists()


def test_the_path_to_the_course_reads_the_same_in_any_encoding(pip):
    start.prepare(set())
    pointer = (pip.packages / "_evaluating_classifiers.pth").read_text(encoding="ascii")
    assert (pip.packages / pointer.strip()).resolve() == start.HERE.resolve()
