"""One sync: withdraw what must go, take verdicts, start the studies that labels ask for, and post what is ready."""

from sourcebook.catalog import Catalog
from sourcebook.catalog.claims import alone
from sourcebook.catalog.readers import reading
from sourcebook.integrations.feedback import count_voices, person_for, unheard
from sourcebook.integrations.items import Tally, items_of, save
from sourcebook.integrations.jira.answer import Answer
from sourcebook.integrations.jira.site import Site, in_jql
from sourcebook.integrations.jira.studies import FIELDS, Research, save_study, studies_on, study_of
from sourcebook.integrations.jira.verdicts import voices_in
from sourcebook.integrations.service import Json, calling
from sourcebook.integrations.showing import SERVICE
from sourcebook.records.errors import RefusedError, SourcebookError
from sourcebook.records.reports import Request
from sourcebook.settings.integrations import JiraSettings
from sourcebook.text.language import language_of


def sync(catalog: Catalog, research: Research) -> Tally:
    if not (settings := catalog.settings.jira):
        raise SourcebookError("Jira is off. Give `jira` a `url`, `projects` and an `env` in sourcebook.yaml.")
    with (
        reading(SERVICE),
        alone(catalog, "sync", "jira"),
        calling("Jira", settings, catalog.settings.crawl, {}) as service,
    ):
        poll = Poll(catalog, settings, Site(service), research)
        poll.withdraw()
        for step, what in ((poll.hear, "Sub-tasks"), (poll.start, "Labelled tickets")):
            with poll.tally.despite_refusal(what):
                step()
        poll.publish()
        return poll.tally


class Poll:
    def __init__(self, catalog: Catalog, settings: JiraSettings, site: Site, research: Research) -> None:
        self._catalog, self._settings, self._site, self._research = catalog, settings, site, research
        self._studies, self.tally = studies_on(catalog, site), Tally()
        self._labelled: set[str] = set()

    def withdraw(self) -> None:
        for study in (each for each in self._studies.values() if each.report):
            with self.tally.despite_refusal(study.key):
                Answer(self._catalog, self._settings, self._site, study, self.tally).withdraw()

    def hear(self) -> None:
        catalog, settings = self._catalog, self._settings
        mine = self._site.search("creator = currentUser() AND issuetype in subTaskIssueTypes()", "updated")
        updated = {issue["id"]: issue["fields"]["updated"] for issue in mine}
        for study in self._studies.values():
            for item in (item for item in items_of(catalog, study.id).values() if item.evidence):
                with self.tally.despite_refusal(study.key):
                    if item.remote and (stamp := updated.get(item.remote)) and stamp != item.seen.get("updated"):
                        voices = voices_in(self._site.history(item.remote), settings, item.voices)
                        item = save(catalog, item.but(voices=voices, seen={"updated": stamp}))
                    item = count_voices(catalog, "Jira", settings.people, study.report or "", item, self.tally)
                    self.tally.waiting += [f"{study.key}: a verdict by {account}" for account in unheard(item)]

    def start(self) -> None:
        projects, label = ", ".join(map(in_jql, self._settings.projects)), in_jql(self._settings.label)
        labelled = f"project in ({projects}) AND labels = {label} AND issuetype in standardIssueTypes()"
        for ticket in list(self._site.search(labelled, *FIELDS)):
            with self.tally.despite_refusal(ticket["key"]):
                self._start(ticket)

    def publish(self) -> None:
        for study in (each for each in self._studies.values() if each.report):
            with self.tally.despite_refusal(study.key):
                Answer(self._catalog, self._settings, self._site, study, self.tally).publish(
                    may_add=study.id in self._labelled
                )

    def _start(self, ticket: Json) -> None:
        catalog, settings, question = self._catalog, self._settings, ticket["fields"]["summary"]
        study = study_of(catalog, self._site, settings.label, ticket, self._studies)
        self._studies[study.id] = study
        self._labelled.add(study.id)
        if study.report:
            return
        if not (person := person_for(catalog, settings.people, study.asker, "ask")):
            self.tally.waiting.append(f"{study.key}: a study for {study.asker}")
            Answer(catalog, settings, self._site, study, self.tally).refuse(language_of(question))
            return
        # Not as the person themself: the whole ticket's audience reads the result, so it reads only what all may.
        request = Request(question=question, kind="checklist", tags=settings.tags, asked_by=f"jira:{person}")
        try:
            report = self._research(request, study.id)
        except SourcebookError as error:
            raise RefusedError(f"Its study cannot be made. {error}") from error
        if report:
            self._studies[study.id] = save_study(catalog, self._site, study.but(report=report))
