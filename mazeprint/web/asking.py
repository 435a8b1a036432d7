"""What all the routes do alike: read a request's body, and have a worker answer it."""

from collections.abc import Callable, Mapping
from tempfile import SpooledTemporaryFile
from typing import Any
from urllib.parse import parse_qsl

from fastapi import Request, Response

from mazeprint.errors import InputError
from mazeprint.web import offered
from mazeprint.web.book_body import Sent, Upload
from mazeprint.web.given import from_fields
from mazeprint.web.replies import NOT_KEPT, file_reply
from mazeprint.web.work import Made

_MOST_MAZE_UPLOADS, _MOST_BOOK_UPLOADS = 5, 200
_MOST_FIELDS = 100
_HELD_BYTES = 1_000_000  # of a body, in memory
_MULTIPART, _URLENCODED = "multipart/form-data", "application/x-www-form-urlencoded"


async def answer(
    request: Request,
    job: Callable[[], Made],
    format: str,
    headers: Mapping[str, str] = NOT_KEPT,
    is_book: bool = False,
) -> Response:
    made = await request.app.state.pool.run(job, request.is_disconnected, is_book)
    return file_reply(request, made, format, headers)


async def read_form(
    request: Request, known: offered.Fields, uploads: tuple[str, ...]
) -> dict[str, Any]:
    _refuse_query(request)
    kind = request.headers.get("content-type", _MULTIPART).lower()
    if not kind.startswith((_MULTIPART, _URLENCODED)):
        raise InputError(f"the body must be a form, sent as {_MULTIPART}")
    async with request.form(max_files=_MOST_MAZE_UPLOADS, max_fields=_MOST_FIELDS) as form:
        fields = [(k, v if isinstance(v, str) else await v.read()) for k, v in form.multi_items()]
        chosen = {k for k, v in form.multi_items() if not isinstance(v, str) and v.filename}
    for name, content in fields:
        if name in chosen and not content:
            raise InputError("the file is empty", name)
    return from_fields(fields, known, uploads)


async def read_book(request: Request) -> Sent:
    _refuse_query(request)
    kind = request.headers.get("content-type", "").lower()
    if kind.startswith(_MULTIPART):
        return await _book_form(request)
    body = await _body(request)
    # curl calls any body a form, so JSON is known by how it begins.
    if not (kind.startswith(_URLENCODED) and body[:1].isalpha() and b"=" in body):
        return Sent(body)
    return _sent(parse_qsl(body.decode(errors="replace"), keep_blank_values=True), [])


async def _book_form(request: Request) -> Sent:
    fields, uploads = [], []
    async with request.form(max_files=_MOST_BOOK_UPLOADS, max_fields=_MOST_FIELDS) as form:
        for name, value in form.multi_items():
            if isinstance(value, str):
                fields.append((name, value))
            elif content := await value.read():
                uploads.append(Upload(name, value.filename or "", content))
            elif value.filename:  # with no name, it is a control left blank
                raise InputError(f"the file {value.filename!r} is empty", name)
    return _sent(fields, uploads)


def _sent(fields: list[tuple[str, str]], uploads: list[Upload]) -> Sent:
    books = [text.encode() for name, text in fields if name == "book"]
    books += [upload.content for upload in uploads if upload.field == "book"]
    if len(books) > 1:
        raise InputError("is given twice", "book")
    others = tuple(field for field in fields if field[0] != "book")
    return Sent(b"".join(books), True, others, tuple(u for u in uploads if u.field != "book"))


async def _body(request: Request) -> bytes:
    """While it arrives, a large one waits on the disk, as a form's files do."""
    with SpooledTemporaryFile(_HELD_BYTES) as spool:
        async for piece in request.stream():
            spool.write(piece)
        spool.seek(0)
        return spool.read()


def _refuse_query(request: Request) -> None:
    if request.query_params:
        name = next(iter(request.query_params))
        raise InputError("a POST takes its options in the body, not in the address", name)
