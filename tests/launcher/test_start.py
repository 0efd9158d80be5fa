"""start.py's decisions, with pip and venv replaced by a recorder. CI runs the real install."""

import shutil
import sysconfig
from pathlib import Path

import pytest

import start


class Recorder:
    def __init__(self):
        self.installs = []
        self.online = True
        self.packages = Path(sysconfig.get_path("purelib", "venv", vars={"base": str(start.VENV)}))

    def __call__(self, command, cwd=None):
        if "venv" in command:
            self.packages.mkdir(parents=True)
            start.PYTHON.touch()
            return 0
        self.installs.append(command)
        (self.packages / "_evaluating_classifiers.pth").write_text(str(cwd), encoding="utf-8")
        return 0 if self.online else 1


@pytest.fixture
def pip(tmp_path, monkeypatch):
    here = tmp_path / "课程 一"
    here.mkdir()
    shutil.copy(start.HERE / "pyproject.toml", here)
    paths = {"HERE": here, "VENV": here / ".venv", "PYTHON": here / ".venv/python", "RECORD": here / ".venv/record"}
    for name, path in paths.items():
        monkeypatch.setattr(start, name, path)
    monkeypatch.delenv("CI", raising=False)
    monkeypatch.setattr(start.subprocess, "call", recorder := Recorder())
    return recorder


def edit_project(old, new):
    project = start.HERE / "pyproject.toml"
    project.write_text(project.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")


def test_it_installs_once_and_again_only_for_new_requirements(pip):
    for arguments in ([], ["--lang", "zh"], ["site", "out"], ["test", "-x"], ["site", "out"], []):
        start.prepare(start.extras_for(arguments))
    assert [command[-1] for command in pip.installs] == [".", ".[teach]", ".[teach,test]"]
    edit_project("line-length", "# line-length")
    start.prepare(set())
    assert len(pip.installs) == 3
    edit_project('"numpy>=', '"numpy!=2.0.1,>=')
    start.prepare(set())
    assert [command[-1] for command in pip.installs[3:]] == [".[teach,test]"]


def test_a_failed_first_install_stops_but_a_failed_update_does_not(pip, capsys):
    pip.online = False
    with pytest.raises(SystemExit):
        start.prepare(set())
    pip.online = True
    start.prepare(set())
    edit_project('"numpy>=', '"numpy!=2.0.1,>=')
    pip.online = False
    start.prepare(set())
    assert len(pip.installs) == 3
    assert "Going on" in capsys.readouterr().err


def test_versions_are_pinned_only_in_ci(pip, monkeypatch):
    start.prepare(set())
    monkeypatch.setenv("CI", "1")
    start.prepare({"test"})
    assert ["constraints.txt" in command for command in pip.installs] == [False, True]


def test_the_path_to_the_course_reads_the_same_in_any_encoding(pip):
    start.prepare(set())
    pointer = (pip.packages / "_evaluating_classifiers.pth").read_text(encoding="ascii")
    assert (pip.packages / pointer.strip()).resolve() == start.HERE.resolve()
