"""Airflow shows its runs, their forms and their logs to every login. Some work must leave no words there."""

import logging
import traceback
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from pydantic import ValidationError
from sqlalchemy import select

from sourcebook.catalog import Catalog
from sourcebook.catalog.readers import upkeep
from sourcebook.catalog.restrictions import any_restricted, is_withheld
from sourcebook.catalog.tables.library import sources
from sourcebook.records.base import derive_id
from sourcebook.records.errors import SourcebookError, TransientError

UNSAID = "While a tag is restricted, this is shown only in the workbench."
A_DRAFT = "A draft is checked. Only its author can read it, in the workbench."
UPKEEP = ("crawl_sources", "process_documents", "check_index", "rebuild_index", "learn", "review")
"""The DAGs from which nothing is hidden."""

_ALIAS = "source-"
# An error's kind decides whether its task is tried again.
_KINDS = ((TransientError, TransientError), (SourcebookError, SourcebookError), (ValidationError, SourcebookError))


@contextmanager
def discreet(catalog: Catalog, *passing: type[BaseException], run_id: str | None = None) -> Iterator[None]:
    """For work on a draft or on restricted documents: it logs nothing, and an error keeps only its kind and place."""
    if not is_withheld(catalog, run_id):
        yield
        return
    before = logging.root.manager.disable
    logging.disable()
    try:
        yield
    except passing:
        raise
    except Exception as error:
        kind = next((told for raised, told in _KINDS if isinstance(error, raised)), RuntimeError)
        place = "".join(traceback.format_tb(error.__traceback__))
        raise kind(
            f"{type(error).__name__}. Its message may be confidential, and is kept out of this log. "
            f"The workbench has it, or the same command in a terminal.\n{place}"
        ) from None
    finally:
        logging.disable(before)


def aliases(catalog: Catalog, names: Iterable[str]) -> list[str]:
    """What Airflow may call these sources. A source is often named for a folder or a file."""
    return [_alias(name) if name != "inbox" else name for name in names] if any_restricted(catalog) else list(names)


@upkeep()
def source_named(catalog: Catalog, shown: str) -> str:
    """By its alias, or by its own name."""
    if not shown.startswith(_ALIAS):
        return shown
    with catalog.read() as connection:
        return next((name for name in connection.scalars(select(sources.c.name)) if _alias(name) == shown), shown)


def _alias(name: str) -> str:
    return _ALIAS + derive_id(name)[:10]
