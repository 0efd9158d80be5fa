"""A real JupyterHub from examples/hub, on loopback, for tests and benchmarks. Needs root and bubblewrap.

It runs in a mount namespace whose /etc, /home, /tmp and /var are its own. So its accounts exist only in a temporary
folder, and the machine's accounts, permissions and PAM settings are never written.
"""

import csv
import json
import os
import re
import shutil
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from uuid import uuid4

import psutil
import requests
import websocket

from course_lib.content import ROOT

EXAMPLES = ROOT / "examples" / "hub"
PATIENCE = 300  # seconds
SYSTEM_PATH = "/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"  # as under sudo or systemd: the venv is not on it
FROM_ETC = ("alternatives", "hosts", "ld.so.cache", "login.defs", "pam.d", "profile", "security", "skel")
# useradd counts up from the highest ID, so these keep clear of the machine's own.
OWN_ETC = {
    "passwd": "root:x:0:0::/root:/bin/sh\nfirst:x:42000:42000::/:/bin/false\n",
    "group": "root:x:0:\nfirst:x:42000:\n",
    "shadow": "root:*:20000::::::\nfirst:*:20000::::::\n",
    "nsswitch.conf": "passwd: files\ngroup: files\nshadow: files\nhosts: files\n",
}
# The test extra brings these, and a class's server would not have them.
NOT_ON_A_HUB = {
    "server": [
        "jupyterlab_jupytext",
        "notebook",
        *(f"nbgrader.server_extensions.{name}" for name in ("assignment_list", "course_list", "formgrader")),
        "nbgrader.server_extensions.validate_assignment",
    ],
    "page": ["@jupyter/nbgrader", "@jupyter-notebook/lab-extension", "jupyterlab-jupytext"],
}


def free_ports(count):
    with ExitStack() as held:
        return [held.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1] for _ in range(count)]


def wait_until(is_done, what):
    deadline = time.monotonic() + PATIENCE
    while not is_done():
        assert time.monotonic() < deadline, f"Gave up waiting for {what}"
        time.sleep(0.2)


class ClassServer:
    def __init__(self, folder):
        self.folder = folder
        for name in ("etc/jupyter/labconfig", "home", "tmp", "var/lib", "var/log"):
            (folder / name).mkdir(parents=True)
        (folder / "tmp").chmod(0o1777)
        for name, text in OWN_ETC.items():
            (folder / "etc" / name).write_text(text, "utf-8")
        (folder / "etc/shadow").chmod(0o600)
        hidden = {"disabledExtensions": dict.fromkeys(NOT_ON_A_HUB["page"], True)}
        (folder / "etc/jupyter/labconfig/page_config.json").write_text(json.dumps(hidden), "utf-8")
        self._ports = free_ports(3)
        self.url = f"http://127.0.0.1:{self._ports[0]}"

    def _inside(self, *command):
        """Students are shown this Python and this checkout, even if they lie in root's home."""
        box = ["bwrap", "--dev-bind", "/", "/", "--unshare-pid", "--proc", "/proc", "--die-with-parent"]
        needed = [Path(sys.base_prefix), Path(sys.prefix), *(part for part in ROOT.glob("[a-z]*") if part.is_dir())]
        closed = {parent for path in needed for parent in path.parents if not parent.stat().st_mode & 0o001}
        for name in ("etc", "home", "tmp", "var"):
            box += ["--bind", self.folder / name, f"/{name}"]
        for name in FROM_ETC:
            box += ["--ro-bind-try", f"/etc/{name}", f"/etc/{name}"]
        for parent in sorted({Path("/run"), *closed}):
            box += ["--tmpfs", parent]
        for path in needed:
            box += ["--dir", path.parent, "--ro-bind", path, path]
        box += ["--clearenv", "--chdir", "/"]
        variables = {"PATH": SYSTEM_PATH, "PYTHONPATH": ROOT, "LANG": "C.UTF-8", "NODE_PATH": "/usr/share/nodejs"}
        for name, value in variables.items():
            box += ["--setenv", name, value]
        return [*box, *command]

    def run(self, *command, typed=None):
        """Run a command as the server's root."""
        return subprocess.run(self._inside(*command), input=typed, capture_output=True, encoding="utf-8")

    def add_accounts(self, roster, *others):
        (self.folder / "tmp/班级 名单.csv").write_text(roster, "utf-8")
        return self.run(sys.executable, EXAMPLES / "add_accounts.py", "/tmp/班级 名单.csv", *others)

    @property
    def passwords(self):
        with (self.folder / "var/lib/course-hub/passwords.csv").open(encoding="utf-8") as file:
            return {row["login"]: row["password"] for row in csv.DictReader(file)}

    @contextmanager
    def running(self, log=None):
        """The shipped configuration, on free ports. Gives the hub's process."""
        _, hub_port, proxy_port = self._ports
        for_students = [f"--ServerApp.jpserver_extensions={name}=False" for name in NOT_ON_A_HUB["server"]]
        options = [
            f"--config={EXAMPLES / 'jupyterhub_config.py'}",
            f"--JupyterHub.bind_url={self.url}",
            f"--JupyterHub.hub_port={hub_port}",
            f"--ConfigurableHTTPProxy.api_url=http://127.0.0.1:{proxy_port}",
            *(f"--Spawner.args={each}" for each in (*for_students, "--LabApp.expose_app_in_browser=True")),
        ]
        with subprocess.Popen(
            self._inside(sys.executable, "-m", "jupyterhub", *options), stdout=log, stderr=log
        ) as box:
            try:
                wait_until(lambda: box.poll() is not None or self._answers(), "the hub")
                assert box.poll() is None, "The hub did not start"
                (first_in_namespace,) = psutil.Process(box.pid).children()
                (hub,) = first_in_namespace.children()
                yield hub
                hub.terminate()
                box.wait(PATIENCE)
            finally:
                box.kill()  # and with it everything in the namespace

    def _answers(self):
        with suppress(requests.ConnectionError), direct_session() as session:
            return session.get(f"{self.url}/hub/health", timeout=PATIENCE).ok


