"""Real JupyterLab on loopback, for browser tests and benchmarks."""

import json
import os
import secrets
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

import nbformat

START_SECONDS = 120
QUIET_SETTINGS = {"@jupyterlab/apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False}}


@dataclass(frozen=True)
class Lab:
    url: str
    token: str
    folder: Path

    def open(self, page, notebook):
        """Open a notebook, named relative to the folder, in a workspace of its own, and wait for its kernel."""
        page.goto(f"{self.url}lab/workspaces/{secrets.token_hex(4)}/tree/{quote(notebook)}?token={self.token}")
        wait_for_kernel(page)

    def run(self, page, *cells):
        """Write a notebook of these code cells, open it and run it."""
        name = f"{secrets.token_hex(4)}.ipynb"
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in cells])
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3", "language": "python"}
        nbformat.write(notebook, self.folder / name)
        self.open(page, name)
        command(page, "notebook:run-all-cells")


def wait_for_kernel(page):
    page.wait_for_function(
        """() => {
            const kernel = window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel;
            return kernel?.connectionStatus === "connected" && kernel.status === "idle";
        }""",
        timeout=START_SECONDS * 1000,
    )


def command(page, name, **arguments):
    """Run one of JupyterLab's commands to its end."""
    page.evaluate("async ([name, args]) => { await jupyterapp.commands.execute(name, args); }", [name, arguments])


def execute(page, code):
    """Run code in the open notebook's kernel, outside any cell, and return what it prints."""
    return page.evaluate(
        """async (code) => {
            const future = jupyterapp.shell.currentWidget.sessionContext.session.kernel.requestExecute({ code });
            let printed = "";
            future.onIOPub = ({ content }) => { printed += content.text ?? ""; };
            const { content } = await future.done;
            if (content.status !== "ok") throw new Error(`${content.ename}: ${content.evalue}`);
            return printed.trim();
        }""",
        code,
    )


def private_environment(home):
    """Keep a server's settings and runtime files away from the user's own."""
    names = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
    return os.environ | {name: str(Path(home) / name) for name in names}


def wait_for_server(process, environment):
    """The address and token of the server that `process` starts in a private environment."""
    deadline = time.monotonic() + START_SECONDS
    while process.poll() is None and time.monotonic() < deadline:
        for file in Path(environment["JUPYTER_RUNTIME_DIR"]).glob("jpserver-*.json"):
            if (text := file.read_text("utf-8")).endswith("}"):
                server = json.loads(text)
                return Lab(server["url"], server["token"], Path(server["root_dir"]))
        time.sleep(0.1)
    raise RuntimeError(f"JupyterLab did not start (exit status {process.poll()})")


@contextmanager
def jupyterlab(folder):
    """Serve a folder until the block ends."""
    with tempfile.TemporaryDirectory() as home:
        environment = private_environment(home)
        for name, settings in QUIET_SETTINGS.items():
            file = Path(environment["JUPYTER_CONFIG_DIR"], "lab", "user-settings", f"{name}.jupyterlab-settings")
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(json.dumps(settings), "utf-8")
        options = [
            "--no-browser",
            "--allow-root",
            "--ip=127.0.0.1",
            "--port=0",
            "--log-level=ERROR",
            "--expose-app-in-browser",
            "--LabApp.extension_manager=readonly",
            "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        ]
        with subprocess.Popen([sys.executable, "-m", "jupyterlab", *options], cwd=folder, env=environment) as process:
            try:
                yield wait_for_server(process, environment)
            finally:
                process.terminate()
