"""Split a cell into statements, and read which names each one sets and uses.

A statement is the unit that runs or fails, so a missing library or a typing slip costs only what depends on it.
"""

import ast
import re
import textwrap
import warnings
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from threading import Lock

_MAX_TRIES = 60  # at finding where a statement ends, in a cell that does not parse whole
_MAX_SLIPS = 20
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_OWN_SCOPE = (*_DEFINITIONS, ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_STARTS_STATEMENT = re.compile(r"(?!else\b|elif\b|except\b|finally\b)[^\s#)\]}]")
_LOOKS_BOUND = re.compile(r"^(?:def +(\w+)|(\w+(?: *[,，] *\w+)*) *[=＝](?!=))")
_MAGICS = [
    (r"^([ \t]*)%time +", r"\1"),
    (r"^([ \t]*)%run +(?:-i +)?([\w./-]+\.py) *$", r"\1exec(open('\2', encoding='utf-8').read())"),
    (r"^([ \t]*)(?:%[%a-z]|![^=]|\?|pip3? install\b|[\w.]+\?+ *$).*", r"\1pass"),
]
_PARSING = Lock()  # neither catch_warnings nor Python 3.11's ast.parse is safe in several threads


@dataclass(frozen=True)
class Code:
    source: str
    line: int  # where it starts in its cell, from 1
    binds: frozenset[str] = frozenset()
    reads: frozenset[str] = frozenset()
    reads_when_called: frozenset[str] = frozenset()
    changes: frozenset[str] = frozenset()  # objects that it may alter in place
    checks: str = ""  # the question, if it calls `ws.check`
    is_import: bool = False
    is_definition: bool = False
    is_trial: bool = False  # as in `f1 = f1(3, 1, 2)`: it calls a function, and gives the result the same name
    is_stub: bool = False
    is_prose: bool = False  # words typed into a code cell


@lru_cache(maxsize=256)  # a class's notebooks share most of their cells
def split(cell: str) -> tuple[Code, ...]:
    source = textwrap.dedent(cell.replace("\r\n", "\n").replace("\r", "\n"))
    if parse(source) is None:
        source = _without_magics(_without_first_indent(source))
    lines = source.split("\n")
    if (whole := parse(source)) is not None:
        return tuple(_parsed(whole, lines, 0))
    starts = sorted({0, *(number for number, line in enumerate(lines) if _STARTS_STATEMENT.match(line))})
    found: list[Code] = []
    start = slips = 0
    while start < len(lines):
        ends = [*starts[bisect_right(starts, start) :][:_MAX_TRIES], len(lines)]
        if slips >= _MAX_SLIPS:  # it is not Python at all
            ends = [len(lines)]
        for end in ends:
            if (nodes := parse("\n".join(lines[start:end]))) is not None:
                found += _parsed(nodes, lines[start:end], start)
                break
        else:
            end, slips = ends[0], slips + 1
            found.append(_broken("\n".join(lines[start:end]).rstrip(), start + 1))
        start = end
    return tuple(found)


def _without_first_indent(source: str) -> str:
    """IPython 8 runs a cell that starts with a stray space, though the later lines have none."""
    first = source.lstrip("\n")
    indent = first[: len(first) - len(first.lstrip(" \t"))]
    return "\n".join(line.removeprefix(indent) for line in source.split("\n"))


def _without_magics(source: str) -> str:
    """Magics that run the learner's code become that code. The rest, and shell commands, are left out."""
    first, _, body = source.lstrip().partition("\n")
    if written := re.fullmatch(r"%%writefile +([\w./-]+) *", first):
        return f"__import__('pathlib').Path({written[1]!r}).write_text({body!r}, encoding='utf-8')"
    if first.startswith("%%") and not re.match(r"%%(time|capture)\b", first):
        return ""
    for pattern, replacement in _MAGICS:
        source = re.sub(pattern, replacement, source, flags=re.MULTILINE)
    return source


def parse(source: str) -> list[ast.stmt] | None:
    try:
        with _PARSING, warnings.catch_warnings(action="ignore"):
            return ast.parse(source).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def _broken(source: str, line: int) -> Code:
    """Text that is not Python. It is still an attempt at whatever it seems to set."""
    starts = (_LOOKS_BOUND.match(text.strip()) for text in source.split("\n")[: 1 if source[:4] == "def " else None])
    names = frozenset(name for start in starts if start for name in re.findall(r"\w+", start[1] or start[2]))
    return Code(source, line, binds=names, is_prose=not names)


def _parsed(nodes: list[ast.stmt], lines: list[str], offset: int) -> Iterator[Code]:
    for node in nodes:
        first = min(part.lineno for part in (node, *getattr(node, "decorator_list", ())))
        if isinstance(node, ast.Import):  # one missing library must not take the others on its line with it
            for alias in node.names:
                alone = ast.Import([alias])
                yield _read(alone, ast.unparse(alone), offset + first)
            continue
        own = [line.encode() for line in lines[first - 1 : node.end_lineno]]  # columns count bytes
        own[-1] = own[-1][: node.end_col_offset]
        own[0] = own[0][node.col_offset :]
        if isinstance(node, ast.FunctionDef):  # a stub that was left above the student's code must not hide it
            for stub in filter(_is_raised_stub, node.body[:-1]):
                own[stub.lineno - first] = own[stub.lineno - first].replace(b"raise NotImplementedError", b"pass")
        yield _read(node, b"\n".join(own).decode(), offset + first)


def _read(node: ast.stmt, source: str, line: int) -> Code:
    value = getattr(node, "value", None)
    binds, reads, changes = set(_bound(node)), set(), set()
    checks = ""
    for part in ast.walk(node):
        checks = checks or _checked_question(part)
        match part:
            case ast.Name(name, ast.Load()) | ast.AugAssign(ast.Name(name)):
                reads.add(name)
            case (
                ast.Call(ast.Attribute(owner))
                | ast.Subscript(owner, _, ast.Store())
                | ast.Attribute(owner, _, ast.Store())
            ):
                changes.add(_root(owner))
            case ast.Expr(ast.Call(function, arguments)) if _root(function) != "print":
                changes.update(map(_root, [function, *arguments]))
    is_definition = isinstance(node, _DEFINITIONS) or isinstance(value, ast.Lambda)
    later: set[str] = set()
    if is_definition:
        later, changes = reads - _local_names(node), set()
        reads = later if isinstance(node, ast.ClassDef) else _read_by_header(value or node)
    elif hasattr(node, "body"):
        reads |= binds  # a branch or a loop may leave them as they were
    else:
        reads -= {name for part in ast.walk(node) if isinstance(part, _OWN_SCOPE) for name in _local_names(part)}
    return Code(
        source,
        line,
        binds=frozenset(binds),
        reads=frozenset(reads),
        reads_when_called=frozenset(later),
        changes=frozenset(changes - {""}),
        checks="" if is_definition else checks,
        is_import=isinstance(node, ast.Import | ast.ImportFrom),
        is_definition=is_definition,
        is_trial=isinstance(value, ast.Call) and _root(value.func) in binds,
        is_stub=_is_stub(node),
        is_prose=_is_prose(node),
    )


def _checked_question(node: ast.AST) -> str:
    match node:
        case ast.Call(ast.Attribute(ast.Name("ws"), "check"), arguments, keywords):
            for value in (*arguments, *(keyword.value for keyword in keywords)):
                if isinstance(value, ast.Constant) and isinstance(value.value, str):
                    return value.value
    return ""


def _bound(statement: ast.AST) -> Iterator[str]:
    waiting = [statement]
    while waiting:
        node = waiting.pop()
        if isinstance(node, _DEFINITIONS):
            yield node.name
        elif isinstance(node, ast.alias):
            yield node.asname or node.name.partition(".")[0]
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            yield node.id
        elif not isinstance(node, _OWN_SCOPE):
            waiting += ast.iter_child_nodes(node)


def _local_names(scope: ast.AST) -> set[str]:
    parts = list(ast.walk(scope))
    stored = {part.id for part in parts if isinstance(part, ast.Name) and isinstance(part.ctx, ast.Store)}
    shared = {name for part in parts if isinstance(part, ast.Global) for name in part.names}
    return (stored | {part.arg for part in parts if isinstance(part, ast.arg)}) - shared


def _read_by_header(function: ast.AST) -> set[str]:
    """Defaults, annotations and decorators are worked out when the function is defined."""
    header = [getattr(function, "args", None), getattr(function, "returns", None)]
    header += getattr(function, "decorator_list", [])
    return {part.id for piece in header if piece for part in ast.walk(piece) if isinstance(part, ast.Name)}


def _root(node: ast.AST) -> str:
    """The `a` of `a.b[0].c`."""
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""


def _is_prose(node: ast.stmt) -> bool:
    """A bare string, or a bare word: Chinese without punctuation is a valid name."""
    match node:
        case ast.Expr(ast.Name() | ast.Constant(str())):
            return True
    return False


def _is_raised_stub(node: ast.stmt) -> bool:
    return isinstance(node, ast.Raise) and isinstance(node.exc, ast.Name) and node.exc.id == "NotImplementedError"


def _is_stub(node: ast.stmt) -> bool:
    match node:
        case ast.Assign(value=ast.Constant(value)):
            return value is ...
        case ast.FunctionDef(body=[*before, last]) if _is_raised_stub(last):
            return all(isinstance(part, ast.Expr) and isinstance(part.value, ast.Constant) for part in before)
    return False
