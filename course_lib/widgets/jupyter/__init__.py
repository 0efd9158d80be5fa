"""Explorers that work in a reopened notebook, with no kernel.

Installing the course copies the two folders here to where JupyterLab and Notebook look. The page extension only loads
a script from this server extension. So the script always matches the installed Python, although browsers keep an
extension's own files for a year.
"""

from jupyter_server.auth.decorator import allow_unauthenticated
from jupyter_server.base.handlers import JupyterHandler
from jupyter_server.serverapp import ServerApp
from jupyter_server.utils import url_path_join


class _ScriptHandler(JupyterHandler):
    # The script holds nothing private, and JupyterHub refuses the cookie of an import(), which has no XSRF token.
    @allow_unauthenticated
    def get(self) -> None:
        from .. import embed

        self.set_header("Content-Type", "text/javascript; charset=utf-8")
        self.set_header("Cache-Control", "no-cache")
        self.finish(embed.renderer_script())


# Jupyter Server finds an extension by these two names.
def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: ServerApp) -> None:
    address = url_path_join(server.base_url, "course-explorers", "renderer.js")
    server.web_app.add_handlers(".*$", [(address, _ScriptHandler)])
