"""Finds whether a notice that the reader may not see has changed an open rule, and tells no more of it."""

from datetime import date

from sqlalchemy import select

from sourcebook.catalog import Catalog
from sourcebook.catalog.library import read_profile
from sourcebook.catalog.readers import upkeep
from sourcebook.catalog.restrictions import hidden_tags
from sourcebook.catalog.tables.access import document_tags
from sourcebook.catalog.tables.library import profiles, versions
from sourcebook.provenance.later_notices import NOTICES_READ, SETS_RULES, says_otherwise
from sourcebook.provenance.validity import is_later_notice
from sourcebook.records.profiles import Profile


def has_withheld_notice(catalog: Catalog, source: Profile, quote: str, answer: str | None, day: date) -> bool:
    """Whether its publisher has since said otherwise, in a notice hidden from the reader."""
    if not (source.publisher and (tags := hidden_tags(catalog))):
        return False
    is_hidden = profiles.c.key.in_(select(document_tags.c.key).where(document_tags.c.tag.in_(tags)))
    own = select(profiles.c.profile).join(versions).where(SETS_RULES, profiles.c.publisher == source.publisher)
    with upkeep():
        with catalog.read() as connection:
            newest = connection.scalars(own.where(is_hidden).order_by(versions.c.fetched_at.desc()).limit(NOTICES_READ))
            later = [notice for notice in map(read_profile, newest) if is_later_notice(notice, source, day)]
        return any(says_otherwise(catalog, notice, quote, answer) for notice in later)
