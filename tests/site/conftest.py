import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import quote

import pytest

from course_lib.site import write_site


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site") / "网 站"
    write_site(folder)
    return folder


@pytest.fixture(scope="session")
def hosted(site, tmp_path_factory):
    """The site written with --url, and served under a prefix: its folder and its address."""
    folder = tmp_path_factory.mktemp("hosted") / site.name
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=folder.parent)) as host:
        top = f"http://127.0.0.1:{host.server_port}"
        shutil.copytree(site, folder)
        write_site(folder, url=f"{top}/{folder.name}")
        threading.Thread(target=host.serve_forever, daemon=True).start()
        yield folder, f"{top}/{quote(folder.name)}/"
        host.shutdown()
