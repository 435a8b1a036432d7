"""The HTTP API for books and class lists."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Literal, get_args

from fastapi import APIRouter, Path, Request, Response

from mazeprint.web import book_work, description
from mazeprint.web.asking import answer, read_book
from mazeprint.web.shelf import SharedShelf
from mazeprint.web.work import Made

router = APIRouter(prefix="/api", default_response_class=Response)

BookFormat = Literal["pdf", "json", "toml", "zip"]
CoverFormat = Literal["pdf", "svg"]
_BOOK, _CLASS_LIST = description.book_body(), description.class_list_body()
_JSON = description.responses(["json"])


@router.post(
    "/book.{format}", openapi_extra=_BOOK, responses=description.responses(get_args(BookFormat))
)
async def post_book(format: BookFormat, request: Request) -> Response:
    """A booklet or a class set. As toml it is the saved plan, and as zip the pack."""
    return await _of_book(request, partial(book_work.make_book, format=format), format)


@router.post("/book/{page}.svg", openapi_extra=_BOOK, responses=description.responses(["svg"]))
async def post_page(page: Annotated[int, Path(ge=1)], request: Request) -> Response:
    """One page of a book, from 1, in reading order. Send a plan, so that no maze is chosen."""
    return await _of_book(request, partial(book_work.make_page, number=page), "svg")


@router.post(
    "/cover.{format}", openapi_extra=_BOOK, responses=description.responses(get_args(CoverFormat))
)
async def post_cover(format: CoverFormat, request: Request) -> Response:
    """The wrap-around cover of a paperback."""
    return await _of_book(request, partial(book_work.make_cover, format=format), format)


@router.post("/plan.json", openapi_extra=_BOOK, responses=_JSON)
async def post_plan(request: Request) -> Response:
    """A book's plan, with its mazes, pages, paper, spine and notes. Lengths are in mm."""
    return await _of_book(request, book_work.make_outline, "json")


@router.post("/names.json", openapi_extra=_CLASS_LIST, responses=_JSON)
async def post_names(request: Request) -> Response:
    """The children of a class list, each with a name and a level, and notes on how it was read."""
    return await _of_class_list(request, book_work.make_names)


@router.post("/columns.json", openapi_extra=_CLASS_LIST, responses=_JSON)
async def post_columns(request: Request) -> Response:
    """The first rows of a class list, and its name_columns, which are empty if in doubt."""
    return await _of_class_list(request, book_work.make_columns)


async def _of_book(request: Request, make: Callable[..., Made], format: str) -> Response:
    state = request.app.state
    with state.pool.place(is_book=True):
        job = partial(make, await read_book(request), limits=state.limits, shelf=SharedShelf())
        return await answer(request, job, format, is_book=True)


async def _of_class_list(request: Request, make: Callable[..., Made]) -> Response:
    with request.app.state.pool.place():
        job = partial(make, await read_book(request), request.app.state.limits)
        return await answer(request, job, "json")
