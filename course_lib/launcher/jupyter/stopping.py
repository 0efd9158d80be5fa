"""Ctrl+C, or a hub's request to stop, first lets every open page save its notebooks."""

import asyncio
import signal
import time
from typing import Any, ClassVar

from jupyter_server.auth.decorator import ws_authenticated
from jupyter_server.base.handlers import JupyterHandler
from jupyter_server.base.websocket import WebSocketMixin
from jupyter_server.serverapp import ServerApp
from tornado.websocket import WebSocketHandler

_PATIENCE = 8  # seconds, for a page that does not answer. JupyterHub allows a server 10 to stop.


class OpenPage(WebSocketMixin, WebSocketHandler, JupyterHandler):
    """A page is sent one message, and answers it once all is saved."""

    unanswered: ClassVar[set["OpenPage"]] = set()

    @ws_authenticated
    async def get(self) -> None:
        await super().get()

    def open(self, *_: str, **__: str) -> None:
        super().open()
        self.unanswered.add(self)

    def on_message(self, _message: str | bytes) -> None:
        self.unanswered.discard(self)

    def on_close(self) -> None:
        self.unanswered.discard(self)


def save_before_stopping(server: ServerApp) -> None:
    async def save_and_stop() -> None:
        for page in OpenPage.unanswered:
            page.write_message("save")
        deadline = time.monotonic() + _PATIENCE
        while OpenPage.unanswered and time.monotonic() < deadline:
            await asyncio.sleep(0.05)
        server.stop()

    loop = server.io_loop.asyncio_loop  # type: ignore[attr-defined]

    def on_signal(*_: Any) -> None:
        asyncio.run_coroutine_threadsafe(save_and_stop(), loop)

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, on_signal)
