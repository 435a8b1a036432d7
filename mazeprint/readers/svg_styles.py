"""An SVG's CSS, worked out as a browser would, and written in the older forms that resvg knows."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import Any
from xml.etree.ElementTree import Element

import cssselect2
import tinycss2
from tinycss2.color4 import parse_color

from mazeprint.errors import InputError

Tokens = list[Any]
Values = dict[str, Tokens]  # by the name of a property or variable

_COLOURED = {"fill", "stroke", "color", "stop-color", "flood-color", "lighting-color"}
_NO_COLOURS = {"none", "inherit", "initial", "context-fill", "context-stroke"}


class _UnsetError(Exception):
    """A variable has no value, so neither has the property that uses it."""


def settle_styles(root: Element) -> None:
    """Each element gets all that applies to it as its own style, and the style sheets go."""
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
    return [part for part in parts if part.type == "declaration" and not _is_slip(part)]


def _is_slip(declaration: Any) -> bool:
    """Such as `fill: null`, which a browser passes over and resvg paints black."""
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
