"""The OpenAPI description of each route, made from the options that it takes."""

from collections.abc import Iterable
from typing import Any

from pydantic import TypeAdapter
from pydantic.fields import FieldInfo

from mazeprint import puzzles
from mazeprint.options.book import BookOptions, Child, Kept
from mazeprint.web import offered
from mazeprint.web.offered import Fields
from mazeprint.web.responses import MEDIA_TYPES

Schema = dict[str, Any]

_TEXT: Schema = {"type": "string"}
_UPLOAD: Schema = {"type": "string", "format": "binary"}
_PAIRS: Schema = {"type": "array", "items": _TEXT}  # a query or a form has no tables
_FORM = "multipart/form-data"
_MESSAGES: Schema = {"type": "array", "items": {"type": "object"}}
_PROBLEM = {
    "type": "object",
    "required": ["loc", "msg", "type", "ctx"],
    "properties": {
        "loc": {"type": "array", "items": _TEXT, "description": "Where: the last is the field."},
        "msg": _TEXT | {"description": "The cause, in English."},
        "type": _TEXT | {"description": "Its stable code. /api/messages.json lists them."},
        "ctx": {"type": "object", "description": "The values that its sentence names."},
        "places": _MESSAGES | {"description": "What it is about, from the widest, with codes."},
        "hints": _MESSAGES | {"description": "Further advice, with codes."},
    },
}
_ERROR = {"type": "object", "properties": {"detail": {"type": "array", "items": _PROBLEM}}}
_ERRORS = {
    "400": "The form cannot be parsed.",
    "404": "There is no such route.",
    "408": "The upload stalled.",
    "413": "The body is over the limit.",
    "422": "An option or a file is wrong or over a limit, or a maze has no route.",
    "500": "A fault of the server, which it has logged.",
    "503": "The queue is full, or a worker stopped. Retry-After says when to try again.",
    "504": "The work ran out of time.",
}
_HEADERS = {
    "X-Maze-Id": "The ID, if the answer is one of our mazes.",
    "X-Maze": "JSON with its puzzle, level, scene, grid, shape, loops and weave, and how many "
    "of the first notes are about the maze and not its page.",
    "X-Picture": "From /api/picture.jpg: JSON with the true width and height, and the pages.",
    "X-Maze-Notes": "A JSON list of warnings and advice, if there are any.",
    "X-Maze-Coded-Notes": "In place of X-Maze-Notes, if the request has the header X-Maze-Codes: "
    "the notes with their codes and values.",
    "ETag": "On a GET with a seed or an ID.",
}


def schema_of(field: FieldInfo) -> Schema:
    """Return an option's JSON schema, without null: an option that has no value is left out."""
    schema = TypeAdapter(field.rebuild_annotation()).json_schema()
    kinds = [kind for kind in schema.pop("anyOf", []) if kind != {"type": "null"}]
    if len(kinds) > 1:
        return schema | {"anyOf": kinds}
    return schema | kinds[0] if kinds else schema


def choices_of(field: FieldInfo) -> list[str | int]:
    """Return the values that an option or its items may have, or none if it takes any value."""
    schema = schema_of(field)
    first, *_ = schema.get("anyOf") or [schema.get("items", schema)]
    return list(first.get("enum", ()))


def _object(fields: Fields, **special: Schema) -> Schema:
    described = {
        name: special.get(name) or schema_of(field) | {"description": field.description or name}
        for name, field in fields.items()
    }
    return {"type": "object", "properties": described | special, "additionalProperties": False}


def _body(schemas: dict[str, Schema]) -> Schema:
    content = {media_type: {"schema": schema} for media_type, schema in schemas.items()}
    return {"requestBody": {"required": True, "content": content}}


def query(fields: Fields) -> Schema:
    return {
        "parameters": [
            {
                "name": name,
                "in": "query",
                "description": field.description,
                "schema": _PAIRS if name == "words" else schema_of(field),
            }
            for name, field in fields.items()
        ]
    }


def form(fields: Fields, uploads: Iterable[str], required: str | None = None) -> Schema:
    special = dict.fromkeys(uploads, _UPLOAD) | ({"words": _PAIRS} if "words" in fields else {})
    schema = _object(fields, **special)
    return _body({_FORM: schema | ({"required": [required]} if required else {})})


def _names() -> Schema:
    child = _object(Child.model_fields) | {"required": ["name"]}
    return {"type": "array", "items": {"anyOf": [_TEXT, child]}, "description": "A class list."}


def class_list_body() -> Schema:
    names = ("name_column", "sheet", "lang", "encoding")
    reading = {name: BookOptions.model_fields[name] for name in names}
    listed = _object({n: f for n, f in reading.items() if n in offered.BOOK}, names=_names())
    form = _object(reading, names=_UPLOAD | {"description": "A file, or pasted text."})
    required = {"required": ["names"]}
    return _body({MEDIA_TYPES["json"]: listed | required, _FORM: form | required})


def book_body() -> Schema:
    pin = _object(offered.PIN) | {"required": ["id"]}
    ids = {"type": "array", "items": {"anyOf": [_TEXT, pin]}, "description": "These very mazes."}
    kept = _object(offered.offered(Kept)) | {"required": ["id"]}
    keep = {"type": "array", "items": kept, "description": offered.SECTION["keep"].description}
    section = _object(offered.SECTION, ids=ids, keep=keep)
    sections = {"type": "array", "items": section, "description": "The sections."}
    book = _TEXT | {"description": "The book, as JSON or as a book file."}
    named = _UPLOAD | {"description": "A file that the book names, by this field or its own name."}
    form = {"type": "object", "properties": {"book": book}, "additionalProperties": named}
    body = _object(offered.BOOK, names=_names(), section=sections)
    return _body({MEDIA_TYPES["json"]: body, _FORM: form})


def responses(formats: Iterable[str], cacheable: bool = False) -> dict[int | str, Schema]:
    file = {
        "description": "The file.",
        "content": {MEDIA_TYPES[format]: {} for format in formats},
        "headers": {
            name: {"description": text, "schema": _TEXT} for name, text in _HEADERS.items()
        },
    }
    found: dict[int | str, Schema] = {"200": file}
    if cacheable:
        found["304"] = {"description": "The ETag in If-None-Match still holds."}
    for status, text in _ERRORS.items():
        found[status] = {"description": text, "content": {MEDIA_TYPES["json"]: {"schema": _ERROR}}}
    return found


def maze_responses(formats: Iterable[str], cacheable: bool = False) -> dict[int | str, Schema]:
    """Those of one maze, whose JSON has fields that depend on its kind."""
    fields = {"puzzle": _TEXT | {"description": "Its kind, unless it is a plain maze."}}
    for name in puzzles.FIELDS:
        kinds = " or ".join(kind.name for kind in puzzles.KINDS if name in kind.fields)
        fields[name] = {"description": f"Only if puzzle is {kinds}."}
    about = "A maze's cells, passages, walls and route, and these."
    schema = {"type": "object", "description": about, "properties": fields}
    found = responses(formats, cacheable)
    found["200"]["content"][MEDIA_TYPES["json"]] = {"schema": schema}
    return found
