"""The installed course packed into a wheel again. This needs no build tool, source tree or network."""

import base64
import csv
import hashlib
import io
import re
import zipfile
from importlib import metadata
from pathlib import Path

from .. import content
from ..errors import InputError
from ..language import tr

JUPYTER_EXTRA = "jupyter"
_DISTRIBUTION = "evaluating-classifiers"
_PACKAGE = Path(__file__).resolve().parents[1]
# Only what the course is made of. A teacher may keep homework or a class list in these folders, and the site is public.
_CONTENT = (
    "examples/hub/add_accounts.py",
    "examples/hub/jupyterhub_config.py",
    "examples/screening.*",
    "examples/spam_filter.md",
    "exercises/??/[0-9][0-9]_*.ipynb",
    "handbook/??/**/*.md",
    "notebooks/??/[0-9][0-9]_*.ipynb",
    "notebooks/src/[0-9][0-9]_*.md",
    "notebooks/built.json",
    "questions/[0-9][0-9]_*.md",
    "questions/*.toml",
    "questions/drawn/*.gz",
    "solutions/??/[0-9][0-9]_*.ipynb",
    "solutions/src/[0-9][0-9]_*.md",
    "solutions/editions/*.json",
)
# A hosted notebook runs on these, and could stop working if pip changed them.
_HOSTS_OWN = re.compile(r"(jupyterlab[\w.-]*|notebook|jupyter[-_]server|ipython|ipykernel|ipywidgets)(?![\w.-])", re.I)
_REQUIREMENT = re.compile(r"^Requires-Dist: ([^;\n]+)(;.*)?\n", re.MULTILINE)
_ALREADY_PACKED = (".gz", ".png", ".woff2", ".zip")
_WHEEL = "Wheel-Version: 1.0\nGenerator: course site\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def _stem() -> str:
    try:
        return f"{_DISTRIBUTION.replace('-', '_')}-{metadata.version(_DISTRIBUTION)}"
    except metadata.PackageNotFoundError:
        raise InputError(
            tr(
                "The site is made from the installed course. Run `python start.py site DIR`, which installs it.",
                "生成网站需要先安装课程。请运行 `python start.py site 目录`，它会自动安装。",
            )
        ) from None


def file_name() -> str:
    return f"{_stem()}-py3-none-any.whl"


def sources() -> dict[str, Path]:
    """The files to pack, by their names in the wheel."""
    found = {name: path for name, path in _files_in(_PACKAGE, "**/*", "course_lib").items() if "/_content/" not in name}
    for pattern in _CONTENT:
        found |= _files_in(content.ROOT, pattern, "course_lib/_content")
    stem = _stem()
    for file in metadata.files(_DISTRIBUTION) or ():
        top, *rest = (part for part in file.parts if part != "..")
        if top in ("share", "etc"):  # Jupyter's extensions
            found["/".join([f"{stem}.data/data", top, *rest])] = Path(str(file.locate()))
        elif top.endswith(".dist-info") and rest[0] in ("METADATA", "entry_points.txt", "licenses"):
            found["/".join([f"{stem}.dist-info", *rest])] = Path(str(file.locate()))
    return found


def _files_in(folder: Path, pattern: str, prefix: str) -> dict[str, Path]:
    found = {f"{prefix}/{path.relative_to(folder).as_posix()}": path for path in sorted(folder.glob(pattern))}
    return {
        name: path for name, path in found.items() if path.is_file() and "/." not in name and "__pycache__" not in name
    }


def leaving_jupyter_alone(description: str) -> str:
    """A wheel's METADATA, with Jupyter's own packages required only by one extra."""
    headers, _, readme = description.partition("\n\n")
    moved = []

    def move(line: re.Match[str]) -> str:
        if not _HOSTS_OWN.match(line[1]):
            return line[0]
        moved.append(f"Requires-Dist: {line[1].strip()}; extra == '{JUPYTER_EXTRA}'")
        return line[0] if "extra" in (line[2] or "") else ""

    lines = _REQUIREMENT.sub(move, headers + "\n").splitlines()
    added = [line for line in dict.fromkeys([f"Provides-Extra: {JUPYTER_EXTRA}", *moved]) if line not in lines]
    return "\n".join([*lines, *added, "", readme])


def packed() -> bytes:
    info = f"{_stem()}.dist-info"
    paths = sources()
    files = {name: path.read_bytes() for name, path in paths.items()}
    files[f"{info}/METADATA"] = leaving_jupyter_alone(paths[f"{info}/METADATA"].read_text("utf-8")).encode()
    files[f"{info}/WHEEL"] = _WHEEL.encode()
    record = io.StringIO()
    rows = [(name, _recorded_hash(data), len(data)) for name, data in files.items()]
    csv.writer(record).writerows([*rows, (f"{info}/RECORD", "", "")])
    files[f"{info}/RECORD"] = record.getvalue().encode()

    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as wheel:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)  # with no date, so that the same course gives the same file
            entry.external_attr = 0o100644 << 16
            method = zipfile.ZIP_STORED if name.endswith(_ALREADY_PACKED) else zipfile.ZIP_DEFLATED
            wheel.writestr(entry, data, method, compresslevel=1)
    return archive.getvalue()


def _recorded_hash(data: bytes) -> str:
    return "sha256=" + base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")
