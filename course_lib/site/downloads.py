"""The notebooks and the wheel that the site offers."""

import json
import re
from pathlib import PurePosixPath
from typing import Any
from urllib.parse import quote, urlsplit

from ..errors import InputError
from ..language import tr
from ..runner.layout import stamp
from . import wheel
from .pages import Outline, is_relative, joined

# Notebooks name this file and not the wheel, whose name changes with the version.
_REQUIREMENTS = "install/requirements.txt"
_ADDRESS = re.compile(r"https?://([\w.-]+|\[[\da-f:]+\])(:\d{1,5})?(?P<path>/[^?#]*)?", re.IGNORECASE)
_CODE_OR_LINK = re.compile(r"(`+).+?\1|(?<!!)\[(?P<words>[^\[\]]*)\]\((?P<link>[^()\s]+)\)", re.DOTALL)


def checked_address(url: str) -> str:
    """The site's address, ending in a slash, with nothing in it that a shell or Markdown would read."""
    if not (found := _ADDRESS.fullmatch(url.strip())):
        example = "https://example.org/course/"
        raise InputError(
            tr(
                f"{url!r} is not the address of a folder on the web, such as {example}",
                f"{url!r} 不是网上某个文件夹的地址。应写成 {example} 这样。",
            )
        )
    parts = urlsplit(found[0])
    path = quote(parts.path.removesuffix("/index.html").rstrip("/"), safe="/%~")
    return f"{parts.scheme}://{parts.netloc}{path}/"


def installer(url: str | None) -> dict[str, bytes]:
    name = f"install/{wheel.file_name()}"
    return {name: wheel.packed()} | ({_REQUIREMENTS: f"{url}{name}\n".encode()} if url else {})


def notebook_files(outline: Outline, name: str, data: bytes, url: str | None) -> dict[str, bytes]:
    """The notebook, and a script that holds it: opened from a folder, a page can read no other kind of file."""
    if url:
        data = _standing_alone(outline, name, json.loads(data), url)
    script = f"document.currentScript.dataset.text = {json.dumps(data.decode(), ensure_ascii=False)};\n"
    return {name: data, f"{name}.js": script.encode()}


def _standing_alone(outline: Outline, name: str, notebook: dict[str, Any], url: str) -> bytes:
    """The notebook for someone with no course folder: it installs the course, and its links lead to the site."""

    def point(found: re.Match[str]) -> str:
        if not found["link"] or not is_relative(found["link"]):
            return found[0]
        path = outline.destination(found["link"], name)
        if path and path.startswith("exercises/"):  # a browser would show the file's JSON
            file = PurePosixPath(path)
            path = f"{file.parent.name}/{file.stem}.html#downloads"
        return f"[{found['words']}]({url}{path})" if path else found["words"]

    cells = notebook["cells"]
    for cell in cells:
        cell["source"] = joined(cell["source"])
        if cell["cell_type"] == "markdown":
            cell["source"] = _CODE_OR_LINK.sub(point, cell["source"])
    cells.insert(0, _install_cell(url))  # not lower, where the prose says "run the cell below" of another
    if "issued" in notebook["metadata"].get("course", {}):
        stamp(notebook)  # or marking would take the new lines for the student's own
    return json.dumps(notebook, indent=1, ensure_ascii=False).encode()


def _install_cell(url: str) -> dict[str, Any]:
    comment = tr(
        "Run this first. It installs the course if it is missing.", "请先运行这个单元格：还没装课程时，它会自动安装。"
    )
    advice = tr(
        "Once it is installed, save this notebook and reload the page, so that sliders can appear.",
        "安装成功后，请保存笔记本并刷新网页，滑块才能显示。",
    )
    lines = [
        f"# {comment}",
        "from importlib.util import find_spec",
        "",
        'if not find_spec("course_lib"):',
        f"    %pip install --quiet -r {url}{_REQUIREMENTS}",
        f'    print("{advice}")',
    ]
    unrun: dict[str, Any] = {"execution_count": None, "outputs": []}
    return {"cell_type": "code", "id": "install-course", "metadata": {}, "source": "\n".join(lines), **unrun}
