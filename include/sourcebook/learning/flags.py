"""Flags the stored reports whose evidence has changed."""

from collections import defaultdict
from datetime import date

from sqlalchemy import delete, func, select

from sourcebook.catalog import Catalog, batches, upsert
from sourcebook.catalog.library import load_profiles
from sourcebook.catalog.readers import upkeep
from sourcebook.catalog.reports import load_report
from sourcebook.catalog.tables.learning import report_flags
from sourcebook.catalog.tables.library import profiles as profile_rows
from sourcebook.catalog.tables.research import citations
from sourcebook.provenance.later_notices import SETS_RULES
from sourcebook.provenance.quotes import LAPSED, have_changed
from sourcebook.provenance.validity import validities
from sourcebook.records.base import derive_id
from sourcebook.reports.recheck import recheck

PURGED = "purged"
"""The stamp of a report whose citation was erased: it stays flagged, though nothing is left to compare."""


@upkeep()
def flag_reports(catalog: Catalog) -> int:
    """Returns how many were newly flagged. Quotes are checked only where a version stands otherwise than last time."""
    with catalog.read() as connection:
        cited = connection.execute(select(citations).order_by(citations.c.version)).all()
        known = {row.report: row for row in connection.execute(select(report_flags))}
    disturbed = _disturbed(catalog, {row.version for row in cited})
    standings = defaultdict(list)
    for row in cited:
        if row.version in disturbed:
            standings[row.report].append(disturbed[row.version])
    stamps = {report: derive_id(*held) for report, held in standings.items()}
    rows = [
        {"report": key, "stamp": stamp, "changed": have_changed(recheck(catalog, load_report(catalog, key)).evidence)}
        for key, stamp in stamps.items()
        if key not in known or known[key].stamp not in (stamp, PURGED)
    ]
    with catalog.write() as connection:
        upsert(connection, report_flags, rows)
        for batch in batches(key for key, row in known.items() if key not in stamps and row.stamp != PURGED):
            connection.execute(delete(report_flags).where(report_flags.c.report.in_(batch)))
    flagged = {key for key, row in known.items() if row.changed}
    return sum(bool(row["changed"]) and row["report"] not in flagged for row in rows)


def _disturbed(catalog: Catalog, versions: set[str]) -> dict[str, str]:
    """How each version stands that is not simply current, whole, in force and its publisher's last word."""
    profiles = load_profiles(catalog, versions)
    found = {version: version for version in versions - profiles.keys()}
    notices = _notices(catalog)
    for version, standing in validities(catalog, profiles.values(), date.today()).items():
        profile = profiles[version]
        count, latest = notices.get(profile.publisher, (0, ""))
        is_followed = latest > str(profile.applies_from or date.max)
        if not profile.current or standing.amended_by or standing.doubts or standing.validity in LAPSED or is_followed:
            found[version] = derive_id(
                version, standing, profile.removed_on, _newest(catalog, profile.key), count, latest
            )
    return found


def _notices(catalog: Catalog) -> dict[str | None, tuple[int, str]]:
    """By publisher: how many of its documents have begun to apply, and when the last one did."""
    publisher, start = profile_rows.c.publisher, profile_rows.c.profile["applies_from"].as_string()
    begun = select(publisher, func.count(), func.max(start)).where(SETS_RULES, start <= str(date.today()))
    with catalog.read() as connection:
        return {name: (count, day) for name, count, day in connection.execute(begun.group_by(publisher)) if name}


def _newest(catalog: Catalog, key: str) -> str | None:
    with catalog.read() as connection:
        return connection.scalar(select(profile_rows.c.version).filter_by(key=key, current=True))
