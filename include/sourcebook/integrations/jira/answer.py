"""Keeps one study's comment and sub-tasks in step with its report."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from sqlalchemy import select

from sourcebook.catalog import Catalog
from sourcebook.catalog.tables.learning import report_flags
from sourcebook.integrations.feedback import unheard
from sourcebook.integrations.items import Item, Tally, create, drop, items_of, save
from sourcebook.integrations.jira import texts
from sourcebook.integrations.jira.markup import Body, Line, within_limit
from sourcebook.integrations.jira.site import Site
from sourcebook.integrations.jira.studies import Study
from sourcebook.integrations.service import MissingError
from sourcebook.integrations.showing import ANYONE, are_open, fitted, open_report, say
from sourcebook.learning.marks import with_rulings
from sourcebook.records.base import derive_id
from sourcebook.records.errors import RefusedError
from sourcebook.records.reports import TOMBSTONE, ChecklistItem, Report
from sourcebook.reports.layout import Layout
from sourcebook.settings.integrations import JiraSettings
from sourcebook.text.sentences import one_line

_RESULT, _REFUSAL = "result", "refusal"  # The names of comments. A sub-task is named by its item.
_LONGEST_SUMMARY = 255
_WITHDRAWN = " / ".join(say(language, "withdrawn") for language in ("en", "zh"))


class Answer:
    def __init__(self, catalog: Catalog, settings: JiraSettings, site: Site, study: Study, tally: Tally) -> None:
        self._catalog, self._settings, self._site, self._study, self._tally = catalog, settings, site, study, tally
        self._items = items_of(catalog, study.id)

    def refuse(self, language: str) -> None:
        self._find_unanswered()
        self._comment(_REFUSAL, language, [Line(say(language, "not_started", account=self._study.asker))])

    def withdraw(self) -> None:
        """Takes out of Jira what was purged or restricted, and rewrites the comment if there is one."""
        self._find_unanswered()
        report = self._report()
        tasks = self._tasks(report) if report else {}
        for item in [item for name, item in self._items.items() if name not in (_RESULT, _REFUSAL, *tasks)]:
            with self._tally.despite_refusal(self._study.key):
                if report or not are_open(self._catalog, item.versions, ANYONE):
                    self._erase(item)
                else:  # Its history quotes only open documents, so what the team wrote on it can stay.
                    with self._unless_deleted():
                        self._empty(item, _WITHDRAWN)
        if self._is_there(_RESULT):
            self._result(report)

    def publish(self, *, may_add: bool) -> None:
        """Nothing new is added to a ticket whose label was taken off."""
        report = self._report()
        if may_add and not self._is_there(_RESULT):
            self._result(report)
        for name, (layout, entry) in (self._tasks(report) if report else {}).items():
            is_current = report is not None and layout.report.revision == report.revision
            if (is_current and may_add) or self._is_there(name):
                with self._tally.despite_refusal(self._study.key):
                    self._subtask(name, layout, entry, is_current=is_current)

    def _is_there(self, name: str) -> bool:
        return name in self._items and self._items[name].remote is not None

    def _report(self) -> Report | None:
        return open_report(self._catalog, self._study.report or "")

    def _tasks(self, latest: Report) -> dict[str, tuple[Layout, ChecklistItem]]:
        """The items of every revision. A purge rewrites them all, so a sub-task whose item is in none must go."""
        earlier = (open_report(self._catalog, latest.report_id, number) for number in range(1, latest.revision))
        layouts = [Layout(report) for report in (*earlier, latest) if report]
        return {derive_id(e.text, *e.evidence): (layout, e) for layout in layouts for e in layout.report.checklist}

    def _result(self, report: Report | None) -> None:
        if report is None:
            return self._comment(_RESULT, "en", [Line(say(language, "withheld")) for language in ("en", "zh")])
        with self._catalog.read() as connection:
            changed = connection.scalar(select(report_flags.c.changed).filter_by(report=report.report_id))
        settings, layout = self._catalog.settings, Layout(with_rulings(self._catalog, report))
        lines = list(texts.result(settings, layout, changed=bool(changed)))
        return self._comment(_RESULT, report.language, lines, texts.footer(settings, layout))

    def _comment(self, name: str, language: str, lines: Sequence[Line], ending: Sequence[Line] = ()) -> None:
        site, issue = self._site, self._study.issue
        body = self._body(language, lines, [*ending, Line(self._mark(name))])
        item = self._items.get(name) or Item(owner=self._study.id, name=name)
        change = partial(site.change_comment, issue, item.remote or "", body)
        self._put(item, derive_id(body), partial(site.add_comment, issue, body), change)

    def _subtask(self, name: str, layout: Layout, entry: ChecklistItem, *, is_current: bool) -> None:
        site, study, settings, language = self._site, self._study, self._catalog.settings, layout.report.language
        versions = tuple(layout.evidence[key].version for key in entry.evidence)
        item = self._items.get(name) or Item(owner=study.id, name=name, evidence=entry.evidence, versions=versions)
        lines = [Line(say(language, "dropped"))] * (not is_current)
        lines += [Line(say(language, "not_counted", account=account)) for account in unheard(item)]
        lines += texts.task(settings, self._settings, layout, entry)
        mark = f" [{self._mark(name)}]"
        fields = {
            "summary": fitted(one_line(entry.text), _LONGEST_SUMMARY - len(mark)) + mark,
            "description": self._body(language, lines, texts.footer(settings, layout)),
        }
        add = partial(site.add_subtask, study.issue, study.project, self._settings.subtask_fields | fields)
        self._put(item, derive_id(fields), add, partial(site.change_issue, item.remote or "", fields))

    def _put(self, item: Item, digest: str, add: Callable[[], str], change: Callable[[], None]) -> None:
        """What a person has deleted stays deleted."""
        if item.may_yet_land or (item.remote and item.digest == digest):
            return
        if item.remote:
            with self._unless_deleted():
                change()
                self._tally.updated += 1
            self._items[item.name] = save(self._catalog, item.but(digest=digest))
        else:
            self._items[item.name] = create(self._catalog, item.but(digest=digest), add)
            self._tally.created += 1

    def _erase(self, item: Item) -> None:
        """An issue's history keeps its earlier words, so only deleting it erases them."""
        if item.remote:
            try:
                with self._unless_deleted():
                    self._site.delete_issue(item.remote)
                    self._tally.removed += 1
            except RefusedError as error:
                self._empty(item, TOMBSTONE)
                raise RefusedError(
                    f"A sub-task is emptied, but its history still holds withdrawn text. Delete it. {error}"
                ) from error
        if not item.may_yet_land:
            drop(self._catalog, self._items.pop(item.name))

    def _empty(self, item: Item, summary: str) -> None:
        """With no digest, it is written again as soon as its report may be shown."""
        if item.remote and item.digest:
            self._site.change_issue(item.remote, {"summary": summary, "description": None})
            self._items[item.name] = save(self._catalog, item.but(digest=""))

    def _find_unanswered(self) -> None:
        for name, item in self._items.items():
            if item.remote is None and item.sent_at:
                find = self._site.find_comment if name in (_RESULT, _REFUSAL) else self._site.find_subtask
                with self._unless_deleted():
                    if remote := find(self._study.issue, self._mark(name)):
                        self._items[name] = save(self._catalog, item.but(remote=remote))

    @contextmanager
    def _unless_deleted(self) -> Iterator[None]:
        try:
            yield
        except MissingError:
            self._site.project(self._study.project)  # Raises where the account has only lost sight of it.

    def _body(self, language: str, lines: Sequence[Line], ending: Sequence[Line]) -> Body:
        return within_limit(self._site.write, lines, ending, Line(say(language, "cut_short")))

    def _mark(self, name: str) -> str:
        """What it is found by, should the reply to its making be lost. It has no sign that markup would escape."""
        return f"sb{derive_id(self._study.id, name)[:8]}"
