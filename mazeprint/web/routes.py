"""The HTTP API for single mazes."""

import os
from functools import partial
from hashlib import sha256
from typing import Any, Literal, get_args

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse

from mazeprint.options.printing import PAPER_VARIABLE
from mazeprint.version import VERSION
from mazeprint.web import description, menus, offered, work
from mazeprint.web.asking import answer, read_form
from mazeprint.web.checks import check_maze
from mazeprint.web.given import Given, from_fields
from mazeprint.web.replies import FLAGS_HEADER, NOT_KEPT

router = APIRouter(prefix="/api", default_response_class=Response)

_KEPT_A_DAY = "public, max-age=86400"

MazeFormat = Literal["pdf", "svg", "png", "json", "txt"]
KeyFormat = Literal["pdf", "svg", "png"]
SolveFormat = Literal["pdf", "svg", "png", "json"]


@router.get(
    "/maze.{format}",
    openapi_extra=description.query(offered.MAZE),
    responses=description.responses(get_args(MazeFormat), cacheable=True),
)
async def get_maze(format: MazeFormat, request: Request) -> Response:
    """A worksheet. A PDF has the key as its second page."""
    given = from_fields(request.query_params.multi_items(), offered.MAZE)
    return await _asked_maze(request, given, format)


@router.post(
    "/maze.{format}",
    openapi_extra=description.form(offered.MAZE, offered.MAZE_UPLOADS),
    responses=description.responses(get_args(MazeFormat)),
)
async def post_maze(format: MazeFormat, request: Request) -> Response:
    """A worksheet, from a form that can carry pictures for its shape and its ends."""
    with request.app.state.pool.place():
        given = await read_form(request, offered.MAZE, offered.MAZE_UPLOADS)
        limits = request.app.state.limits
        check_maze(given, format, limits)
        return await answer(request, partial(work.make_maze, given, format, limits), format)


@router.get(
    "/key/{id}.{format}",
    openapi_extra=description.query(offered.KEY),
    responses=description.responses(get_args(KeyFormat), cacheable=True),
)
async def get_key(id: str, format: KeyFormat, request: Request) -> Response:
    """The answer key of a sheet printed earlier."""
    given = from_fields(request.query_params.multi_items(), offered.KEY)
    return await _asked_maze(request, {"id": id, "key": "only"} | given, format)


@router.post(
    "/solve.{format}",
    openapi_extra=description.form(offered.SOLVE, offered.SOLVE_UPLOADS, required="file"),
    responses=description.responses(get_args(SolveFormat)),
)
async def post_solve(format: SolveFormat, request: Request) -> Response:
    """An answer key for a maze made elsewhere."""
    with request.app.state.pool.place():
        given = await read_form(request, offered.SOLVE, offered.SOLVE_UPLOADS)
        job = partial(work.make_solution, given, format, request.app.state.limits)
        return await answer(request, job, format)


@router.post(
    "/picture.jpg",
    openapi_extra=description.form(offered.PICTURE, ["file"], required="file"),
    responses=description.responses(["jpg"]) | {"204": {"description": "It is no picture."}},
)
async def post_picture(request: Request) -> Response:
    """An upload as solve sees it, for choosing its start and finish."""
    with request.app.state.pool.place():
        given = await read_form(request, offered.PICTURE, ("file",))
        job = partial(work.make_picture, given, request.app.state.limits)
        return await answer(request, job, "jpg")


@router.get("/themes.json", response_class=JSONResponse)
async def get_themes() -> list[dict[str, Any]]:
    """The built-in themes, each as its file has it, with its name."""
    return menus.themes()


async def _asked_maze(request: Request, given: Given, format: str) -> Response:
    """For a GET, which can be cached if it fixes its maze."""
    limits = request.app.state.limits
    check_maze(given, format, limits)
    headers = NOT_KEPT
    if {"seed", "id"} & given.keys():
        tag = _tag(given, format)
        headers = {"ETag": f"W/{tag}", "Cache-Control": _KEPT_A_DAY, "Vary": FLAGS_HEADER}
        if tag in request.headers.get("if-none-match", ""):
            return Response(status_code=304, headers=headers)
    with request.app.state.pool.place():
        job = partial(work.make_maze, given, format, limits)
        return await answer(request, job, format, headers)


def _tag(given: Given, format: str) -> str:
    """Of the question and not of the answer, so that a match costs no drawing."""
    question = repr((VERSION, os.environ.get(PAPER_VARIABLE), format, sorted(given.items())))
    return f'"{sha256(question.encode()).hexdigest()[:32]}"'
