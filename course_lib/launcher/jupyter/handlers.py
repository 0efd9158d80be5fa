"""What the page asks of the server. None of it runs a learner's code."""

import json
import os
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

from jupyter_server.auth.decorator import allow_unauthenticated
from jupyter_server.base.handlers import APIHandler, JupyterHandler
from tornado.web import HTTPError, authenticated

from ...errors import InputError
from ...language import tr
from ...learner.overview import read_overview
from ...learner.overview_page import as_html
from ...learner.progress import Progress
from ...learner.schedule import LEVELS
from ...widgets import javascript

_PAGE = Path(__file__).parent / "page"


def _words() -> dict[str, str]:
    return {
        "home": tr("Course home", "课程主页"),
        "notebooks": tr("Lesson NN", "第 NN 课"),
        "exercises": tr("Worksheet NN", "练习 NN"),
        "solutions": tr("Solution NN", "解答 NN"),
        "practice": tr("Practice", "巩固练习"),
        "runAgain": tr(
            "To bring this slider back, choose Run → Run All Cells.", "选“运行 → 运行所有单元格”，滑块就会重新出现。"
        ),
        "stopped": _how_to_start_again(),
    }


def _how_to_start_again() -> str:
    if "JUPYTERHUB_USER" in os.environ:
        return tr(
            "Your server has stopped. Reload this page to start it again.", "服务器已停止。刷新本页即可重新启动。"
        )
    return tr(
        "The course has stopped. Start it again in the terminal to go on.",
        "课程已退出。想继续学习，请在终端里重新启动。",
    )


class ScriptHandler(JupyterHandler):
    # It holds nothing private, and JupyterHub refuses the cookie of an import(), which has no XSRF token.
    @allow_unauthenticated
    def get(self) -> None:
        course = {
            "words": _words(),
            "levels": {name: asdict(level) for name, level in LEVELS.items()},
            "style": (_PAGE / "style.css").read_text("utf-8"),
        }
        entry = [
            'import { plugin } from "./plugin.js";',
            f"export default (lumino) => plugin(lumino, {json.dumps(course)});",
        ]
        self.set_header("Content-Type", "text/javascript; charset=utf-8")
        self.set_header("Cache-Control", "no-cache")
        self.finish(javascript.joined("\n".join(entry), _PAGE))


class _FolderHandler(APIHandler):
    @property
    def folder(self) -> Path:
        return Path(self.serverapp.root_dir)  # type: ignore[union-attr]


def _fields(sent: Any, **kinds: type) -> list[Any]:
    if not isinstance(sent, dict) or not all(isinstance(sent.get(name), kind) for name, kind in kinds.items()):
        raise HTTPError(400, f"Expected {', '.join(kinds)}")
    return [sent[name] for name in kinds]


class OverviewHandler(_FolderHandler):
    @authenticated
    def post(self) -> None:
        """The page sends the answers to quizzes that had no kernel, so that they count at once."""
        progress = Progress(self.folder)
        (answers,) = _fields(self.get_json_body(), answers=list)
        for answer in answers:
            with suppress(InputError):  # the browser keeps the answer, and the overview names a damaged file
                progress.record_answer(*_fields(answer, skill=str, right=bool, time=int))
        skills = {name: asdict(standing) for name, standing in progress.skills().items()}
        self.finish({"html": as_html(read_overview(self.folder)), "skills": skills})


class PlaceHandler(_FolderHandler):
    @authenticated
    def post(self) -> None:
        with suppress(InputError):
            Progress(self.folder).record_place(*_fields(self.get_json_body(), notebook=str, section=str))
        self.finish({})
