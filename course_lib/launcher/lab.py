"""Start JupyterLab for the course. Its settings live in the learner's folder, apart from any other JupyterLab's."""

import os
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import zmq

from ..files.writing import write_json
from ..language import current_language, tr
from .folder import STATE

# Installed with the course or its extras, but of no use in a lesson, and slow to load.
UNUSED_SERVER_EXTENSIONS = (
    "jupyterlab_jupytext",
    "nbgrader.server_extensions.assignment_list",
    "nbgrader.server_extensions.course_list",
    "nbgrader.server_extensions.formgrader",
    "nbgrader.server_extensions.validate_assignment",
    "notebook",
)
_UNUSED_PAGE_EXTENSIONS = ("@deathbeds/", "@jupyter/nbgrader", "@jupyter-notebook/", "jupyterlab-jupytext")
_UNUSED_PLUGINS = (
    "@jupyterlab/apputils-extension:announcements",
    "@jupyterlab/apputils-extension:splash",  # it covers a page that is ready
    "@jupyterlab/extensionmanager-extension",
)
# These suit any server, a hub's too.
SERVER_OPTIONS: dict[str, object] = {
    "LabApp.news_url": None,
    "LabApp.check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
    "LabApp.extension_manager": "readonly",
    "MappingKernelManager.transport_encryption": "auto" if zmq.has("curve") else "disabled",
    "LanguageServerManager.autodetect": False,
}


def open_home(folder: Path, *, browser: bool, port: int | None) -> None:
    """Serve the folder, starting at its home page. Yesterday's tabs would each start a kernel, so they stay shut."""
    with tempfile.TemporaryDirectory(prefix="course-tabs-") as tabs:
        options = {"LabApp.workspaces_dir": tabs}
        state = folder / STATE / "jupyterlab"
        serve(folder, "/lab", state=state, options=options, browser=browser, port=port)


def use_default_settings(language: str) -> None:
    """Call it before JupyterLab loads. A user's own settings still win."""
    paths = [str(Path(__file__).parent / "jupyter" / "settings" / language), os.environ.get("JUPYTER_CONFIG_PATH")]
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, paths))


def _options(state: Path, settings: Mapping[str, Any]) -> dict[str, object]:
    write_json(state / "defaults" / "overrides.json", dict(settings))
    return SERVER_OPTIONS | {
        "LabApp.app_settings_dir": state / "defaults",
        "LabApp.user_settings_dir": state / "settings",
        "LabApp.workspaces_dir": state / "workspaces",
        "ServerApp.allow_root": True,  # the only user in many containers
        "ServerApp.answer_yes": True,
        "ServerApp.log_level": "ERROR",
        "LabApp.log_level": "ERROR",
    }


def serve(
    folder: Path,
    url: str,
    *,
    state: Path,
    settings: Mapping[str, Any] = {},
    options: Mapping[str, object] = {},
    hidden: tuple[str, ...] = (),
    browser: bool,
    port: int | None,
) -> None:
    """Run JupyterLab in the current language until Ctrl+C.

    state: where JupyterLab keeps its settings and tabs. settings: defaults for its plugins. options: more arguments
    for the server. hidden: how the names start of page extensions to leave out.
    """
    hidden += _UNUSED_PAGE_EXTENSIONS
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"  # a "python3" kernel from another install would not have the course
    use_default_settings(current_language())

    def trim_page(_handler: object, page: dict[str, Any]) -> dict[str, Any]:
        return page | {
            "federated_extensions": [
                each for each in page["federated_extensions"] if not each["name"].startswith(hidden)
            ],
            "disabledExtensions": [*page["disabledExtensions"], *_UNUSED_PLUGINS],
            "buildCheck": False,
        }

    place = {"ServerApp.root_dir": folder.resolve(), "LabApp.default_url": url}
    options = _options(state, settings) | place | dict(options)
    if not browser:
        options["ServerApp.open_browser"] = False
    if port is not None:
        options["ServerApp.port"] = port
    arguments = [f"--{name}={value}" for name, value in options.items()]
    arguments += [f"--ServerApp.jpserver_extensions={name}=False" for name in UNUSED_SERVER_EXTENSIONS]
    server = _lab_app().initialize_server(arguments)
    server.web_app.settings["page_config_hook"] = trim_page
    server.log.addFilter(lambda record: record.funcName != "start_app")  # the address again, in English
    address = f"{server.connection_url.rstrip('/')}{url}?token={server.identity_provider.token}"
    # Binding the port is the event loop's first job, so the address is printed only once it works.
    server.io_loop.add_callback(_announce, address)
    server.start()


def _lab_app() -> Any:
    """Where it finds Node, importing JupyterLab runs yarn, for settings that only a rebuild of its page needs."""
    programs = os.environ.get("PATH", os.defpath)
    os.environ["PATH"] = os.devnull  # an empty one would mean the usual places
    try:
        from jupyterlab.labapp import LabApp
    finally:
        os.environ["PATH"] = programs
    return LabApp


def _announce(address: str) -> None:
    print(
        tr("If no browser opens, paste this address into one:", "如果浏览器没有自动打开，请把这个地址粘贴到浏览器里：")
    )
    print(f"  {address}")
    print(
        tr("Keep this window open. To stop, press Ctrl+C.", "使用期间请不要关闭这个窗口。按 Ctrl+C 退出。"), flush=True
    )
