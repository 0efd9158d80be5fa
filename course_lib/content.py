"""Where the lessons, worksheets and handbook are."""

from pathlib import Path

from .errors import InputError
from .language import tr

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries the content inside the package; a checkout has it next to the package.
ROOT = _PACKAGE / "_content" if (_PACKAGE / "_content").is_dir() else _PACKAGE.parent


def numbered(folder: Path, number: str) -> Path:
    """The file `NN_name.*` in a content folder, for a number such as "3" or "03"."""
    files = {path.name[:2]: path for path in sorted(folder.glob("[0-9][0-9]_*"))}
    if number.zfill(2) not in files:
        choices = ", ".join(files)
        raise InputError(
            tr(f"There is no number {number}. Choose from {choices}.", f"没有编号 {number}。可选：{choices}。")
        )
    return files[number.zfill(2)]


def files(part: str, language: str) -> dict[str, Path]:
    """Every file of "notebooks", "exercises", "solutions" or "handbook" in a language, by its path from ROOT."""
    found = {path.relative_to(ROOT).as_posix(): path for path in sorted((ROOT / part / language).rglob("*"))}
    return {name: path for name, path in found.items() if path.is_file() and "/." not in name and "/__" not in name}


def refuse_as_destination(folder: Path) -> None:
    if folder.resolve() == ROOT:
        raise InputError(
            tr(
                f"{folder} holds the course's originals. Choose another folder.",
                f"{folder} 存放的是课程原件，请另选一个文件夹。",
            )
        )
