"""One sync: first read feedback and remove what must go, then write what is new or differs."""

from typing import Any

from sourcebook.catalog import Catalog
from sourcebook.catalog.claims import alone
from sourcebook.catalog.readers import reading
from sourcebook.integrations.feedback import count_voices, unheard
from sourcebook.integrations.items import Item, Tally, Voice, create, drop, items_of, save
from sourcebook.integrations.notion.chosen import forget_unless_chosen, known_reports
from sourcebook.integrations.notion.database import HEADERS, Database, cells
from sourcebook.integrations.notion.rows import KEY, THEIRS, judgement_of, key_of, receipt, row_of
from sourcebook.integrations.service import Json, calling
from sourcebook.integrations.showing import ANYONE, SERVICE, are_open, open_report
from sourcebook.learning.opinions import opinions_on
from sourcebook.records.base import derive_id
from sourcebook.records.errors import SourcebookError
from sourcebook.reports.layout import Layout
from sourcebook.settings.integrations import NotionSettings


def sync(catalog: Catalog) -> Tally:
    if not (settings := catalog.settings.notion):
        raise SourcebookError("Notion is off. Give `notion` a `database` and an `env` in sourcebook.yaml.")
    with (
        reading(SERVICE),
        alone(catalog, "sync", "notion"),
        calling("Notion", settings, catalog.settings.crawl, HEADERS) as service,
    ):
        mirror = Mirror(catalog, settings, Database(service, settings))
        standing: dict[str, dict[str, Json]] = {}
        for report_id, chosen in known_reports(catalog).items():
            with mirror.tally.despite_refusal(f"Report {report_id}"):
                pages = mirror.read(report_id, chosen=chosen)
                standing |= {report_id: pages} if chosen else {}
        for report_id, pages in standing.items():
            mirror.write(report_id, pages)
        return mirror.tally


class Mirror:
    def __init__(self, catalog: Catalog, settings: NotionSettings, database: Database) -> None:
        self._catalog, self._settings, self._database, self.tally = catalog, settings, database, Tally()

    def read(self, report_id: str, *, chosen: bool) -> dict[str, Json]:
        """Returns the page of each piece of evidence that keeps its row."""
        catalog, database = self._catalog, self._database
        listed = {page["id"]: page for page in database.pages(key_of(report_id))}
        names = {key: cells(page)[KEY].partition("/")[2] for key, page in listed.items()}
        items = items_of(catalog, report_id)
        owned = {item.remote for item in items.values()}
        for key, name in names.items():
            item = items.get(name) or _new(report_id, name)
            if item.remote is None and key not in owned:  # The reply to its making was lost.
                items[name] = save(catalog, item.but(remote=key))

        report = open_report(catalog, report_id)
        shown = {each.id for each in report.evidence if not each.purged} if report else set()
        must_hide = {name for name in items.keys() - shown if not are_open(catalog, items[name].versions, ANYONE)}
        pages = {}
        for name, item in items.items():
            page = (listed.pop(item.remote, None) or database.page(item.remote)) if item.remote else None
            if page and name in shown and database.holds(page):
                item = self._hear(item, page)
                if chosen:
                    pages[name] = page
                    continue
            with self.tally.despite_refusal(f"Report {report_id}"):
                if page:
                    self._discard(page, with_notes=name in must_hide)
                if not (item.may_yet_land or (item.remote is None and chosen and name in shown)):
                    drop(catalog, item)
        for key, copy in listed.items():  # People can duplicate a row.
            if not (chosen and names[key] in shown):
                self._discard(copy, with_notes=names[key] in must_hide)
        if not (chosen or items_of(catalog, report_id)):
            forget_unless_chosen(catalog, report_id)
        return pages

    def write(self, report_id: str, pages: dict[str, Json]) -> None:
        if (report := open_report(self._catalog, report_id)) is None:
            return
        items, layout = items_of(self._catalog, report_id), Layout(report)
        opinions = opinions_on(self._catalog, report_id)
        for evidence in (each for each in report.evidence if not each.purged):
            item, page = items.get(evidence.id) or _new(report_id, evidence.id), pages.get(evidence.id)
            item = item.but(versions=(evidence.version,))
            row = row_of(self._catalog, layout, evidence)
            row["Feedback"] = receipt(item, (each for each in opinions if each.evidence == evidence.id))
            self.tally.waiting += [f"Report {report_id}: feedback by {account}" for account in unheard(item)]
            if item.may_yet_land or (page and not page["in_trash"] and item.digest == _digest(row, page)):
                continue
            if not are_open(self._catalog, item.versions, SERVICE):  # It may have changed: a sync can take minutes.
                continue
            with self.tally.despite_refusal(f"Report {report_id}"):
                self._change(item, row) if item.remote else self._add(item, row)

    def _add(self, item: Item, row: dict[str, Any]) -> None:
        page: Json = {}

        def send() -> str:
            page.update(self._database.add(row))
            return page["id"]

        item = create(self._catalog, item, send)
        save(self._catalog, item.but(digest=_digest(row, page)))
        self.tally.created += 1

    def _change(self, item: Item, row: dict[str, Any]) -> None:
        # Notion names only a page's last editor, whom this write replaces, so the page is read again just before.
        page = self._database.page(item.remote or "")
        if page and self._database.holds(page):
            item = self._hear(item, page)
            save(self._catalog, item.but(digest=_digest(row, self._database.change(page, row))))
            self.tally.updated += 1

    def _discard(self, page: Json, *, with_notes: bool) -> None:
        self._database.discard(page, with_notes=with_notes)
        self.tally.removed += 1

    def _hear(self, item: Item, page: Json) -> Item:
        theirs = {name: value for name, value in cells(page).items() if name in THEIRS}
        if changed := {name: value for name, value in theirs.items() if value != item.seen.get(name)}:
            voices = dict(item.voices)
            if said := judgement_of(changed):
                account = self._database.last_editor(page)
                before = voices.get(account.id)
                waiting = before.judgement if before and not before.counted else {}
                voices[account.id] = Voice(account=account, judgement=waiting | said)
            item = save(self._catalog, item.but(seen=theirs, voices=voices))
        return count_voices(self._catalog, "Notion", self._settings.people, item.owner, item, self.tally)


def _new(report_id: str, evidence_id: str) -> Item:
    return Item(owner=report_id, name=evidence_id, evidence=(evidence_id,))


def _digest(row: dict[str, Any], page: Json) -> str:
    """Of what is meant and of what Notion holds: it may tidy a text, which must not look like an edit."""
    held = cells(page)
    return derive_id(*((name, value, held[name]) for name, value in row.items()))
