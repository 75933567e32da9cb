"""Checks a quote against its version, and says how its source has changed since."""

from collections.abc import Sequence
from datetime import date, datetime

from sqlalchemy import select

from sourcebook.catalog import Catalog
from sourcebook.catalog.library import document_profiles, version_text
from sourcebook.catalog.tables.library import versions
from sourcebook.catalog.tables.research import runs
from sourcebook.provenance.clauses import clause_at
from sourcebook.provenance.later_notices import later_notice
from sourcebook.provenance.validity import standing_at, validities
from sourcebook.records.reports import Evidence, QuoteCheck, Report

LAPSED = ("superseded", "expired", "not_adopted")


def check_quote(catalog: Catalog, evidence: Evidence, report: Report) -> QuoteCheck:
    """What the library already held when the question was asked is no change, unless it has taken effect since."""
    which = {"evidence": evidence.id, "document": evidence.document}
    with catalog.read() as connection:
        query = select(versions.c.key, versions.c.number, versions.c.text).where(versions.c.id == evidence.version)
        if evidence.purged or (cited := connection.execute(query).first()) is None:
            return QuoteCheck.model_validate({**which, "quote": "purged", "source": "purged", "still_stated": False})
        # Parsing a capture again keeps its number, and is no change.
        same = set(connection.scalars(select(versions.c.id).filter_by(key=cited.key, number=cited.number)))
        asked_at = connection.scalar(select(runs.c.started_at).where(runs.c.id == report.run_id)) or report.created_at
    which["quote"] = "exact" if cited.text[evidence.start : evidence.end] == evidence.quote else "altered"
    history, day = document_profiles(catalog, cited.key), _day(report, asked_at)
    if (current := next((profile for profile in history if profile.current), None)) is None:
        source = "unchanged" if evidence.removed_on else "removed"
        return QuoteCheck.model_validate({**which, "source": source, "still_stated": False})
    text = version_text(catalog, current.version)
    still_stated = "".join(evidence.quote.split()) in "".join(text.split())
    held = next((profile for profile in history if profile.version in same), current)
    if current.fetched_at > asked_at or not (evidence.validity in LAPSED or held.applies_on(day)):
        held = current
    text = text if held is current else version_text(catalog, held.version)
    place = text.find(evidence.quote)
    whole = validities(catalog, [held], day)[held.version]
    standing = standing_at(whole, text, place, place + len(evidence.quote)) if place >= 0 else whole.but(amended_by=())
    source, by = "unchanged" if held.version in same else "changed", None
    if standing.retracted and not evidence.retracted:
        source = "retracted"
    elif evidence.validity not in LAPSED and standing.validity in LAPSED:
        changes = (*standing.amended_by, *standing.replaced_by)
        source, by = (
            "superseded",
            next((change.stated_in for change in changes if change.name and not change.doubt), None),
        )
    elif evidence.validity not in LAPSED and evidence.id in report.cited and place >= 0:
        # An amendment that cannot be placed may concern this quote.
        placed = {
            change.stated_in
            for change in whole.amended_by
            if change.wording or (change.clauses and clause_at(text, place))
        }
        unplaced = [*standing.doubts, *(change for change in whole.amended_by if change.stated_in not in placed)]
        if by := later_notice(catalog, evidence, held, unplaced, (asked_at, report.as_of), day):
            source = "amended"
    found = {"source": source, "still_stated": still_stated, "current_version": current.version, "changed_by": by}
    return QuoteCheck.model_validate(which | found)


def _day(report: Report, asked_at: datetime) -> date:
    """A report about the past stays one about that day. Any other is read as a report about today."""
    return report.as_of if report.as_of < asked_at.astimezone().date() else max(report.as_of, date.today())


def have_changed(checks: Sequence[QuoteCheck]) -> bool:
    """A new version that keeps the quoted words has not changed the evidence."""
    return any(c.source != "unchanged" and not (c.source == "changed" and c.still_stated) for c in checks)
