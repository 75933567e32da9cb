"""The catalog agrees with itself, and a sample of its documents was parsed soundly."""

import re
from statistics import fmean

from sqlalchemy import func, select

from sourcebook.catalog import Catalog
from sourcebook.catalog.library import load_parsed, load_profiles
from sourcebook.catalog.rotation import stretch
from sourcebook.catalog.tables.library import documents, profiles, unrated, versions
from sourcebook.quality.checks.check import Check, Limit, Look, Measured
from sourcebook.records.base import sha256
from sourcebook.records.errors import NotFoundError
from sourcebook.records.quality import Coverage, Row

_EACH = 5  # Of the newest documents, and of the others in turn.
_MOST_KEPT = 100  # Unsound documents that each check reads again. It meets any others as it goes round.
_MOST_GARBLED = 0.05  # A page may well have a few icons from a private font, or one broken quotation mark.
_MOST_UNCOVERED = 0.05
_LEAST_OCR_CONFIDENCE = 0.7  # Clean print reads at 0.95, a poor scan at 0.85.
# Lost characters, control and private codes, a PDF's unmapped glyphs, and UTF-8 that was read as Latin-1.
_GARBLED = re.compile(r"[\ufffd\x00-\x08\x0e-\x1f\x7f-\x9f\ue000-\uf8ff]|\(cid:\d+\)|[Â-ï][\x80-\x9f¡-ª¬-º¼-¿€]+")


def _agreement(catalog: Catalog, _: Look) -> Measured:
    stored = select(versions).where(versions.c.key == documents.c.key).exists()
    citable = select(profiles).where(profiles.c.key == documents.c.key, profiles.c.current).exists()
    live = documents.c.retired_at.is_(None) & documents.c.purged_at.is_(None)
    rated = documents.c.key.not_in(select(unrated.c.key))
    kinds = {"documents": citable, "lost": rated & live & stored & ~citable, "lingering": rated & ~live & citable}
    with catalog.read() as connection:
        counts = {
            name: connection.scalar(select(func.count()).select_from(documents).where(condition))
            for name, condition in kinds.items()
        }
    return Measured([{"subject": "catalog", **counts}])


def _parsing(catalog: Catalog, look: Look) -> Measured:
    """Takes those that failed last time, so that an alert lasts until they are mended, then new ones and the next."""
    last = look.history[-1].rows_of("parsing") if look.history else ()
    current = select(profiles.c.version).where(profiles.c.current)
    failed = current.where(profiles.c.version.in_([row["subject"] for row in last if _is_unsound(row)]))
    newest = current.order_by(profiles.c.changed_at.desc()).limit(_EACH)
    with catalog.read() as connection:
        total = connection.execute(current.with_only_columns(func.count())).scalar_one()
        first = list(dict.fromkeys(version for pick in (failed, newest) for version in connection.scalars(pick)))
        others = stretch(connection, current.where(profiles.c.version.not_in(first)), look.start, look.at_most(_EACH))
    sample, shown = [*first, *others.ids], len(first) + _EACH
    measured = (row for version in sample if (row := _soundness(catalog, version)))
    rows = [row for place, row in enumerate(measured) if place < shown or _is_unsound(row)]
    rows = sorted(rows, key=lambda row: not _is_unsound(row))[:_MOST_KEPT]
    unpurged = load_profiles(catalog, (row["subject"] for row in rows))
    return Measured(
        [row for row in rows if row["subject"] in unpurged],
        coverage=Coverage(things="documents", checked=len(sample), total=total, resume=others.following),
    )


def _soundness(catalog: Catalog, version: str) -> Row | None:
    try:
        parsed = load_parsed(catalog, version)
    except NotFoundError:  # Purged just now.
        return None
    with catalog.read() as connection:
        hashes = connection.execute(
            select(*versions.c["capture", "content_hash"]).where(versions.c.id == version)
        ).first()
    if hashes is None:
        return None
    text, length = parsed.text, _printed(parsed.text)
    covered = sum(_printed(text[block.start : block.end]) for block in parsed.blocks)
    confidences = [anchor.confidence for anchor in parsed.anchors if anchor.confidence is not None]
    return {
        "subject": version,
        "characters": length,
        "altered": int(sha256(text) != hashes.content_hash),
        "original_lost": int(not _is_intact(catalog, hashes.capture)),
        "garbled": round(sum(map(len, _GARBLED.findall(text))) / max(length, 1), 3),
        "uncovered": round(max(0, 1 - covered / max(length, 1)), 3),
        "ocr_confidence": round(fmean(confidences or [1]), 3),
    }


def _printed(text: str) -> int:
    return sum(map(len, text.split()))


def _is_intact(catalog: Catalog, capture: str) -> bool:
    try:
        return sha256(catalog.blobs.get(capture)) == capture
    except NotFoundError:
        return False


def _is_unsound(row: Row) -> bool:
    return not all(limit.allows(row) for limit in PARSING.limits)


CATALOG = Check(
    "catalog",
    _agreement,
    (
        Limit("lost", "Each live document can be cited.", "Live documents that cannot be cited: {lost}."),
        Limit("lingering", "No removed document is current.", "Removed documents that are still current: {lingering}."),
    ),
    "The catalog contradicts itself",
    "Run `sourcebook repair`, which works out the standing of each document again.",
)
PARSING = Check(
    "parsing",
    _parsing,
    (
        Limit("altered", "The text is as it was stored.", "The text of version {subject} was altered."),
        Limit("original_lost", "The original is intact.", "The original of version {subject} is missing or damaged."),
        Limit(
            "garbled",
            f"At most {_MOST_GARBLED:.0%} of the text is garbled.",
            "{garbled:.0%} of version {subject} is garbled.",
            most=_MOST_GARBLED,
        ),
        Limit(
            "uncovered",
            "The text is all in paragraphs, rows and headings.",
            "{uncovered:.0%} of version {subject} is in no paragraph, so no search finds it.",
            most=_MOST_UNCOVERED,
        ),
        Limit(
            "ocr_confidence",
            f"OCR's mean confidence is at least {_LEAST_OCR_CONFIDENCE}.",
            "OCR read version {subject} with a confidence of {ocr_confidence}.",
            most=None,
            least=_LEAST_OCR_CONFIDENCE,
        ),
    ),
    "A document was not read soundly",
    "Look at it with `sourcebook show VERSION`. Replace the file with a better copy, or remove it. "
    "For an altered text or a lost original, check the disk and restore a backup.",
)
