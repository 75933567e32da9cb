"""What a service is shown of a report."""

import re
from collections.abc import Collection
from pathlib import Path
from urllib.parse import quote

from sourcebook.catalog import Catalog
from sourcebook.catalog.library import load_profiles
from sourcebook.catalog.readers import reading
from sourcebook.catalog.reports import load_ruled_report
from sourcebook.records.access import Reader
from sourcebook.records.base import DIRECTION_CONTROLS
from sourcebook.records.errors import NotFoundError
from sourcebook.records.reports import Evidence, Report
from sourcebook.reports.layout import web_address
from sourcebook.settings import Settings
from sourcebook.text.cues import Phrases

say = Phrases(Path(__file__).with_name("phrases")).say

SERVICE = Reader(hosted=True)
"""Who sees a page or a ticket is the service's affair, and so is which of its language models reads it."""
ANYONE = Reader()
"""What people wrote beside a quote is erased only with a document that is hidden from people, not merely kept local."""

_LONGEST_LINK = 2000  # Notion's limit.
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f]")


def open_report(catalog: Catalog, report_id: str, revision: int | None = None) -> Report | None:
    """None unless everyone may read it, a hosted model too."""
    with reading(SERVICE):
        try:
            return load_ruled_report(catalog, report_id, revision)
        except NotFoundError:
            return None


def are_open(catalog: Catalog, versions: Collection[str], to: Reader) -> bool:
    """There are some, and none of them is purged or hidden from that reader."""
    with reading(to):
        return bool(versions) and load_profiles(catalog, versions).keys() == set(versions)


def in_workbench(settings: Settings, path: str) -> str | None:
    return f"{str(settings.workbench_url).rstrip('/')}/{path}" if settings.workbench_url else None


def link_to(settings: Settings, evidence: Evidence) -> str | None:
    """Its web address or else the passage in the workbench, with no sign that could end a link in wiki markup."""
    passage = in_workbench(settings, f"versions/{evidence.version}?start={evidence.start}&end={evidence.end}#quote")
    links = (quote(each, safe=":/?#&=%+,;@") for each in (web_address(evidence), passage) if each)
    return next((link for link in links if len(link) <= _LONGEST_LINK), None)


def units(text: str) -> int:
    """Its length as both services count it, in UTF-16."""
    return len(text.encode("utf-16-le")) // 2


def fitted(text: str, most: int) -> str:
    """Without control characters, and cut short with an ellipsis if need be."""
    text = DIRECTION_CONTROLS.sub("", _CONTROLS.sub(" ", text))
    return text if units(text) <= most else text.encode("utf-16-le")[: 2 * most - 2].decode("utf-16-le", "ignore") + "…"
