"""What Jupyter gains when it serves a course folder, whoever starts it: the language, the home page and safe stopping.

Installing the course copies `jupyter_server_config.d` and `labextensions` to where Jupyter looks. In any other folder
neither does anything.
"""

from pathlib import Path

from jupyter_server.serverapp import ServerApp
from jupyter_server.utils import url_path_join

from ...language import use_language
from ..folder import is_course_folder, last_language
from ..lab import use_default_settings
from .handlers import OverviewHandler, PlaceHandler, ScriptHandler
from .stopping import OpenPage, save_before_stopping


# Jupyter Server finds an extension by these two names.
def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: ServerApp) -> None:
    folder = Path(server.root_dir)
    if not is_course_folder(folder):
        return
    language = last_language(folder)
    use_language(language)
    use_default_settings(language)  # in time, as extensions load in alphabetical order
    server.web_app.settings.setdefault("page_config_data", {})["isCourseFolder"] = True
    handlers = {"page.js": ScriptHandler, "overview": OverviewHandler, "place": PlaceHandler, "stopping": OpenPage}
    routes = [(url_path_join(server.base_url, "course-home", name), handler) for name, handler in handlers.items()]
    server.web_app.add_handlers(".*$", routes)
    save_before_stopping(server)
