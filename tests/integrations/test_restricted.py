import pytest
from tests.integrations.conftest import QUESTION, RECORDS
from tests.integrations.local_jira import Jira, shown
from tests.integrations.local_notion import Notion

from sourcebook.catalog import Catalog
from sourcebook.catalog.restrictions import keep_local, restrict
from sourcebook.integrations.jira import sync as to_jira
from sourcebook.integrations.notion import sync as to_notion
from sourcebook.integrations.notion.chosen import choose
from sourcebook.records.access import OWNER
from sourcebook.records.errors import UsageError


def test_notion_loses_a_report_that_is_restricted_later_and_gets_it_no_more(configure, stocked):
    with Notion().running() as notion:
        catalog = Catalog(configure(notion=notion.settings | {"env": "A_TOKEN"}).settings, OWNER)
        choose(catalog, stocked.report.report_id)
        to_notion.sync(catalog)
        assert "pennant" in str(notion.pages).lower()
        for row in notion.rows():
            notion.edit(row, "ben-id", {"Our notes": f"Ben doubts {row['Source']}"})
        restrict(catalog, "signals", ["ada"])
        assert to_notion.sync(catalog).removed == 3
        assert notion.rows() == [] and "pennant" not in str(notion.pages).lower()
        assert sum(bool(row["Our notes"]) for row in notion.rows(in_trash=True)) == 2
        with pytest.raises(UsageError, match="restricted"):
            choose(catalog, stocked.report.report_id)
        restrict(catalog, "signals")
        assert to_notion.sync(catalog).created == 3
        for row in notion.rows():
            notion.edit(row, "ben-id", {"Our notes": "Ask the harbour"})
        keep_local(catalog, "signals")
        assert to_notion.sync(catalog).removed == 3 and "pennant" not in str(notion.pages).lower()
        assert sum(row["Our notes"] == "Ask the harbour" for row in notion.rows(in_trash=True)) == 3


@pytest.mark.parametrize("rule", [{"people": ["ada", "jira:ada"]}, {"local": True}], ids=["restricted", "local"])
def test_jira_loses_what_is_closed_later_and_a_member_s_ticket_reads_only_what_is_open(configure, stocked, cli, rule):
    with Jira(cloud=True).running() as jira:
        catalog = Catalog(configure(jira=jira.settings | {"env": "A_TOKEN"}).settings, OWNER)
        first = jira.file(QUESTION)
        to_jira.sync(catalog, lambda *_: stocked.report.report_id)
        assert "pennant" in str(jira.issues).lower()
        restrict(catalog, "signals", **rule)
        ticket = jira.file(QUESTION)
        cli("jira", "sync")
        assert len(jira.subtasks(ticket)) == len(RECORDS) - 1
        assert len(jira.subtasks(first)) == len(RECORDS) - ("people" in rule)
        assert "withdrawn" in shown(first["comments"][0]["body"])
        assert "pennant" not in str([task["fields"] for task in jira.subtasks(first)] + [ticket]).lower()
        assert ("pennant" in str(jira.issues).lower()) == (
            "local" in rule
        )  # In the history of a sub-task that is kept.

        def emptied():
            return [not task["fields"]["description"] for task in jira.subtasks(first)]

        assert all(emptied()) and all("Withdrawn" in task["fields"]["summary"] for task in jira.subtasks(first))
        restrict(catalog, "signals", local=False)
        cli("jira", "sync")
        assert emptied() == [False] * len(RECORDS)
