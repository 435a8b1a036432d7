"""The routes of the HTTP API. Each reads its request, and has a worker answer it."""

import os
from collections.abc import Callable, Mapping
from functools import partial
from hashlib import sha256
from tempfile import SpooledTemporaryFile
from typing import Annotated, Any, Literal, get_args
from urllib.parse import parse_qsl

from fastapi import APIRouter, Path, Request, Response
from fastapi.responses import JSONResponse

from mazeprint.errors import InputError
from mazeprint.messages import sentences
from mazeprint.options.printing import PAPER_VARIABLE
from mazeprint.options.scenes import MAX_SCENERY
from mazeprint.version import VERSION
from mazeprint.web import description, kept_uploads, menus, offered, progress, tasks
from mazeprint.web.cache import SharedCache
from mazeprint.web.inputs import BookRequest, RawOptions, Upload, check_maze, options_in_fields
from mazeprint.web.responses import NO_STORE, VARY, file_response
from mazeprint.web.tasks import Output

router = APIRouter(prefix="/api", default_response_class=Response)

MazeFormat = Literal["pdf", "svg", "png", "json", "txt"]
KeyFormat = Literal["pdf", "svg", "png"]
SolveFormat = Literal["pdf", "svg", "png", "json"]
BookFormat = Literal["pdf", "json", "toml", "zip"]
CoverFormat = Literal["pdf", "svg"]

_CACHE_A_DAY = "public, max-age=86400"
_BOOK, _CLASS_LIST = description.book_body(), description.class_list_body()
_ONE_FILE = description.form({}, ["file"], required="file")
_JSON = description.responses(["json"])
_MOST_MAZE_UPLOADS, _MOST_BOOK_UPLOADS = 5 + MAX_SCENERY, 200
_MOST_FIELDS = 100
_BODY_IN_MEMORY = 1_000_000  # bytes
_MULTIPART, _URLENCODED = "multipart/form-data", "application/x-www-form-urlencoded"


@router.get(
    "/maze.{format}",
    openapi_extra=description.query(offered.MAZE),
    responses=description.maze_responses(get_args(MazeFormat), cacheable=True),
)
async def get_maze(format: MazeFormat, request: Request) -> Response:
    """A worksheet. A PDF has the key as its second page."""
    given = options_in_fields(request.query_params.multi_items(), offered.MAZE)
    return await _get_maze(request, given, format)


@router.post(
    "/maze.{format}",
    openapi_extra=description.form(offered.MAZE, offered.MAZE_UPLOADS),
    responses=description.maze_responses(get_args(MazeFormat)),
)
async def post_maze(format: MazeFormat, request: Request) -> Response:
    """A worksheet, from a form that can carry pictures for its shape and its ends."""
    with request.app.state.scheduler.slot():
        given = await _read_form(request, offered.MAZE, offered.MAZE_UPLOADS)
        limits = request.app.state.limits
        check_maze(given, format, limits)
        return await _answer(request, partial(tasks.make_maze, given, format, limits), format)


@router.get(
    "/key/{id}.{format}",
    openapi_extra=description.query(offered.KEY),
    responses=description.responses(get_args(KeyFormat), cacheable=True),
)
async def get_key(id: str, format: KeyFormat, request: Request) -> Response:
    """The answer key of a sheet printed earlier."""
    given = options_in_fields(request.query_params.multi_items(), offered.KEY)
    return await _get_maze(request, {"id": id, "key": "only"} | given, format)


@router.post(
    "/solve.{format}",
    openapi_extra=description.form(offered.SOLVE, offered.SOLVE_UPLOADS, required="file"),
    responses=description.responses(get_args(SolveFormat)),
)
async def post_solve(format: SolveFormat, request: Request) -> Response:
    """An answer key for a maze made elsewhere."""
    with request.app.state.scheduler.slot():
        given = await _read_form(request, offered.SOLVE, offered.SOLVE_UPLOADS)
        job = partial(tasks.make_solution, given, format, request.app.state.limits)
        return await _answer(request, job, format)


@router.post(
    "/picture.jpg",
    openapi_extra=description.form(offered.PICTURE, ["file"], required="file"),
    responses=description.responses(["jpg"]) | {"204": {"description": "It is no picture."}},
)
async def post_picture(request: Request) -> Response:
    """An upload as solve sees it, for choosing its start and finish."""
    with request.app.state.scheduler.slot():
        given = await _read_form(request, offered.PICTURE, ("file",))
        job = partial(tasks.make_picture, given, request.app.state.limits)
        return await _answer(request, job, "jpg")


