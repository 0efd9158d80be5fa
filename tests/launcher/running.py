"""Run `course` as a user would."""

import re
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from tests.jupyterlab import private_environment

PATIENCE = 180_000  # milliseconds


@contextmanager
def serving(*command, folder, stop=signal.SIGTERM):
    """Start a command that serves JupyterLab, and give the address that it prints."""
    server = subprocess.Popen(
        list(map(str, command)),
        env=private_environment(Path(folder, ".jupyter")),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    )
    with server:
        try:
            printed = ""
            while not (address := re.search(r"http://\S+token=\w+", printed)):
                line = server.stdout.readline()
                assert line, f"It stopped without an address:\n{printed}"
                printed += line
            yield address[0]
        finally:
            server.send_signal(stop)
            server.communicate()


def course(folder, *arguments, stop=signal.SIGTERM):
    options = ["--dir", folder, "--no-browser", "--port", any_port()]
    return serving(sys.executable, "-m", "course_lib", *arguments, *options, folder=folder, stop=stop)


def any_port():
    """Jupyter moves on from a port in use, but two servers starting together can both pick the same one."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def first_slider(page):
    """Run the open lesson's first two code cells, as its text asks, and give the explorer that appears."""
    page.get_by_text(re.compile(r"\| (Idle|空闲)")).wait_for(timeout=PATIENCE)
    for number in range(2):
        page.locator(".jp-CodeCell .cm-content").nth(number).click()
        page.keyboard.press("Control+Enter")
    explorer = page.locator("[data-threshold]").first
    explorer.wait_for(timeout=PATIENCE)
    return explorer
