"""The HTTP API."""

import os
from collections.abc import Callable
from functools import partial
from hashlib import sha256
from tempfile import SpooledTemporaryFile
from typing import Any, Literal, get_args

from fastapi import APIRouter, Request, Response

from mazeprint.errors import InputError
from mazeprint.options.printing import PAPER_VARIABLE
from mazeprint.version import VERSION
from mazeprint.web import description, offered, work
from mazeprint.web.replies import file_reply

router = APIRouter(prefix="/api", default_response_class=Response)

MazeFormat = Literal["pdf", "svg", "png", "json", "txt"]
KeyFormat = Literal["pdf", "svg", "png"]
BookFormat = Literal["pdf", "json"]
SolveFormat = Literal["pdf", "svg", "png", "json"]
_NOT_KEPT = {"Cache-Control": "no-store"}
_HELD_BYTES = 1_000_000


@router.get(
    "/maze.{format}",
    openapi_extra=description.query(offered.MAZE),
    responses=description.responses(get_args(MazeFormat), cacheable=True),
)
async def get_maze(format: MazeFormat, request: Request) -> Response:
    """A worksheet. A PDF has the key as its second page."""
    given = offered.from_fields(request.query_params.multi_items(), offered.MAZE)
    return await _asked_maze(request, given, format)


@router.post(
    "/maze.{format}",
    openapi_extra=description.form(offered.MAZE, offered.MAZE_UPLOADS),
    responses=description.responses(get_args(MazeFormat)),
)
async def post_maze(format: MazeFormat, request: Request) -> Response:
    """A worksheet, from a form that can carry pictures for its shape and its ends."""
    with request.app.state.pool.place():
        given = await _form(request, offered.MAZE, offered.MAZE_UPLOADS)
        work.check_maze(given, format, request.app.state.limits)
        return await _reply(request, work.make_maze, given, format, _NOT_KEPT)


@router.get(
    "/key/{id}.{format}",
    openapi_extra=description.query(offered.KEY),
    responses=description.responses(get_args(KeyFormat), cacheable=True),
)
async def get_key(id: str, format: KeyFormat, request: Request) -> Response:
    """The answer key of a sheet printed earlier."""
    given = offered.from_fields(request.query_params.multi_items(), offered.KEY)
    return await _asked_maze(request, {"id": id, "key": "only"} | given, format)


@router.post(
    "/book.{format}",
    openapi_extra=description.book_body(),
    responses=description.responses(get_args(BookFormat)),
)
async def post_book(format: BookFormat, request: Request) -> Response:
    """A booklet or a class set, from a body shaped like a book file."""
    _refuse_query(request)
    with request.app.state.pool.place(is_book=True):
        body = await _body(request)
        return await _reply(request, work.make_book, body, format, _NOT_KEPT, is_book=True)


@router.post(
    "/solve.{format}",
    openapi_extra=description.form(offered.SOLVE, offered.SOLVE_UPLOADS, required="file"),
    responses=description.responses(get_args(SolveFormat)),
)
async def post_solve(format: SolveFormat, request: Request) -> Response:
    """An answer key for a maze made elsewhere."""
    with request.app.state.pool.place():
        given = await _form(request, offered.SOLVE, offered.SOLVE_UPLOADS)
        return await _reply(request, work.make_solution, given, format, _NOT_KEPT)


async def _asked_maze(request: Request, given: dict[str, Any], format: str) -> Response:
    """For a GET, which can be cached if it fixes its maze."""
    work.check_maze(given, format, request.app.state.limits)
    headers = _NOT_KEPT
    if {"seed", "id"} & given.keys():
        # Of the question and not of the answer, so that a match costs no drawing.
        question = repr((VERSION, os.environ.get(PAPER_VARIABLE), format, sorted(given.items())))
        tag = f'"{sha256(question.encode()).hexdigest()[:32]}"'
        headers = {"ETag": f"W/{tag}", "Cache-Control": "public, max-age=86400"}
        if tag in request.headers.get("if-none-match", ""):
            return Response(status_code=304, headers=headers)
    with request.app.state.pool.place():
        return await _reply(request, work.make_maze, given, format, headers)


async def _reply(
    request: Request,
    make: Callable[..., work.Made],
    given: object,
    format: str,
    headers: dict[str, str],
    is_book: bool = False,
) -> Response:
    job = partial(make, given, format, request.app.state.limits)
    made = await request.app.state.pool.run(job, request.is_disconnected, is_book)
    return file_reply(made, format, headers)


async def _body(request: Request) -> bytes:
    """While it arrives, a large one waits on the disk, as a form's files do."""
    with SpooledTemporaryFile(_HELD_BYTES) as spool:
        async for piece in request.stream():
            spool.write(piece)
        spool.seek(0)
        return spool.read()


async def _form(
    request: Request, known: offered.Fields, uploads: tuple[str, ...]
) -> dict[str, Any]:
    _refuse_query(request)
    kind = request.headers.get("content-type", "multipart/form-data").lower()
    if not kind.startswith(("multipart/form-data", "application/x-www-form-urlencoded")):
        raise InputError("the body must be a form, sent as multipart/form-data")
    async with request.form(max_files=5, max_fields=100) as form:
        fields = [(k, v if isinstance(v, str) else await v.read()) for k, v in form.multi_items()]
    return offered.from_fields(fields, known, uploads)


def _refuse_query(request: Request) -> None:
    for name in request.query_params:
        raise InputError("a POST takes its options in the body, not in the address", name)