@router.post("/sheets.json", openapi_extra=_ONE_FILE, responses=_JSON)
async def post_sheets(request: Request) -> Response:
    """The names of a workbook's visible sheets. Any other file has none."""
    with request.app.state.scheduler.slot():
        given = await _read_form(request, {}, ("file",))
        return await _answer(request, partial(tasks.make_sheet_names, given), "json")


@router.post("/questions.json", openapi_extra=_ONE_FILE, responses=_JSON)
async def post_questions(request: Request) -> Response:
    """The questions and answers in a table or a list, as a lesson file would be read."""
    with request.app.state.scheduler.slot():
        given = await _read_form(request, {}, ("file",))
        return await _answer(request, partial(tasks.make_questions, given), "json")


@router.get("/progress/{job}.json", response_class=JSONResponse)
async def get_progress(job: str) -> Response:
    """The work, done and total of the book whose request has this X-Maze-Job header."""
    return JSONResponse(progress.of_job(job), headers=NO_STORE)


@router.get("/themes.json", response_class=JSONResponse)
async def get_themes() -> list[dict[str, Any]]:
    """The built-in themes, each as its file has it, with its name."""
    return menus.themes()


@router.get("/messages.json", response_class=JSONResponse)
async def get_messages() -> dict[str, str]:
    """The English sentence of every error and note, by its code."""
    return sentences()


@router.post(
    "/book.{format}", openapi_extra=_BOOK, responses=description.responses(get_args(BookFormat))
)
async def post_book(format: BookFormat, request: Request) -> Response:
    """A booklet or a class set. As toml it is the saved plan, and as zip the pack."""
    return await _answer_book(request, partial(tasks.make_book, format=format), format)


@router.post("/book/{page}.svg", openapi_extra=_BOOK, responses=description.responses(["svg"]))
async def post_page(page: Annotated[int, Path(ge=1)], request: Request) -> Response:
    """One page of a book, from 1, in reading order. Send a plan, so that no maze is chosen."""
    return await _answer_book(request, partial(tasks.make_page, number=page), "svg")


@router.post(
    "/cover.{format}", openapi_extra=_BOOK, responses=description.responses(get_args(CoverFormat))
)
async def post_cover(format: CoverFormat, request: Request) -> Response:
    """The wrap-around cover of a paperback."""
    return await _answer_book(request, partial(tasks.make_cover, format=format), format)


@router.post("/plan.json", openapi_extra=_BOOK, responses=_JSON)
async def post_plan(request: Request) -> Response:
    """A book's plan, with its mazes, pages, paper, spine and notes. Lengths are in mm."""
    return await _answer_book(request, tasks.make_outline, "json")


@router.post("/names.json", openapi_extra=_CLASS_LIST, responses=_JSON)
async def post_names(request: Request) -> Response:
    """The children of a class list, each with a name and a level, and notes on how it was read."""
    return await _answer_class_list(request, tasks.make_names)


@router.post("/columns.json", openapi_extra=_CLASS_LIST, responses=_JSON)
async def post_columns(request: Request) -> Response:
    """The first rows of a class list, and its name_columns, which are empty if in doubt."""
    return await _answer_class_list(request, tasks.make_columns)


# Having a worker answer


async def _get_maze(request: Request, given: RawOptions, format: str) -> Response:
    """Answer a GET for a maze, which may be cached if it has a seed or an ID."""
    limits = request.app.state.limits
    check_maze(given, format, limits)
    headers = NO_STORE
    if {"seed", "id"} & given.keys():
        tag = _etag(given, format)
        headers = {"ETag": f"W/{tag}", "Cache-Control": _CACHE_A_DAY, "Vary": VARY}
        if tag in request.headers.get("if-none-match", ""):
            return Response(status_code=304, headers=headers)
    with request.app.state.scheduler.slot():
        job = partial(tasks.make_maze, given, format, limits)
        return await _answer(request, job, format, headers)


def _etag(given: RawOptions, format: str) -> str:
    """Return a hash of the request and not of the response, so that a match costs no drawing."""
    question = repr((VERSION, os.environ.get(PAPER_VARIABLE), format, sorted(given.items())))
    return f'"{sha256(question.encode()).hexdigest()[:32]}"'


