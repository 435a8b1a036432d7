"""The application, and running it."""

import os
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from html import escape
from pathlib import Path

import uvicorn
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, HTMLResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp

from mazeprint.errors import MazeprintError
from mazeprint.options.printing import PAPER_VARIABLE, PrintOptions
from mazeprint.options.service import Limits
from mazeprint.typeset.fonts import ROUNDED
from mazeprint.version import VERSION
from mazeprint.web import work
from mazeprint.web.guards import guarded
from mazeprint.web.pool import Pool, UnavailableError
from mazeprint.web.replies import error_reply, refusal
from mazeprint.web.routes import router

_STATIC = Path(__file__).parent / "static"


def create_app(limits: Limits) -> ASGIApp:
    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        app.state.limits, app.state.pool = limits, Pool(limits, work.warm_up)
        yield
        app.state.pool.close()

    # FastAPI's own documentation pages load scripts from other hosts.
    app = FastAPI(
        title="mazeprint", version=VERSION, lifespan=lifespan, docs_url=None, redoc_url=None
    )
    paper = PrintOptions.read({}).paper if os.environ.get(PAPER_VARIABLE) else ""
    page = (_STATIC / "index.html").read_text("utf-8").replace("{paper}", escape(paper))

    @app.get("/", include_in_schema=False)
    async def index() -> Response:
        return HTMLResponse(page)

    @app.get("/static/nunito.ttf", include_in_schema=False)
    async def font() -> Response:
        return FileResponse(ROUNDED, headers={"Cache-Control": "max-age=604800"})

    @app.get("/healthz")
    async def health() -> dict[str, str]:
        """Answers at once, however busy the workers are."""
        return {"status": "ok"}

    app.include_router(router)
    app.mount("/static", StaticFiles(directory=_STATIC))
    app.add_exception_handler(MazeprintError, refusal)
    for kind in (UnavailableError, HTTPException, RequestValidationError, ClientDisconnect):
        app.add_exception_handler(kind, _failure)
    return guarded(app, limits.max_body)


async def _failure(_request: Request, error: Exception) -> Response:
    match error:
        case UnavailableError():
            return error_reply(error.status, str(error), [], "unavailable")
        case RequestValidationError():
            problem = error.errors()[0]
            return error_reply(422, problem["msg"], list(problem["loc"]), "value_error")
        case HTTPException():
            reply = error_reply(error.status_code, error.detail, [], "http")
            reply.headers.update(error.headers or {})
            return reply
    return error_reply(400, "the request was cut short", [], "http")


def run(
    host: str, port: int, root_path: str, limits: Limits, announce: Callable[[str], None]
) -> None:
    config = uvicorn.Config(
        create_app(limits), root_path=root_path.rstrip("/"), log_level="warning"
    )
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=config.backlog)
    except OSError as error:
        raise MazeprintError(
            f"cannot listen on {host} port {port}: {error.strerror}; try another --port or --host"
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    name = f"[{host}]" if ":" in host else host
    announce(f"http://{name}:{listener.getsockname()[1]}/")
    uvicorn.Server(config).run([listener])
