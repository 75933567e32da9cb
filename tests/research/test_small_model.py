"""A model with a small window reads only the leads of the built-in reader, which is here made unsure of everything."""

import re

import pytest
from tests.llm_server import scripted

from sourcebook.catalog import Catalog
from sourcebook.records.reports import Request
from sourcebook.research.read.builtin import candidates
from sourcebook.research.read.builtin.confidence import chance
from sourcebook.research.run import research
from sourcebook.settings.llm import LlmSettings

FERRY = "The Holm ferry leaves Skarn at 07:40."
RECORDS = [
    {"id": "ferry", "text": f"Dogs may board the Holm ferry. {FERRY}", "tags": ["one", "two"]},
    {"id": "other", "text": "From Skarn, the Holm ferry leaves at 09:15 sharp.", "tags": ["two"]},
    *({"id": f"note{n}", "text": f"The Holm ferry leaves berth {n} clean.", "tags": ["notes"]} for n in range(6)),
]


@pytest.fixture
def ask(shelf, monkeypatch):
    monkeypatch.setattr(candidates, "chance", lambda way, signals: chance(way, signals) if way == "proposed" else 0.3)

    def asking(reply, tag, question="When does the Holm ferry leave?"):
        with scripted(lambda body: reply(body["messages"][-1]["content"])) as url:
            settings = shelf.catalog.settings.model_copy(update={"llm": LlmSettings(url=url, model="m", window=2048)})
            report = research(Catalog(settings), Request(question=question, tags=[tag]))
        return report, [request["messages"][-1]["content"] for request in url.requests]

    return asking


def first_time(prompt):
    number, time = re.search(r"(?m)^\[(\d+)\] .*(\d\d:\d\d)", prompt).groups()
    return {"sentences": [int(number)], "answer": time}


def test_one_call_gives_the_answer_and_only_the_sentence_that_states_it_is_quoted(ask):
    report, prompts = ask(lambda _: {"sentences": [1, 2], "answer": "07:40"}, "one")
    assert (report.status, report.answer, report.evidence[0].quote, len(prompts)) == ("answered", "07:40", FERRY, 1)


def test_a_source_that_says_otherwise_is_read_apart_and_makes_a_conflict(ask):
    report, prompts = ask(first_time, "two")
    assert (report.status, [prompt.count("Source:") for prompt in prompts]) == ("conflict", [2, 1])


@pytest.mark.parametrize(
    "reply",
    [{"sentences": [], "answer": ""}, {"sentences": [1], "answer": "03:00"}, {"sentences": [1], "answer": "clean"}],
)
def test_without_a_sound_answer_the_leads_are_still_shown(ask, reply):
    report, prompts = ask(lambda _: reply, "notes")
    assert (report.status, report.answer, prompts[0].count("Source:")) == ("unconfirmed", None, 4)
    assert report.evidence
    assert not any("`llm`" in gap for gap in report.gaps)


def test_it_is_not_asked_where_no_sentence_comes_near_the_question(ask):
    report, prompts = ask(first_time, "one", "Who audits the harbour's accounts?")
    assert (report.answer, prompts) == (None, [])
