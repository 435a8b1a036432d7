"""Files and errors as HTTP responses."""

import json
import re
import unicodedata
from collections.abc import Iterable, Mapping
from urllib.parse import quote

from fastapi import Request, Response

from mazeprint.errors import InputError, NoRouteError
from mazeprint.options import values
from mazeprint.web.tasks import Output

MEDIA_TYPES = {
    "pdf": "application/pdf",
    "svg": "image/svg+xml",
    "png": "image/png",
    "json": "application/json",
    "txt": "text/plain",
    "toml": "application/toml",
    "zip": "application/zip",
    "jpg": "image/jpeg",
}
FLAGS_HEADER = "X-Maze-Flags"  # with it, messages name options as flags, which are easy to find
NO_STORE = {"Cache-Control": "no-store"}
_TAKES_A_FILE = re.compile(r"/api/(solve|picture)\.")
_RETRY_SECONDS = 5
_NOTES_BYTES = 2400  # nginx refuses an answer whose headers come to over 4 kB
_SHORTEST_NOTE, _LONGEST_NAME = 20, 80  # characters


def file_response(
    request: Request, made: Output, format: str, headers: Mapping[str, str]
) -> Response:
    headers = {**headers, **made.headers}
    if not made.content:
        return Response(status_code=204, headers=headers)
    headers["Content-Disposition"] = _disposition(made.name, format)
    if made.notes:
        headers["X-Maze-Notes"] = _notes_header(_worded(note, request) for note in made.notes)
    return Response(made.content, media_type=MEDIA_TYPES[format], headers=headers)


def _notes_header(notes: Iterable[str]) -> str:
    """Every note once, as ASCII JSON. Where they are too long together, the longest are cut."""
    plain = list(dict.fromkeys(notes))
    most = max(map(len, plain))
    while True:
        header = json.dumps(
            [note if len(note) <= most else note[: most - 1] + "…" for note in plain]
        )
        if len(header) <= _NOTES_BYTES or most < _SHORTEST_NOTE:
            return header
        most = most * 9 // 10


def _disposition(name: str, format: str) -> str:
    """Only letters with their marks, digits and hyphens, once in ASCII and once in any script."""
    kept = (c if unicodedata.category(c)[0] in "LMN" else " " for c in values.line(name))
    words = (word for word in "".join(kept).split() if any(map(str.isalnum, word)))
    full = "-".join(words)[-_LONGEST_NAME:].strip("-") or "maze"
    unaccented = unicodedata.normalize("NFKD", full).encode("ascii", "ignore").decode()
    plain = "-".join(re.findall("[A-Za-z0-9]+", unaccented)) or "maze"
    return f"inline; filename=\"{plain}.{format}\"; filename*=UTF-8''{quote(full)}.{format}"


def error_response(status: int, cause: str, location: list[str], kind: str) -> Response:
    """In the form that FastAPI's own errors have."""
    body = json.dumps({"detail": [{"loc": location, "msg": cause, "type": kind}]})
    headers = dict(NO_STORE)
    if status == 503:
        headers["Retry-After"] = str(_RETRY_SECONDS)
    return Response(body, status, headers, MEDIA_TYPES["json"])


def refusal(request: Request, error: Exception) -> Response:
    place = ["query" if request.method == "GET" else "body"]
    if not isinstance(error, InputError):
        kind = "no_route" if isinstance(error, NoRouteError) else "value_error"
        return error_response(422, _worded(str(error), request), [*place, "file"], kind)
    field = error.field
    if not field and _TAKES_A_FILE.search(request.url.path):
        field = "file"
    if field in request.path_params:
        place = ["path"]
    cause = _worded(str(error) if error.where else error.cause, request)
    return error_response(422, cause, [*place, field] if field else place, "value_error")


def _worded(message: str, request: Request) -> str:
    """Options are named as flags in messages, and here they have no dashes."""
    if FLAGS_HEADER in request.headers:
        return message
    return re.sub(r"(?<![\w-])--([a-z-]+)", lambda flag: flag[1].replace("-", "_"), message)
