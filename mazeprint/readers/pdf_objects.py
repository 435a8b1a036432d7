"""Getting about among pypdf's objects."""

from collections.abc import Iterator
from typing import Any, TypeVar

from pypdf.generic import DictionaryObject, NameObject, NullObject, PdfObject

Dictionary = TypeVar("Dictionary", bound=DictionaryObject)


def entry(item: Any, *keys: str) -> Any:
    """What the keys lead to, past any references, or None."""
    item = item.get_object() if isinstance(item, PdfObject) else item
    if not keys:
        return None if isinstance(item, NullObject) else item
    return entry(item.get(keys[0]), *keys[1:]) if isinstance(item, dict) else None


def put(dictionary: Dictionary, **entries: PdfObject) -> Dictionary:
    dictionary.update({NameObject(f"/{key}"): value for key, value in entries.items()})
    return dictionary


def dictionaries_in(item: Any, seen: dict[int, Any]) -> Iterator[Any]:
    """Those not yet seen, streams too. Each may be changed before its entries are visited."""
    waiting = [item]
    while waiting:
        item = entry(waiting.pop())
        if isinstance(item, dict | list) and id(item) not in seen:
            seen[id(item)] = item
            if isinstance(item, dict):
                yield item
            waiting.extend(item.values() if isinstance(item, dict) else item)
