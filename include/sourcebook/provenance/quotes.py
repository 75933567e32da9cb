"""Checks a quote against its version, and says how its source has changed since."""

from collections.abc import Sequence
from datetime import date

from sqlalchemy import select

from sourcebook.catalog import Catalog
from sourcebook.catalog.library import document_profiles, version_text
from sourcebook.catalog.tables.library import versions
from sourcebook.provenance.validity import amendments_at, standing_at, validities
from sourcebook.records.reports import Evidence, QuoteCheck

LAPSED = ("superseded", "expired", "not_adopted")


def check_quote(catalog: Catalog, evidence: Evidence) -> QuoteCheck:
    which = {"evidence": evidence.id, "document": evidence.document}
    with catalog.read() as connection:
        query = select(versions.c.key, versions.c.text).where(versions.c.id == evidence.version)
        cited = None if evidence.purged else connection.execute(query).first()
    if cited is None:
        return QuoteCheck.model_validate({**which, "quote": "purged", "source": "purged", "still_stated": False})
    quote = "exact" if cited.text[evidence.start : evidence.end] == evidence.quote else "altered"
    current = next((profile for profile in document_profiles(catalog, cited.key) if profile.current), None)
    if current is None:
        return QuoteCheck.model_validate({**which, "quote": quote, "source": "removed", "still_stated": False})
    text = version_text(catalog, current.version)
    place = text.find(evidence.quote)
    standing = standing_at(validities(catalog, [current], date.today())[current.version], text, place)
    lapsed = standing.validity in LAPSED or (place >= 0 and amendments_at(standing, text, place))
    if lapsed and evidence.validity not in LAPSED:
        source = "superseded"
    else:
        source = "unchanged" if _number(catalog, current.version) == _number(catalog, evidence.version) else "changed"
    still_stated = "".join(evidence.quote.split()) in "".join(text.split())
    found = {"quote": quote, "source": source, "still_stated": still_stated, "current_version": current.version}
    return QuoteCheck.model_validate(which | found)


def _number(catalog: Catalog, version: str) -> int | None:
    """Parsing a capture again keeps its number, and is no change."""
    with catalog.read() as connection:
        return connection.scalar(select(versions.c.number).where(versions.c.id == version))


def have_changed(checks: Sequence[QuoteCheck]) -> bool:
    """A new version that keeps the quoted words has not changed the evidence."""
    return any(c.source != "unchanged" and not (c.source == "changed" and c.still_stated) for c in checks)