async def _answer_book(request: Request, make: Callable[..., Output], format: str) -> Response:
    state = request.app.state
    followed = progress.followed(request.headers.get(progress.HEADER))
    with state.scheduler.slot(is_book=True), followed as report:
        book = (await _read_book(request))._replace(progress=report)
        job = partial(make, book, limits=state.limits, cache=SharedCache())
        return await _answer(request, job, format, is_book=True)


async def _answer_class_list(request: Request, make: Callable[..., Output]) -> Response:
    with request.app.state.scheduler.slot():
        job = partial(make, await _read_book(request), request.app.state.limits)
        return await _answer(request, job, "json")


async def _answer(
    request: Request,
    job: Callable[[], Output],
    format: str,
    headers: Mapping[str, str] = NO_STORE,
    is_book: bool = False,
) -> Response:
    output = await request.app.state.scheduler.run(job, request.is_disconnected, is_book)
    return file_response(request, output, format, headers)


# Reading a request's body


async def _read_form(
    request: Request, known: offered.Fields, uploads: tuple[str, ...]
) -> dict[str, Any]:
    _refuse_query(request)
    kind = request.headers.get("content-type", _MULTIPART).lower()
    if not kind.startswith((_MULTIPART, _URLENCODED)):
        raise InputError("request_not_form")
    async with request.form(max_files=_MOST_MAZE_UPLOADS, max_fields=_MOST_FIELDS) as form:
        fields = [(k, v if isinstance(v, str) else await v.read()) for k, v in form.multi_items()]
        chosen = {k for k, v in form.multi_items() if not isinstance(v, str) and v.filename}
    for name, content in fields:
        if name in chosen and not content:
            raise InputError("file_empty", name)
    return options_in_fields(fields, known, uploads)


async def _read_book(request: Request) -> BookRequest:
    _refuse_query(request)
    kind = request.headers.get("content-type", "").lower()
    if kind.startswith(_MULTIPART):
        return await _book_form(request)
    body = await _body(request)
    # curl calls any body a form, so JSON is known by how it begins.
    if not (kind.startswith(_URLENCODED) and body[:1].isalpha() and b"=" in body):
        return BookRequest(body)
    return _book_request(parse_qsl(body.decode(errors="replace"), keep_blank_values=True), [])


async def _book_form(request: Request) -> BookRequest:
    fields, uploads, state = [], [], request.app.state
    most_fields = _MOST_FIELDS + _MOST_BOOK_UPLOADS
    async with request.form(max_files=_MOST_BOOK_UPLOADS, max_fields=most_fields) as form:
        for name, value in form.multi_items():
            is_kept = kept_uploads.FIELD.fullmatch(name)
            if isinstance(value, str) and is_kept:
                uploads.append(Upload(name, value, state.kept_uploads.recall(name, value)))
            elif isinstance(value, str):
                fields.append((name, value))
            elif content := await value.read():
                uploads.append(Upload(name, value.filename or "", content))
                if is_kept:
                    state.kept_uploads.keep(name, content)
            elif value.filename:  # with no name, it is a control left blank
                raise InputError("upload_empty", name, name=value.filename)
    if sum(len(upload.content) for upload in uploads) > state.limits.max_body:
        raise InputError("request_too_large", megabytes=state.limits.max_body / 1e6)
    return _book_request(fields, uploads)


def _book_request(fields: list[tuple[str, str]], uploads: list[Upload]) -> BookRequest:
    books = [text.encode() for name, text in fields if name == "book"]
    books += [upload.content for upload in uploads if upload.field == "book"]
    if len(books) > 1:
        raise InputError("request_field_twice", "book")
    others = tuple(field for field in fields if field[0] != "book")
    return BookRequest(
        b"".join(books), True, others, tuple(u for u in uploads if u.field != "book")
    )


async def _body(request: Request) -> bytes:
    """Read the body. While a large one arrives it waits on the disk, as a form's files do."""
    with SpooledTemporaryFile(_BODY_IN_MEMORY) as spool:
        async for piece in request.stream():
            spool.write(piece)
        spool.seek(0)
        return spool.read()


def _refuse_query(request: Request) -> None:
    if request.query_params:
        name = next(iter(request.query_params))
        raise InputError("request_query_in_post", name)
