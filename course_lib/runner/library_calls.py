"""Tell from a notebook's text whether a function leans on a library's ready-made metrics.

The worker watches the calls too, but a learner's code could switch that off. It cannot reach this.
"""

import ast
import re
from collections.abc import Iterable

from .collecting import LIBRARIES
from .statements import parse

_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


def borrowed_libraries(name: str, sources: Iterable[str]) -> list[str]:
    """The libraries that `name` reaches, through imports, aliases and helpers, once these statements have run."""
    uses: dict[str, set[str]] = {}
    for source in sources:
        for statement in parse(source) or ():
            uses |= _bindings(statement)
    reached, waiting = set(), {name}
    while waiting:
        reached |= waiting
        waiting = set().union(*(uses.get(used, ()) for used in waiting)) - reached
    return [library for library in LIBRARIES if _module(library) in reached]


def _module(dotted: str) -> str:
    """A package's stand-in among the names, which no variable can equal."""
    return "import " + dotted.partition(".")[0]


def _bindings(statement: ast.stmt) -> dict[str, set[str]]:
    if isinstance(statement, ast.Import | ast.ImportFrom):
        home = getattr(statement, "module", None)
        return {a.asname or a.name.partition(".")[0]: {_module(home or a.name)} for a in statement.names}
    if isinstance(statement, _DEFINITIONS):
        return {statement.name: _outside_names(statement)}
    if isinstance(statement, ast.Assign):
        # What a call returns is data, such as labels that were loaded with the library.
        used = set() if isinstance(statement.value, ast.Call) else _outside_names(statement.value)
        return {target.id: used for target in statement.targets if isinstance(target, ast.Name)}
    return {}


def _outside_names(tree: ast.AST) -> set[str]:
    read: set[str] = set()
    local: set[str] = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Name):
            (read if isinstance(node.ctx, ast.Load) else local).add(node.id)
        elif isinstance(node, ast.arg):
            local.add(node.arg)
        elif isinstance(node, _DEFINITIONS):
            local.add(node.name)
        elif isinstance(node, ast.Import | ast.ImportFrom):
            read.update(*_bindings(node).values())
        elif isinstance(node, ast.Constant) and isinstance(node.value, str) and re.fullmatch(r"[\w.]+", node.value):
            read.add(_module(node.value))  # as given to importlib
    return read - local
