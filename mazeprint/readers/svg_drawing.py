"""Draws an SVG with resvg, in a confined process. What would come out wrong is refused.

Its CSS is first worked out as a browser would, and rewritten in the older forms that resvg knows.
"""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from tempfile import TemporaryFile
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import cssselect2
import tinycss2
from resvg_py import svg_to_bytes
from tinycss2.color4 import parse_color

from mazeprint.errors import InputError

_HELD_WITHIN = re.compile(r"#|data:image/(png|jpe?g|gif|webp);base64,", re.IGNORECASE)
_SANS = "Noto Sans"
# resvg draws on past what it does not understand, and tells only its log. A dead link, or a
# value with no function in it such as "null", is a slip that a browser ignores too.
_BAD_VALUE = re.compile(r"Failed to parse (\S+) value: '(?!url\()(.{0,40}\(.{0,60})'")
_NO_FONT = re.compile(r"No fonts with a (.)/U\+")
# resvg shapes a run of one direction as one script, and would misspell Hindi that follows English.
_INDIC = re.compile("[\u0900-\u0dff\u1000-\u109f\u1780-\u17ff][^A-Za-z]*")
_NEW_RUN = "\N{LEFT-TO-RIGHT MARK}\N{RIGHT-TO-LEFT MARK}\N{LEFT-TO-RIGHT MARK}"

_AS_EMOJI = "\N{VARIATION SELECTOR-16}"  # resvg finds no font for an emoji that has it


def as_png(data: bytes, field: str | None, side: int, fonts: list[str]) -> bytes:
    try:
        root = ElementTree.fromstring(data.lstrip())
        _check_drawable(root)
        inline_styles(root)
        _prepare_text(root)
        return _drawn(ElementTree.tostring(root, "unicode"), side, fonts)
    except InputError as error:
        raise InputError(error.cause, field) from None
    except (ElementTree.ParseError, ValueError, LookupError, RecursionError) as error:
        raise InputError("svg_damaged", field, reason=error) from None


def _local(name: str) -> str:
    return name.split("}")[-1]


def _check_drawable(root: Element) -> None:
    with_fallback = set(root.iterfind(".//{*}switch/*"))
    for element in root.iter():
        tag = _local(element.tag)
        links = (value for name, value in element.items() if _local(name) == "href")
        if tag != "a" and not all(_HELD_WITHIN.match(link.strip()) for link in links):
            raise InputError("svg_links_to_file")
        is_html = tag == "foreignObject" and element not in with_fallback
        if is_html and "".join(element.itertext()).strip():
            raise InputError("svg_html_text")


def _prepare_text(root: Element) -> None:
    for text in root.iterfind(".//{*}text"):
        for part in text.iter():
            part.text, part.tail = _for_shaping(part.text or ""), _for_shaping(part.tail or "")


def _for_shaping(text: str) -> str:
    return _INDIC.sub(rf"{_NEW_RUN}\g<0>", text.replace(_AS_EMOJI, ""))


def _drawn(svg: str, side: int, fonts: list[str]) -> bytes:
    with TemporaryFile() as log:
        os.dup2(log.fileno(), 1)
        png = svg_to_bytes(
            svg,
            width=side,
            height=side,
            dpi=96,
            log_information=True,
            skip_system_fonts=True,
            font_files=fonts,
            font_family=_SANS,
            serif_family=_SANS,
            sans_serif_family=_SANS,
        )
        log.seek(0)
        said = log.read().decode(errors="replace")
    if found := _BAD_VALUE.search(said):
        raise InputError("svg_unsupported_value", property=found[1], value=found[2])
    if found := _NO_FONT.search(said):
        raise InputError("svg_missing_glyph", character=found[1])
    return png


Tokens = list[Any]
Values = dict[str, Tokens]  # by the name of a property or variable

_COLOURED = {"fill", "stroke", "color", "stop-color", "flood-color", "lighting-color"}
_NO_COLOURS = {"none", "inherit", "initial", "context-fill", "context-stroke"}


