"""Start JupyterLab for the course. Its settings live in the learner's folder, apart from any other JupyterLab's."""

import json
import os
import tempfile
from pathlib import Path
from typing import Any
from urllib.parse import quote

import zmq

from ..files.writing import write_bytes
from ..language import current_language, tr
from .folder import STATE

# Installed with the course or its extras, but of no use in a lesson, and slow to load.
_UNUSED_SERVER_EXTENSIONS = (
    "jupyterlab_jupytext",
    "nbgrader.server_extensions.assignment_list",
    "nbgrader.server_extensions.course_list",
    "nbgrader.server_extensions.formgrader",
    "nbgrader.server_extensions.validate_assignment",
    "notebook",
)
_UNUSED_PAGE_EXTENSIONS = ("@jupyter/nbgrader", "@jupyter-notebook/", "jupyterlab-jupytext")
_DECK_EXTENSIONS = ("@deathbeds/",)
_UNUSED_PLUGINS = (
    "@jupyterlab/apputils-extension:announcements",
    "@jupyterlab/extensionmanager-extension",
)
_PAGE_EXTENSIONS = Path(__file__).parent / "labextensions"


def open_lessons(folder: Path, notebook: str, *, browser: bool, port: int | None) -> None:
    """Serve the folder until Ctrl+C, starting at one of its notebooks."""
    options = _options(folder / STATE / "jupyterlab", _settings())
    _serve(folder, f"/lab/tree/{quote(notebook)}", options, _UNUSED_PAGE_EXTENSIONS + _DECK_EXTENSIONS, browser, port)


def open_deck(folder: Path, deck: str, *, browser: bool, port: int | None) -> None:
    """Like `open_lessons`, but the notebook runs and is presented. No tab of an earlier lecture comes back."""
    settings = _settings()
    settings["@jupyterlab/notebook-extension:tracker"] = {
        "windowingMode": "none",  # slides are measured, so every cell must be in the page
        "scrollPastEnd": False,
        "codeCellConfig": {"lineWrap": True},
    }
    with tempfile.TemporaryDirectory(prefix="course-lecture-") as state:
        options = _options(Path(state), settings) | {"LabApp.extra_labextensions_path": _PAGE_EXTENSIONS}
        _serve(folder, f"/lab/tree/{quote(deck)}", options, _UNUSED_PAGE_EXTENSIONS, browser, port)


def _settings() -> dict[str, Any]:
    return {
        "@jupyterlab/translation-extension:plugin": {"locale": tr("en", "zh_CN")},
        "@jupyterlab/docmanager-extension:plugin": {
            "defaultViewers": {"markdown": "Markdown Preview"},
            "autosaveInterval": 30,
        },
        "@jupyterlab/notebook-extension:tracker": {"autoStartDefaultKernel": True},
    }


def _options(state: Path, settings: dict[str, Any]) -> dict[str, object]:
    defaults = state / f"defaults-{current_language()}"
    write_bytes(defaults / "overrides.json", json.dumps(settings).encode())
    return {
        "LabApp.app_settings_dir": defaults,
        "LabApp.user_settings_dir": state / "settings",
        "LabApp.workspaces_dir": state / f"workspaces-{current_language()}",
        "LabApp.news_url": None,
        "LabApp.check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
        "LabApp.extension_manager": "readonly",
        "MappingKernelManager.transport_encryption": "auto" if zmq.has("curve") else "disabled",
        "LanguageServerManager.autodetect": False,
        "ServerApp.allow_root": True,  # the only user in many containers
        "ServerApp.answer_yes": True,
        "ServerApp.log_level": "ERROR",
    }


def _serve(
    folder: Path, url: str, options: dict[str, object], hidden: tuple[str, ...], browser: bool, port: int | None
) -> None:
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"  # a "python3" kernel from another install would not have the course
    from jupyterlab.labapp import LabApp

    def trim_page(_handler: object, page: dict[str, Any]) -> dict[str, Any]:
        return page | {
            "federated_extensions": [
                each for each in page["federated_extensions"] if not each["name"].startswith(hidden)
            ],
            "disabledExtensions": [*page["disabledExtensions"], *_UNUSED_PLUGINS],
            "buildCheck": False,
        }

    options = options | {"ServerApp.root_dir": folder.resolve(), "LabApp.default_url": url}
    if not browser:
        options["ServerApp.open_browser"] = False
    if port is not None:
        options["ServerApp.port"] = port
    arguments = [f"--{name}={value}" for name, value in options.items()]
    arguments += [f"--ServerApp.jpserver_extensions={name}=False" for name in _UNUSED_SERVER_EXTENSIONS]
    server = LabApp.initialize_server(arguments)
    server.web_app.settings["page_config_hook"] = trim_page
    server.log.addFilter(lambda record: record.funcName != "start_app")  # the address again, in English
    address = f"{server.connection_url.rstrip('/')}{url}?token={server.identity_provider.token}"
    # Binding the port is the event loop's first job, so the address is printed only once it works.
    server.io_loop.add_callback(_announce, address)
    server.start()


def _announce(address: str) -> None:
    print(
        tr("If no browser opens, paste this address into one:", "如果浏览器没有自动打开，请把这个地址粘贴到浏览器里：")
    )
    print(f"  {address}")
    print(
        tr("Keep this window open. To stop, press Ctrl+C.", "使用期间请不要关闭这个窗口。按 Ctrl+C 退出。"), flush=True
    )
