"""An amendment to an SEC filing gives the whole text of each item that it amends, and leaves the rest standing."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from sourcebook.provenance.cues import CUES
from sourcebook.provenance.headers import plainly_spaced
from sourcebook.provenance.references import Reference

ITEM = "Item "
_SOME_ITEM, _AT_THE_END = f"{ITEM}?", f"{ITEM}at the end"


def as_amendments(stated: Sequence[Reference], text: str) -> list[Reference]:
    """The filings that it follows are amended in its items, and not replaced."""
    items = tuple(dict.fromkeys(name for _, name in _items(text)))
    # Every amendment lists its own exhibits. The financial statements often stand after the original's list.
    own = tuple(name for name in items if not CUES["closing_item"].search(name))
    if any(CUES["statements_item"].search(name) for name in own):
        own += (_AT_THE_END,)
    clauses = own if items else (_SOME_ITEM,)
    return [replace(r, relation="amends", clauses=clauses) if r.relation == "replaces" else r for r in stated]


def is_in_item(name: str, text: str, offset: int) -> bool | None:
    """Null where either filing does not show its items, or the two give this number different titles."""
    if name == _SOME_ITEM or not _items(text):
        return None
    held = next((item for start, item in reversed(_items(text)) if start <= offset), "")
    if name == (_AT_THE_END if CUES["closing_item"].search(held) else held):
        return True
    is_retitled = name.split()[:2] == held.split()[:2] and all(item != name for _, item in _items(text))
    return None if is_retitled else False


@lru_cache(maxsize=8)
def _items(text: str) -> list[tuple[int, str]]:
    """Each is named with its title's first word, since the two parts of a 10-Q use the same numbers."""
    headings = CUES["item_heading"].finditer(plainly_spaced(text))
    return [(found.start(), f"{ITEM}{found[1].upper()} ({found[2].lower()})") for found in headings]
