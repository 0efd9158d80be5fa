"""Say what is happening while a large file keeps the user waiting."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

SLOW_BYTES = 20 * 2**20


@contextmanager
def stages(source: object, *names: str) -> Iterator[Callable[[], None]]:
    """Show the first of the names, and give a function that moves on to the next."""
    path = Path(source).expanduser() if isinstance(source, str | Path) else None
    if not (path and path.is_file() and path.stat().st_size > SLOW_BYTES):
        yield lambda: None
        return
    from tqdm import tqdm  # a small file is done in little more time than this import takes

    with tqdm(desc=names[0], initial=1, total=len(names), bar_format="[{n}/{total}] {desc}...", leave=False) as bar:

        def move_on() -> None:
            bar.n += 1
            bar.set_description_str(names[bar.n - 1])

        yield move_on