class _UnsetError(Exception):
    """A variable has no value, so neither has the property that uses it."""


def inline_styles(root: Element) -> None:
    """Write all the CSS that applies to each element into its `style`, and empty the sheets."""
    rules = _take_rules(root)
    variables: dict[Element | None, Values] = {None: {}}
    for node in cssselect2.ElementWrapper.from_xml_root(root).iter_subtree():
        element, declared = node.etree_element, _declared(node, rules)
        own = {name: declared.pop(name) for name in list(declared) if name.startswith("--")}
        if own and node.local_name == "use":  # what it shows would differ from place to place
            raise InputError("svg_variable_on_use")
        variables[element] = variables[node.parent and node.parent.etree_element] | own
        for name in _COLOURED:
            element.attrib.pop(name, None)
        element.set("style", ";".join(_plain_declarations(declared, variables[element])))


def _take_rules(root: Element) -> Any:
    rules = cssselect2.Matcher()
    for sheet in root.iterfind(".//{*}style"):
        for rule in tinycss2.parse_stylesheet(sheet.text or ""):
            if rule.type == "qualified-rule":
                with suppress(cssselect2.SelectorError):  # a browser skips that rule too
                    for selector in cssselect2.compile_selector_list(rule.prelude):
                        rules.add_selector(selector, tinycss2.serialize(rule.content))
        sheet.text = None
    return rules


def _declared(node: Any, rules: Any) -> Values:
    """The cascade: attributes, then rules by their weight, then its style, then `!important`."""
    attributes = dict(node.etree_element.attrib)
    style = attributes.pop("style", "")
    blocks = [
        *(f"{name}:{v}" for name, v in attributes.items() if name in _COLOURED or "var(" in v),
        *(block for _, _, pseudo_element, block in rules.match(node) if not pseudo_element),
        style,
    ]
    found = [declaration for block in blocks for declaration in _declarations(block)]
    return {one.name: one.value for one in sorted(found, key=lambda one: one.important)}


@cache
def _declarations(block: str) -> list[Any]:
    parts = tinycss2.parse_blocks_contents(block)
    return [part for part in parts if part.type == "declaration" and not _is_invalid_colour(part)]


def _is_invalid_colour(declaration: Any) -> bool:
    """Whether it is like `fill: null`, which a browser ignores and resvg paints black."""
    if declaration.name not in _COLOURED:
        return False
    text = tinycss2.serialize(declaration.value).strip().lower()
    return "(" not in text and text not in _NO_COLOURS and parse_color(text) is None


def _plain_declarations(declared: Values, variables: Values) -> Iterator[str]:
    for name, value in declared.items():
        with suppress(_UnsetError):
            text = _substituted(value, variables).strip()
            yield f"{name}:{_plain_colour(text) if name in _COLOURED else text}"


def _substituted(tokens: Tokens, variables: Values) -> str:
    return "".join(
        _called(token, variables) if token.type == "function" else token.serialize()
        for token in tokens
        if token.type != "comment"
    )


def _called(function: Any, variables: Values) -> str:
    arguments = function.arguments
    comma = arguments.index(",") if "," in arguments else len(arguments)
    first, rest = arguments[:comma], arguments[comma + 1 :]
    if function.lower_name == "light-dark":  # paper is light
        return _substituted(first, variables)
    if function.lower_name != "var":
        return f"{function.name}({_substituted(arguments, variables)})"
    if not (value := variables.get(tinycss2.serialize(first).strip(), rest)):
        raise _UnsetError
    return _substituted(value, variables)


@cache
def _plain_colour(text: str) -> str:
    colour = parse_color(text)
    if colour == "currentcolor":
        return "currentColor"
    if colour is None or colour.space not in ("srgb", "hsl", "hwb"):
        return text
    return "#" + bytes(round(255 * min(max(part, 0), 1)) for part in colour.to("srgb")).hex()
