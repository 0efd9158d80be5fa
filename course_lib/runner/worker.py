"""The program in which a notebook's code runs. It reads one line of JSON, acts on it, and writes one back."""

import json
import os
import sys
import threading
import time
from typing import IO, Any

from .replay import Replay


def serve(orders: IO[bytes], replies: IO[bytes]) -> None:
    null = os.open(os.devnull, os.O_RDWR)
    for stream in range(3):
        os.dup2(null, stream)
    sys.path.insert(0, "")  # as in Jupyter, a notebook can import the files beside it
    replay = Replay()
    for line in orders:
        order = json.loads(line)
        reply: dict[str, Any]
        if "begin" in order:
            replay, reply = Replay(), {"pid": os.getpid()}
        elif "cell" in order or "fill" in order:
            from .cell_outputs import fill, run_cell

            reply = run_cell(order["cell"]) if "cell" in order else fill(order["fill"])
        else:
            reply = replay.carry_out(order)
        replies.write(json.dumps(reply).encode() + b"\n")
        replies.flush()


def _end_with(parent: int) -> None:
    """An endless loop must not outlive a grader that was killed."""
    while os.getppid() == parent:
        time.sleep(1)
    os._exit(1)


if __name__ == "__main__":
    threading.Thread(target=_end_with, args=[os.getppid()], daemon=True).start()
    serve(os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb"))
