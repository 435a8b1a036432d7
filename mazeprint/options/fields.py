"""The types of options' values, and how a model of options is checked."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, WithJsonSchema
from pydantic_core import ErrorDetails

from mazeprint.errors import InputError
from mazeprint.options import values

# Lists and tables, and the flag that adds to each.
REPEATABLE = {"words": "word", "exclude": "exclude", "scenery": "scenery", "theme": "theme"}
_MOST_DIGITS, _DEEPEST = 100, 8


def flag_of(name: str) -> str:
    """The option's flag on the command line, without its leading dashes."""
    return REPEATABLE.get(name, name).replace("_", "-")


def option(default: Any, form: str, description: str, **limits: Any) -> Any:
    """`form` and `description` are what --help and the OpenAPI description show."""
    return Field(default, title=form or None, description=description, **limits)


class OneOf:
    """Marks a field as one of these names, in any letter case."""

    def __init__(self, known: Collection[str]) -> None:
        self.known = known

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> Any:
        validator = BeforeValidator(partial(values.choice, known=self.known))
        return validator.__get_pydantic_core_schema__(source, handler)

    def __get_pydantic_json_schema__(self, _schema: Any, _handler: Any) -> dict[str, Any]:
        return {"type": "string", "enum": list(self.known)}


class NameOrFile:
    """Marks a field as one of these names, in any letter case, or else a path."""

    def __init__(self, known: Collection[str]) -> None:
        self.known = known

    def read(self, value: Any) -> Any:
        if not isinstance(value, str):
            return value
        if not value.strip():
            raise InputError("value_empty", known=[*self.known])
        return name if (name := values.tidy(value)) in self.known else Path(value.strip())

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> Any:
        return BeforeValidator(self.read).__get_pydantic_core_schema__(source, handler)

    __get_pydantic_json_schema__ = OneOf.__get_pydantic_json_schema__


def _readable_by(read: Callable[[str], object]) -> BeforeValidator:
    """Check a value but keep it as tidy text, so that it can be written back to a book file."""

    def check(value: Any) -> str:
        read(text := values.tidy(value))
        return text

    return BeforeValidator(check)


class Counts(OneOf):
    """Marks a field as one of these numbers."""

    def __init__(self, *allowed: int) -> None:
        super().__init__(list(map(str, allowed)))

    def __get_pydantic_json_schema__(self, _schema: Any, _handler: Any) -> dict[str, Any]:
        return {"type": "integer", "enum": list(map(int, self.known))}


_TEXT_OR_NUMBER = WithJsonSchema({"anyOf": [{"type": "string"}, {"type": "integer"}]})

Size = Annotated[str, _readable_by(values.size), _TEXT_OR_NUMBER]
Levels = Annotated[str, _readable_by(values.levels), _TEXT_OR_NUMBER]
Length = Annotated[str, _readable_by(values.length)]
Paper = Annotated[str, _readable_by(values.paper), BeforeValidator(values.without_country)]
Poster = Annotated[str, _readable_by(values.poster)]
Position = Annotated[str, _readable_by(values.position)]
Pages = Annotated[str, _readable_by(values.pages), _TEXT_OR_NUMBER]
Color = Annotated[str, BeforeValidator(values.color)]
SheetName = Annotated[str, BeforeValidator(values.line), Field(max_length=200), _TEXT_OR_NUMBER]
Line = Annotated[str, BeforeValidator(values.line)]
Icon = Annotated[str, BeforeValidator(values.icon)]
Paragraphs = Annotated[str, BeforeValidator(values.paragraphs)]
Encoding = Annotated[str, BeforeValidator(values.encoding)]
Listed = BeforeValidator(values.listed)
Wording = Annotated[dict[str, str], BeforeValidator(values.wording)]


class Options(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)

    @classmethod
    def read(cls, given: Mapping[str, Any]) -> Self:
        """Check the options given. None stands for one that was not."""
        _check_numbers(given)
        try:
            checked = cls.model_validate({k: v for k, v in given.items() if v is not None})
        except ValidationError as error:
            raise explain(error.errors()[0], cls.model_fields) from None
        _check_numbers(checked.given())  # which may have come as text
        return checked

    @classmethod
    def among(cls, given: Mapping[str, Any]) -> dict[str, Any]:
        """The part of a wider set of options that belongs to this model."""
        return {name: value for name, value in given.items() if name in cls.model_fields}

    def refuse_rivals(self, rivals: Iterable[Iterable[str]]) -> None:
        """At most one of each group may be given."""
        for group in rivals:
            given = [name for name in group if getattr(self, name, None)]
            if len(given) > 1:
                raise InputError("options_exclusive", given[1], first=given[0], second=given[1])

    def named_files(self) -> Iterator[tuple[str, Path]]:
        """Every path among these options, at any depth, with the name of its option."""
        for name, value in self.given().items():
            for item in value if isinstance(value, list) else [value]:
                if isinstance(item, Options):
                    yield from item.named_files()
                elif isinstance(item, Path):
                    yield name, item

    def files(self) -> list[Path]:
        return [path for _, path in self.named_files()]

    def given(self) -> dict[str, Any]:
        return {name: value for name, value in self if name in self.model_fields_set}


def _check_numbers(value: Any, name: str | None = None, depth: int = _DEEPEST) -> None:
    """Python refuses to write out a number of thousands of digits, even in a message."""
    if isinstance(value, int) and abs(value) >= 10**_MOST_DIGITS:
        raise InputError("value_too_many_digits", name, limit=_MOST_DIGITS)
    if depth and isinstance(value, Mapping):
        for inner_name, inner in value.items():
            _check_numbers(inner, str(inner_name), depth - 1)
    elif depth and isinstance(value, list | tuple):
        for item in value:
            _check_numbers(item, name, depth - 1)


# For each of pydantic's findings: our code, and the values that its sentence names.
_FINDINGS = {
    "int_parsing_size": ("value_too_many_digits", "limit"),
    "greater_than_equal": ("value_too_low", "value", "ge"),
    "less_than_equal": ("value_too_high", "value", "le"),
    "too_long": ("value_too_many_items", "actual_length", "max_length"),
    "string_too_long": ("value_too_long", "max_length"),
    "int_parsing": ("value_not_whole_number", "value"),
    "int_from_float": ("value_not_whole_number", "value"),
    "bool_parsing": ("value_not_true_or_false", "value"),
    "path_type": ("value_not_file_name", "value"),
    "missing": ("option_missing",),
}


def explain(problem: ErrorDetails, known: Collection[str]) -> InputError:
    """One of pydantic's findings, in our words."""
    facts = {"value": str(problem["input"]), "limit": _MOST_DIGITS} | problem.get("ctx", {})
    field, finding = str(problem["loc"][0]) if problem["loc"] else None, problem["type"]
    if isinstance(ours := facts.get("error"), InputError):
        return ours if ours.field or ours.where else InputError(ours.cause, field)
    if finding == "extra_forbidden":
        return values.unknown_option(field or "", known)
    if finding == "too_long" and isinstance(problem["input"], str):
        finding = "string_too_long"
    if finding not in _FINDINGS:
        return InputError("value_invalid", field, reason=problem["msg"].removeprefix("Input "))
    code, *named = _FINDINGS[finding]
    return InputError(code, field, **{name: facts[name] for name in named})
