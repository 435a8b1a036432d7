"""Builds the FastAPI application, guards its requests and responses, and runs it in uvicorn."""

import asyncio
import logging
import mimetypes
import signal
import socket
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, closing, suppress
from pathlib import Path
from tempfile import TemporaryFile

import uvicorn
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from mazeprint.errors import InputError, MazeprintError
from mazeprint.frozen.silhouettes.fonts import EMOJI
from mazeprint.options.service import Limits
from mazeprint.typeset.fonts import ROUNDED
from mazeprint.version import VERSION
from mazeprint.web import routes, tasks
from mazeprint.web.kept_uploads import KeptUploads
from mazeprint.web.menus import emoji_picture, menus, offered_emoji
from mazeprint.web.responses import error_response
from mazeprint.web.scheduler import Scheduler, ServiceError, temporary_root

_STATIC = Path(__file__).parent / "static"
# Windows' registry may say otherwise, and a browser runs no script that comes as text/plain.
_STATIC_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".ttf": "font/ttf",
}
_FOR_A_WEEK = {"Cache-Control": "max-age=604800"}
_FONTS = {"nunito": ROUNDED, "emoji": EMOJI}  # the same as on the sheets


def create_app(limits: Limits, is_stopping: Callable[[], bool]) -> ASGIApp:
    for suffix, media_type in _STATIC_TYPES.items():
        mimetypes.add_type(media_type, suffix)

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        with closing(Scheduler(limits, tasks.warm_up)) as app.state.scheduler:
            app.state.limits, app.state.kept_uploads = limits, KeptUploads()
            yield

    # FastAPI's own documentation pages load scripts from other hosts.
    app = FastAPI(
        title="mazeprint", version=VERSION, lifespan=lifespan, docs_url=None, redoc_url=None
    )
    offer = menus(limits)

    @app.get("/", include_in_schema=False)
    async def index() -> Response:
        return FileResponse(_STATIC / "index.html")

    @app.get("/static/menus.json", include_in_schema=False)
    async def page_menus() -> Response:
        return JSONResponse(offer)

    @app.get("/static/{name}.ttf", include_in_schema=False)
    async def font(name: str) -> Response:
        if name not in _FONTS:
            raise HTTPException(404)
        return FileResponse(_FONTS[name], headers=_FOR_A_WEEK)

    @app.get("/static/emoji/{emoji}.svg", include_in_schema=False)
    async def picture(emoji: str) -> Response:
        if emoji not in offered_emoji():
            raise HTTPException(404)
        return Response(emoji_picture(emoji), headers=_FOR_A_WEEK, media_type=_STATIC_TYPES[".svg"])

    @app.get("/healthz")
    async def health() -> dict[str, str]:
        """Answers at once, however busy the workers are. It fails if no request could be served."""
        try:
            with TemporaryFile(dir=temporary_root(), buffering=0) as file:
                file.write(b"ok")
        except OSError as error:
            raise ServiceError("server_cannot_write", reason=error.strerror) from None
        return {"status": "ok"}

    app.include_router(routes.router)
    app.mount("/static", StaticFiles(directory=_STATIC))
    for kind in (MazeprintError, HTTPException, RequestValidationError, ClientDisconnect):
        app.add_exception_handler(kind, _on_error)
    app.add_exception_handler(Exception, _on_error)  # which is raised on, for uvicorn to log
    return guarded(app, limits, is_stopping)


async def _on_error(request: Request, error: Exception) -> Response:
    """Answer any exception in our form, and give the framework's own a code."""
    ours: MazeprintError
    match error:
        case MazeprintError():
            ours = error
        case RequestValidationError():  # FastAPI checks only the parts of the path
            problem = error.errors()[0]
            ours = InputError("request_bad_path", problem["loc"][-1], complaint=problem["msg"])
        case HTTPException(status_code=404):
            ours = ServiceError("request_no_such_route")
        case HTTPException(status_code=405):
            ours = ServiceError("request_wrong_method")
        case HTTPException(status_code=400):
            ours = ServiceError("request_bad_form", parser_complaint=error.detail)
        case ClientDisconnect():
            ours = ServiceError("request_cut_short")
        case _:
            ours = ServiceError("server_fault")
    response = error_response(request, ours)
    response.headers.update(getattr(error, "headers", None) or {})
    return response


