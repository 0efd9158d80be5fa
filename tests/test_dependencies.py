import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions

from course_lib.content import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]


def plain_name(requirement):
    return re.match(r"[\w.-]+", requirement)[0].lower().replace("_", "-")


def imported_modules():
    for path in (ROOT / "course_lib").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                yield from (alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                yield node.module.partition(".")[0]


def test_whatever_the_library_imports_is_declared():
    for_users = [needs for extra, needs in PROJECT["optional-dependencies"].items() if extra in ("teach", "hub")]
    declared = {plain_name(each) for needs in (PROJECT["dependencies"], *for_users) for each in needs}
    homes = packages_distributions()
    modules = set(imported_modules()) - sys.stdlib_module_names - {"course_lib"}
    assert len(modules) > 20
    assert [module for module in modules if declared.isdisjoint(map(plain_name, homes[module]))] == []


def test_every_bundled_licence_is_in_the_metadata():
    listed = {path for pattern in PROJECT["license-files"] for path in ROOT.glob(pattern)}
    bundled = {path for path in (ROOT / "course_lib").rglob("*") if re.match(r"(?i)licen[cs]e|ofl|copying", path.name)}
    assert len(bundled) >= 4
    assert bundled <= listed