def direct_session():
    session = requests.Session()
    session.trust_env = False  # no proxy between us and loopback
    return session


@contextmanager
def class_server(folder):
    try:
        yield ClassServer(folder)
    finally:
        shutil.rmtree(folder)


class Visitor:
    """Does over HTTP what a browser does, at a fraction of the cost."""

    def __init__(self, server, login):
        self.login, self._server, self._session = login, server, direct_session()
        self._own = f"/user/{login}/"

    def _xsrf(self, path):
        return self._session.cookies.get("_xsrf", path="/hub/" if path.startswith("/hub/") else self._own)

    def ask(self, method, path, **options):
        headers = {"X-XSRFToken": self._xsrf(path)}
        return self._session.request(method, self._server.url + path, headers=headers, timeout=PATIENCE, **options)

    def log_in(self, password):
        self.ask("GET", "/hub/login")
        form = {"username": self.login, "password": password}
        return self.ask("POST", "/hub/login", data=form, allow_redirects=False).status_code == 302

    def start(self, language):
        self.ask("GET", "/hub/spawn")
        self.ask("POST", "/hub/spawn", data={"language": language}).raise_for_status()

        def is_ready():
            page = self.ask("GET", "/hub/spawn-pending/" + self.login)
            page.raise_for_status()
            return page.url.startswith(self._server.url + self._own)

        wait_until(is_ready, f"{self.login}'s server")

    def run(self, cells, notebook="Untitled.ipynb"):
        """Run cells in a notebook's kernel, which stays alive. Gives what they print."""
        request = {"path": notebook, "type": "notebook", "kernel": {"name": "python3"}}
        kernel = self.ask("POST", f"{self._own}api/sessions", json=request).json()["kernel"]["id"]
        with self._connect(f"api/kernels/{kernel}/channels") as channels:
            return "".join(_execute(channels, cell) for cell in cells)

    def type_in_terminal(self, line):
        name = self.ask("POST", f"{self._own}api/terminals", json={}).json()["name"]
        with self._connect(f"terminals/websocket/{name}") as terminal:
            terminal.send(json.dumps(["stdin", f"{line}; echo status=$?\r"]))
            shown = ""
            while not re.search(r"status=\d", shown):
                shown += str(json.loads(terminal.recv())[1])
        assert "status=0" in shown, shown

    def _connect(self, path):
        address = self._server.url.replace("http", "ws") + self._own + path
        cookie = "; ".join(f"{each.name}={each.value}" for each in self._session.cookies if each.path == self._own)
        return closing(websocket.create_connection(address, PATIENCE, cookie=cookie, http_no_proxy=["127.0.0.1"]))


def _execute(channels, code):
    header = {"msg_id": uuid4().hex, "msg_type": "execute_request", "session": "visitor", "version": "5.3"}
    content = {"code": code, "silent": False}
    request = {"header": header, "parent_header": {}, "metadata": {}, "content": content, "channel": "shell"}
    channels.send(json.dumps(request))
    printed = ""
    while True:
        frame = channels.recv()
        assert frame, "The kernel's connection closed"
        if isinstance(frame, bytes):  # a widget's table
            continue
        message = json.loads(frame)
        if message["parent_header"].get("msg_id") != header["msg_id"]:
            continue
        assert message["msg_type"] != "error", message["content"]["evalue"]
        printed += message["content"].get("text", "")
        if message["content"].get("execution_state") == "idle":
            return printed


def can_run():
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    return is_root and shutil.which("bwrap") and shutil.which("configurable-http-proxy", path=SYSTEM_PATH)
