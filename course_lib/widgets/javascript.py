"""Join a script and the modules that it imports into one text.

A browser refuses to import modules from a folder, and a notebook sends a widget one text only. Joining them when they
are needed leaves no bundle to go stale, and needs no Node.
"""

import re
from pathlib import Path

_IMPORT = re.compile(r'^import \{([^}]*)\} from "(\.[^"]+)";', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async function|function|const|class) (\w+))", re.MULTILINE)


def joined(source: str, folder: Path) -> str:
    """A script that stands in `folder`, with what it imports put before it. Each module keeps its own scope.

    Modules use two forms only: `import { a, b as c } from "./file.js";`, and `export` before a declaration.
    """
    places: dict[Path, int] = {}
    modules: list[str] = []

    def resolve_imports(text: str, here: Path) -> str:
        def replace(found: re.Match[str]) -> str:
            path = (here / found[2]).resolve()
            if path not in places:
                add_module(path)
            return f"const {{{found[1].replace(' as ', ': ')}}} = module{places[path]};"

        return _IMPORT.sub(replace, text)

    def add_module(path: Path) -> None:
        text = resolve_imports(path.read_text("utf-8"), path.parent)
        names = ", ".join(name for _declaration, name in _EXPORT.findall(text))
        body = _EXPORT.sub(r"\1", text)
        if other_form := re.search(r"^(import|export)\b.*", body, re.MULTILINE):
            raise SyntaxError(f"{path.name}: this form cannot be joined: {other_form[0]}")
        places[path] = len(modules)
        modules.append(f"const module{places[path]} = (() => {{\n{body}\nreturn {{ {names} }};\n}})();")

    entry = resolve_imports(source, folder)
    return "\n".join([*modules, entry])


def plain_script(source: str, folder: Path) -> str:
    """Like `joined`, for an ordinary <script> element, which also works in a page opened from a folder."""
    return f'(() => {{\n"use strict";\n{joined(source, folder)}\n}})();\n'
