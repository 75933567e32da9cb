"""What the research tasks hand on through XCom.

Anyone who can open a DAG in Airflow can read its XCom and its logs. Unless all of them may also read the library,
every string that could repeat a source is kept in the catalog, and XCom holds its id. For a draft, and while a tag
is restricted, the whole record is: its ids and counts would tell of what is hidden.
"""

import os
from collections.abc import Callable
from typing import Any, TypeVar

from sourcebook.catalog import Catalog
from sourcebook.catalog.restrictions import is_withheld
from sourcebook.orchestration.configuration import ALL_MAY_READ
from sourcebook.orchestration.paths import airflow_folder
from sourcebook.records.base import Record
from sourcebook.research.steps import PurgedError
from sourcebook.research.store import load_texts, save_texts

Form = TypeVar("Form", bound=Record)

PROGRESS, QUOTES = "progress", "quotes"
KEYS = ("return_value", PROGRESS, QUOTES)

_SEALED = "sealed:"
# Fields that hold only ids, dates and words of our own. Any other is sealed, so a new field is safe by default.
_PLAIN = {
    *("id", "version", "evidence", "basis", "source", "target", "origin", "depends_on", "sub_question", "report_id"),
    *("state", "status", "validity", "relation", "support_level", "role", "code", "kind", "store", "change", "as_of"),
}
_WHOLE = {"statement", "structured_data", "values"}  # These hold a source's figures too, as numbers.


def may_quote(catalog: Catalog, run_id: str | None = None) -> bool:
    return os.environ.get(ALL_MAY_READ, "").lower() == "true" and not is_withheld(catalog, run_id)


def may_log_quotes(catalog: Catalog, run_id: str) -> bool:
    """Only where a purge finds every copy. Any Airflow but the home's own may echo a log, or ship it elsewhere."""
    from airflow.sdk import conf

    is_own = conf.get("logging", "base_log_folder") == str(airflow_folder(catalog.settings) / "logs")
    return may_quote(catalog, run_id) and is_own and not conf.getboolean("logging", "remote_logging")


def packed(catalog: Catalog, run_id: str, record: Record) -> Any:
    """A quote is sealed wherever it runs, so that none is ever taken from XCom."""
    texts: dict[str, Any] = {}
    is_open = may_quote(catalog, run_id)

    def seal(field: str, value: Any) -> Any:
        plain = field in _PLAIN or (is_open and field != "quote") or not value
        if plain and not _is_sealed(value):
            return value
        key = os.urandom(8).hex()  # Not a hash, against which a guess could be tested.
        texts[key] = value
        return _SEALED + key

    whole = record.model_dump(mode="json", exclude_defaults=True)
    dumped = seal("", whole) if is_withheld(catalog, run_id) else _each_text(whole, seal)
    save_texts(catalog, run_id, texts)
    return dumped


def unpacked(catalog: Catalog, run_id: str, form: type[Form], dumped: Any) -> Form:
    keys: set[str] = set()
    _each_text(dumped, lambda _, value: keys.add(value.removeprefix(_SEALED)) if _is_sealed(value) else None)
    texts = load_texts(catalog, run_id, keys)
    if dumped is None or keys - texts.keys():
        raise PurgedError
    opened = _each_text(dumped, lambda _, value: texts[value.removeprefix(_SEALED)] if _is_sealed(value) else value)
    return form.model_validate(opened)


def _is_sealed(value: Any) -> bool:
    return isinstance(value, str) and value.startswith(_SEALED)


def _each_text(value: Any, change: Callable[[str, Any], object], field: str = "") -> Any:
    if isinstance(value, str) or field in _WHOLE:
        return change(field, value)
    if isinstance(value, dict):
        return {name: _each_text(inner, change, name) for name, inner in value.items()}
    return [_each_text(inner, change, field) for inner in value] if isinstance(value, list) else value
