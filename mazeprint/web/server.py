"""Builds the FastAPI application, and runs it in uvicorn."""

import mimetypes
import signal
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, closing
from pathlib import Path
from tempfile import TemporaryFile

import uvicorn
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp

from mazeprint.errors import InputError, MazeprintError
from mazeprint.frozen.silhouettes.fonts import EMOJI
from mazeprint.options.service import Limits
from mazeprint.typeset.fonts import ROUNDED
from mazeprint.version import VERSION
from mazeprint.web import routes, tasks
from mazeprint.web.menus import menus
from mazeprint.web.middleware import guarded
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
_FONTS = {"nunito": ROUNDED, "emoji": EMOJI}  # the same as on the sheets


def create_app(limits: Limits, is_stopping: Callable[[], bool]) -> ASGIApp:
    for suffix, media_type in _STATIC_TYPES.items():
        mimetypes.add_type(media_type, suffix)

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        with closing(Scheduler(limits, tasks.warm_up)) as app.state.scheduler:
            app.state.limits = limits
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
        return FileResponse(_FONTS[name], headers={"Cache-Control": "max-age=604800"})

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
    server.run([listener])