def run(
    host: str, port: int, root_path: str, limits: Limits, announce: Callable[[str], None]
) -> None:
    config = uvicorn.Config(
        create_app(limits, is_stopping=lambda: server.should_exit),
        root_path=root_path.rstrip("/"),
        log_level="warning",
        timeout_graceful_shutdown=int(limits.timeout) + 5,  # for a client that stops reading
    )
    server: uvicorn.Server = uvicorn.Server(config)
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=config.backlog)
    except OSError as error:
        raise MazeprintError(
            "server_cannot_listen", host=host, port=port, reason=error.strerror
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    name = f"[{host}]" if ":" in host else host
    announce(f"http://{name}:{listener.getsockname()[1]}/")
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN:
        # uvicorn shuts down in good order on SIGTERM, but has no handler for SIGHUP.
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))
    # A second Ctrl-C cancels whatever is running, which uvicorn would log as faults.
    logging.getLogger("uvicorn.error").addFilter(lambda _: not server.force_exit)
    server.run([listener])


_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; "
    "connect-src 'self'; img-src 'self' blob: data:; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'self'"
)
_HEADERS = [
    (b"content-security-policy", _POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"no-referrer"),
]
# Without this, a browser could mix the page's old modules with its new ones after an upgrade.
_REVALIDATE = [(b"cache-control", b"no-cache")]
_STALL_SECONDS = 20
_POLL_SECONDS = 0.25  # between looks at whether the server is stopping


def guarded(app: ASGIApp, limits: Limits, is_stopping: Callable[[], bool]) -> ASGIApp:
    """Wrap the application, to limit every request's body and give every response safe headers."""

    async def guard(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                sets_caching = "cache-control" in Headers(raw=message["headers"])
                message["headers"] = [
                    *message["headers"],
                    *_HEADERS,
                    *([] if sets_caching else _REVALIDATE),
                ]
            await send(message)

        if scope.get("method") == "HEAD":  # uvicorn still knows, and leaves out the body
            scope = {**scope, "method": "GET"}
        if scope.get("method") == "POST":
            receive = _LimitedBody(scope, receive, limits, is_stopping).receive
        await app(scope, receive, send_with_headers)

    return guard


class _LimitedBody:
    """Wraps ASGI's `receive`, to refuse a body that is too large or too slow."""

    def __init__(
        self, scope: Scope, receive: Receive, limits: Limits, is_stopping: Callable[[], bool]
    ) -> None:
        self._receive, self._limits, self._is_stopping = receive, limits, is_stopping
        self._declared = int(Headers(scope=scope).get("content-length", 0))
        self._received, self._is_whole = 0, False
        self._deadline = time.monotonic() + limits.timeout

    async def receive(self) -> Message:
        if self._is_whole:  # all that can come is word that the client has gone
            return await self._receive()
        self._check(self._declared)
        message = await self._next_piece()
        self._received += len(message.get("body", b""))  # a chunked body declares no length
        self._check(self._received)
        self._is_whole = not message.get("more_body")
        return message

    def _check(self, size: int) -> None:
        if size > (most := self._limits.max_body):
            raise ServiceError("request_too_large", megabytes=most / 1e6)

    async def _next_piece(self) -> Message:
        deadline = min(self._deadline, time.monotonic() + _STALL_SECONDS)
        while time.monotonic() < deadline:
            if self._is_stopping():
                raise ServiceError("server_stopping")
            with suppress(TimeoutError):
                async with asyncio.timeout(_POLL_SECONDS):
                    return await self._receive()
        raise ServiceError("upload_stalled")
