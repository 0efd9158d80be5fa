"""What every benchmark shares."""

from collections.abc import Callable, Iterable, Sequence
from timeit import repeat


def best_time(work: Callable[[], object], repeats: int = 3) -> float:
    """The shortest of several runs, in seconds."""
    return min(repeat(work, number=1, repeat=repeats))


def print_table(headers: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print("\n| " + " | ".join(headers) + " |\n|" + "---|" * len(headers))
    for row in rows:
        print("| " + " | ".join(map(str, row)) + " |", flush=True)
