"""Turns files and errors into HTTP responses."""

import json
import re
import unicodedata
from collections.abc import Mapping
from urllib.parse import quote

from fastapi import Request, Response

from mazeprint.errors import InputError, MazeprintError
from mazeprint.options import values
from mazeprint.web.coded import as_object, english, notes_header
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
NO_STORE = {"Cache-Control": "no-store"}
_WANTS_FLAGS, _WANTS_CODES = "X-Maze-Flags", "X-Maze-Codes"  # headers of a request
VARY = f"{_WANTS_FLAGS}, {_WANTS_CODES}"

# The status of each error that is not about an option or an upload. All others are 422.
_STATUSES = {
    "request_bad_form": 400,
    "request_cut_short": 400,
    "request_no_such_route": 404,
    "request_wrong_method": 405,
    "upload_stalled": 408,
    "request_too_large": 413,
    "server_fault": 500,
    "request_withdrawn": 503,
    "server_busy": 503,
    "server_cannot_write": 503,
    "server_stopping": 503,
    "server_worker_stopped": 503,
    "server_timeout": 504,
}
_TAKES_A_FILE = re.compile(r"/api/(solve|picture)\.")
_RETRY_SECONDS = 5
_LONGEST_NAME = 80  # characters


def file_response(
    request: Request, output: Output, format: str, headers: Mapping[str, str]
) -> Response:
    headers = {**headers, **output.headers}
    if not output.content:
        return Response(status_code=204, headers=headers)
    headers["Content-Disposition"] = _disposition(output.name, format)
    has_flags = _WANTS_FLAGS in request.headers
    notes = [as_object(note, has_flags) for note in dict.fromkeys(output.notes)]
    if notes and _WANTS_CODES in request.headers:  # the two would not fit together
        headers["X-Maze-Coded-Notes"] = notes_header(notes)
    elif notes:
        headers["X-Maze-Notes"] = notes_header([note["msg"] for note in notes])
    return Response(output.content, media_type=MEDIA_TYPES[format], headers=headers)


def error_response(request: Request, error: MazeprintError) -> Response:
    """Return an error in the form that FastAPI's own errors have."""
    has_flags = _WANTS_FLAGS in request.headers
    status = _STATUSES.get(error.code, 422)
    where = error.where if isinstance(error, InputError) else ()
    location = _location(request, error) if status == 422 else []
    problem = {"loc": location, **as_object(error.cause.at(*where), has_flags)}
    if where:  # the sentence then names the field too
        problem["msg"] = english(str(error), has_flags)
    headers = dict(NO_STORE)
    if status == 503:
        headers["Retry-After"] = str(_RETRY_SECONDS)
    if error.code in ("upload_stalled", "server_stopping"):  # the rest of the body is not awaited
        headers["Connection"] = "close"
    return Response(json.dumps({"detail": [problem]}), status, headers, MEDIA_TYPES["json"])


def _location(request: Request, error: MazeprintError) -> list[str]:
    """Return the part of the request that an error is about, and then its field if it has one."""
    field = error.field if isinstance(error, InputError) else "file"
    if not field and _TAKES_A_FILE.search(request.url.path):
        field = "file"
    if field in request.path_params:
        return ["path", str(field)]
    part = "query" if request.method == "GET" else "body"
    return [part, field] if field else [part]


def _disposition(name: str, format: str) -> str:
    """Return a file name of only letters, digits and hyphens, both in ASCII and in any script."""
    kept = (c if unicodedata.category(c)[0] in "LMN" else " " for c in values.line(name))
    words = (word for word in "".join(kept).split() if any(map(str.isalnum, word)))
    full = "-".join(words)[-_LONGEST_NAME:].strip("-") or "maze"
    unaccented = unicodedata.normalize("NFKD", full).encode("ascii", "ignore").decode()
    plain = "-".join(re.findall("[A-Za-z0-9]+", unaccented)) or "maze"
    return f"inline; filename=\"{plain}.{format}\"; filename*=UTF-8''{quote(full)}.{format}"
