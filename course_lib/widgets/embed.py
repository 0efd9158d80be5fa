"""The explorers' script and style, for a notebook or for a plain page with no Python behind it."""

import json
from functools import cache
from html import escape
from pathlib import Path
from typing import Any

from .. import palette
from ..errors import InputError
from ..language import tr
from . import javascript

MIME_TYPE = "application/vnd.course.explorer+json"
SPEC_VERSION = 2
STILL_WIDTH = 860  # pixels on screen; the picture has more, to stay sharp
COLOURS = palette.CELLS | {
    "precision": palette.PRECISION,
    "recall": palette.RECALL,
    "fpr": palette.CELLS["fp"],
    "model": palette.MODELS[0],
    "other": palette.MODELS[1],
    "ink": palette.INK,
    "muted": palette.MUTED,
}
_HERE = Path(__file__).parent


def _with_every_kind(entry: str) -> str:
    """Put every explorer's script before an entry, which finds them in `kinds`."""
    kinds = sorted(path.parent.name for path in _HERE.glob("*/script.js"))
    imports = [f'import {{ build as {kind} }} from "./{kind}/script.js";' for kind in kinds]
    return "\n".join([*imports, f"const kinds = {{ {', '.join(kinds)} }};", entry])


@cache
def notebook_script(kind: str) -> str:
    """The module that anywidget loads for one kind of explorer."""
    entry = [
        f'import {{ build }} from "./{kind}/script.js";',
        'import { notebookWidget } from "./hosts/notebook.js";',
        "export default notebookWidget(build);",
    ]
    return javascript.joined("\n".join(entry), _HERE)


@cache
def page_script() -> str:
    """JavaScript that brings every fragment on a page to life. Include it once, anywhere."""
    entry = 'import { startPage } from "./hosts/page.js";\nstartPage(kinds);'
    return javascript.plain_script(_with_every_kind(entry), _HERE)


@cache
def renderer_script() -> str:
    """The module with which JupyterLab shows the explorers in a saved notebook."""
    course = json.dumps({"mimeType": MIME_TYPE, "version": SPEC_VERSION, "style": page_style()})
    entry = [
        'import { savedOutputRenderer } from "./hosts/saved_output.js";',
        f"export default (lumino) => savedOutputRenderer(lumino, {course}, kinds);",
    ]
    return javascript.joined(_with_every_kind("\n".join(entry)), _HERE)


@cache
def page_style() -> str:
    """The CSS of every explorer."""
    variables = " ".join(f"--cx-{name}: {colour};" for name, colour in COLOURS.items())
    # The shared style comes first, so that an explorer's own can overrule it.
    sheets = sorted(
        _HERE.glob("*/*.css"), key=lambda path: (path.parent.name != "shared", path.name != "style.css", path)
    )
    return "\n".join([f".cx {{ {variables} }}", *(path.read_text("utf-8") for path in sheets)])


def html_fragment(spec: dict[str, Any]) -> str:
    """The HTML of one explorer. The page also needs `page_script()` and `page_style()`."""
    if spec.get("version") != SPEC_VERSION:
        raise InputError(
            tr(
                "This explorer was saved by another version of the course. Run its notebook again.",
                "这个交互图由其他版本的课程保存，请重新运行它所在的笔记本。",
            )
        )
    # Without a "<", no text in the spec can end the script element.
    payload = json.dumps(spec, ensure_ascii=False, allow_nan=False).replace("<", "\\u003c")
    return f'<div class="cx-embed"><script type="application/json">{payload}</script></div>'


def html_page(spec: dict[str, Any], title: str) -> str:
    """A whole page that holds one explorer and asks for nothing else."""
    return f"""<!doctype html>
<html lang="{escape(spec["language"])}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>{escape(title)}</title>
<link rel="icon" href="data:,">
<style>body {{ max-width: 1100px; margin: 0 auto; padding: 8px; }}
{page_style()}</style>
<body data-theme="auto">
{html_fragment(spec)}
<script>{page_script()}</script>
</body>
</html>
"""
