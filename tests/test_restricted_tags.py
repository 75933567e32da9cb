import ast
import json
import logging
from pathlib import Path

import pytest
from tests.llm_server import scripted
from tests.restricted import QUESTION, SECRET, restricted_home

import sourcebook
from sourcebook.api import Library
from sourcebook.catalog import Catalog
from sourcebook.catalog.library import find_document, list_documents
from sourcebook.catalog.readers import reading_as, upkeep
from sourcebook.catalog.reports import list_reports, load_report
from sourcebook.catalog.restrictions import keep_local, restrict
from sourcebook.cli import mcp_server
from sourcebook.crawl.sources import add_source, source_for_target
from sourcebook.graph.queries import neighbourhood
from sourcebook.index.search import search
from sourcebook.ingest.pipeline import ingest
from sourcebook.learning.following import follow_all
from sourcebook.learning.subscriptions import follow_subscriptions
from sourcebook.learning.trials import run_trial
from sourcebook.learning.watches import add_watch, load_watch
from sourcebook.models import llm
from sourcebook.orchestration.discretion import discreet
from sourcebook.orchestration.purge import purge
from sourcebook.provenance.curation import override
from sourcebook.provenance.listing import Wanted, list_library
from sourcebook.quality import notices
from sourcebook.quality.alerts import deliver
from sourcebook.records.errors import NotFoundError, TransientError, UsageError
from sourcebook.records.hits import Query
from sourcebook.records.metadata import Metadata
from sourcebook.records.reports import Request
from sourcebook.records.sources import Source
from sourcebook.research.run import research, start
from sourcebook.research.store import cancel_run, load_run
from sourcebook.settings import load_settings

MEMO = {"id": "memo", "title": "Zephyr memo 2025", "tags": ["Board"], "text": "The Zephyr merger closes on 9 May 2025."}
FERRY = {"id": "ferry", "tags": ["harbour"], "text": "The Holm ferry leaves at 07:40."}


def names(catalog):
    return {profile.document for profile in list_documents(catalog)[0]}


def test_a_run_reads_for_whoever_asked_and_its_report_follows_all_that_it_looked_at(catalog, tmp_path):
    hidden, _ = restricted_home(catalog, tmp_path)
    fare = Request(question="What does a single ticket cost?", tags=["harbour"])
    with reading_as("ann"):
        outdated = research(catalog, fare)
        following = research(
            catalog, Request(question="When does it leave?", follows=hidden.report, documents=["ferry"])
        )
        table = research(catalog, Request(kind="matrix", columns=["When does the ferry leave?"], documents=["ferry"]))
    assert SECRET in outdated.model_dump_json().lower(), "it names the replacement"
    assert {each.document for each in outdated.evidence} <= {"ferry", "fares", "reprint"}
    with reading_as("bob"):
        own = [research(catalog, asked) for asked in (fare, Request(question=QUESTION, asked_by="ann"))]
        assert own[1].status == "insufficient_evidence" and SECRET not in str(own).lower()
        listed = {summary.report_id for summary in list_reports(catalog)[0]}
    assert table.report_id in listed and listed.isdisjoint({outdated.report_id, following.report_id})
    with upkeep():
        purge(catalog, hidden.key)
    with pytest.raises(NotFoundError):
        load_report(catalog, hidden.report)


def test_a_question_under_way_is_its_asker_s_alone(catalog, add_records):
    add_records(MEMO, FERRY)
    restrict(catalog, "board", ["ann"])
    with reading_as("ann"):
        run = start(catalog, Request(question="When does the Zephyr merger close?"))
        assert load_run(catalog, run.id) == run
    for person in ("bob", None):
        with reading_as(person), pytest.raises(NotFoundError):
            cancel_run(catalog, run.id)


def test_notices_go_to_shared_receivers_and_so_tell_nothing(catalog, tmp_path, monkeypatch):
    hidden, _ = restricted_home(catalog, tmp_path)
    sent = []
    monkeypatch.setattr(notices, "_send", lambda _, __, title, body, ___: sent.append(f"{title} {body}") or True)
    catalog = Catalog(catalog.settings.model_copy(update={"alerts": ("json://127.0.0.1",)}))
    with reading_as("bob"):
        his = add_watch(catalog, QUESTION, (), "bob")
    file = Path(hidden.source)
    file.write_text(file.read_text().replace("412", "500").replace("460", "500"))
    ingest(catalog, [hidden.source])
    follow_all(catalog)
    follow_subscriptions(catalog)
    deliver(catalog)
    assert len(sent) == 2 and "restricted answer has changed" in sent[0] and "restricted source" in sent[1]
    assert not any(word in str(sent).lower() for word in (SECRET, "500 m", "tarnwick"))
    with reading_as("ann"):
        assert "500" in load_watch(catalog, hidden.watch).position.answer
    with reading_as("bob"):
        assert load_watch(catalog, his).position.answer is None


def test_a_document_is_hidden_however_and_whenever_it_gets_the_tag(catalog, add_records, tmp_path):
    restrict(catalog, "board", ["ann"])
    add_records(MEMO, FERRY)
    assert names(catalog) == {"ferry"}
    report = research(catalog, Request(question="When does the Holm ferry leave?"))
    override(catalog, key := find_document(catalog, "ferry"), Metadata(tags=("board",)))
    assert names(catalog) == set() and list_reports(catalog) == ([], 0)
    with reading_as("ann"):
        override(catalog, key, Metadata(tags=()))
    assert load_report(catalog, report.report_id).answer == "07:40"
    ingest(catalog, [str(tmp_path / "records.jsonl")], tags=["board"])
    assert names(catalog) == set(), "an override does not lift its source's tag"


def test_hidden_documents_crowd_out_no_hit_and_lend_the_graph_no_name(catalog, add_records):
    crowd = [{"id": f"m{n}", "tags": ["board"], "text": f"Holm ferry, Holm ferry {n}."} for n in range(60)]
    old = {
        "id": "old",
        "title": "Mooring rules",
        "published": "2020-01-01",
        "tags": ["board"],
    }
    new = {"id": "new", "title": "Harbour rules", "published": "2024-01-01", "replaces": ["Mooring rules"]}
    add_records(*crowd, FERRY, old | {"text": "Boats moor freely."}, new | {"text": "Boats pay to moor."})
    key = find_document(catalog, "old")
    assert key in str(neighbourhood(catalog, "new").edges)
    restrict(catalog, "board", ["ann"])
    assert [hit.document for hit in search(catalog, [Query(text="Holm ferry", rerank=0, lexical_weight=1)])[0]] == [
        "ferry"
    ]
    assert key not in str(neighbourhood(catalog, "new")) and neighbourhood(catalog, "Mooring rules").type is None


@pytest.mark.parametrize(("model", "is_sent"), [("big:cloud", False), ("small", True)])
def test_a_tag_that_is_kept_local_reaches_no_hosted_model(catalog, add_records, monkeypatch, model, is_sent):
    add_records(MEMO, FERRY)
    keep_local(catalog, "board")
    with scripted(lambda _: {}) as url:
        monkeypatch.setenv("SOURCEBOOK_LLM__URL", url)
        monkeypatch.setenv("SOURCEBOOK_LLM__MODEL", model)
        report = Library().ask("When does the merger close?")
        Library().study("Give an overview of the merger and the ferry.", depth=2)
        run_trial(Catalog(load_settings()))
        assert (SECRET in json.dumps(url.requests).lower()) == is_sent
        if not is_sent:
            assert "9 May 2025" in report.answer and "may not be sent to a hosted model" in report.model_dump_json()
            Library().ask("When does the Holm ferry leave?", tags=["harbour"])
            assert "07:40" in json.dumps(url.requests)


def test_only_a_model_on_this_machine_or_at_a_listed_address_is_in_house(home, monkeypatch):
    def in_house(*hosts):
        def is_ours(host):
            monkeypatch.setenv("SOURCEBOOK_LLM__URL", f"http://{host}/v1")
            return llm.is_in_house(load_settings())

        return tuple(filter(is_ours, hosts))

    monkeypatch.setenv("SOURCEBOOK_LLM__MODEL", "m")
    here, listed = ("127.0.0.1:1", "localhost", "[::1]"), ("ollama:11434", "llm.example.org", "[fd00::1]")
    others = ("10.0.0.5", "ollama:4000", "host.docker.internal", "gpu.local", "8.8.8.8")
    assert in_house(*here, *listed, *others) == here
    monkeypatch.setenv("SOURCEBOOK_LLM__IN_HOUSE", json.dumps([f"http://{host}" for host in listed]))
    assert in_house(*here, *listed, *others) == here + listed
    monkeypatch.setenv("SOURCEBOOK_LLM__MODEL", "big:cloud")
    assert in_house(*here, *listed) == ()


def test_every_call_of_the_language_model_says_whether_it_must_stay_local():
    package = Path(sourcebook.__file__).parent
    silent = {
        str(file.relative_to(package))
        for file in package.rglob("*.py")
        if "complete(" in (source := file.read_text())
        for call in ast.walk(ast.parse(source))
        if isinstance(call, ast.Call) and ast.unparse(call.func) in ("llm.complete", "complete")
        if "local" not in {keyword.arg for keyword in call.keywords}
    }
    assert silent <= {"cli/commands/models.py"}  # It tries the model on words of its own.


def test_mcp_shows_a_restricted_tag_only_when_told_for_whom_and_a_local_one_never(catalog, add_records, monkeypatch):
    def listed(person):
        mcp_server.serve(person)
        return {each.document for each in mcp_server.list_documents().documents}

    monkeypatch.setattr(mcp_server.server, "run", lambda _: None)
    add_records(MEMO, FERRY)
    restrict(catalog, "board", ["ann"])
    assert (listed("ann"), listed(None)) == ({"memo", "ferry"}, {"ferry"})
    with upkeep():
        keep_local(catalog, "board")
    assert (listed("ann"), listed(None)) == ({"ferry"}, {"ferry"})
    assert len(Library().documents()) == 2


def test_a_task_logs_nothing_and_its_error_keeps_only_its_kind(catalog, caplog):
    restrict(catalog, "board", ["ann"])
    with pytest.raises(TransientError, match="kept out of this log") as raised, discreet(catalog):
        logging.getLogger("httpx").error(SECRET)
        raise TransientError(SECRET)
    assert SECRET not in f"{raised.value}{caplog.text}" and raised.value.__suppress_context__


def test_the_commands_say_what_holds(cli, add_records):
    add_records(MEMO, FERRY)
    done = cli("tags", "restrict", "Board", "--person", "ann", "--group", "legal")
    assert done.stdout == "board (1 document): only for ann, the group legal\n" and "ann has no role" in done.stderr
    assert "Name who may read it" in cli("tags", "restrict", "board", status=2).stderr
    assert "not restricted" in cli("tags", "open", "harbour", status=1).stderr
    assert "memo" in cli("documents", "--json").stdout


PORT = {"publisher": "Holm Port", "tier": "authoritative"}
RULES = "Article 1. A single ticket costs 4 euros.\n\nArticle 2. The Holm ferry leaves at 07:40."


@pytest.mark.parametrize(
    ("notice", "validity", "told"),
    [
        ({"replaces": ["Ferry Rules"], "text": "Zephyr sets new fares."}, "superseded", "replaced by a restricted"),
        ({"text": 'Article 1 of the "Ferry Rules" is amended to read: Zephyr is free.'}, "superseded", "amended by a"),
        ({"text": "A single ticket now costs 9 euros."}, "unknown", "may have changed this"),
        ({"text": "Zephyr meets on Mondays."}, "in_force", None),
    ],
)
def test_an_outsider_is_told_that_a_rule_has_changed_and_no_more(catalog, add_records, notice, validity, told):
    restrict(catalog, "board", ["ann"])
    add_records(
        {"id": "rules", "title": "Ferry Rules", "published": "2024-01-01", "text": RULES, **PORT},
        {"id": "zephyr", "title": "Zephyr notice", "published": "2025-03-17", "tags": ["board"], **PORT, **notice},
    )
    with reading_as("bob"):
        report = research(catalog, Request(question="What does a single ticket cost?"))
        listed = list_library(catalog, Wanted())
    assert report.evidence[0].validity == validity
    assert (report.status == "answered") == (told is None)
    assert told in report.conclusion if told else "restricted" not in report.conclusion
    assert not any(word in f"{report}{listed}".lower() for word in (SECRET, "2025-03", "2025, 3", "9 euros"))
    assert load_report(catalog, report.report_id), "it is open to all"


def test_a_second_source_or_a_forgotten_option_opens_no_restricted_folder(catalog, cli, home, tmp_path):
    for name in ("shared/board/2025", "shared/boardwalk"):
        (tmp_path / name).mkdir(parents=True)
    (home / "sourcebook.yaml").write_text(f"crawl: {{allowed_folders: ['{tmp_path / 'shared'}']}}")
    catalog = Catalog(load_settings(home))
    restrict(catalog, "board", ["ann"])
    for name, target in (("minutes", tmp_path / "shared/board"), ("wiki", "https://wiki.example.org/board/")):
        cli("sources", "add", str(target), "--name", name, "--tag", "board")
        again = cli("sources", "add", str(target), "--name", name, "--every", "1h", "--replace", "--json")
        assert json.loads(again.stdout)["tags"] == ["board"]
        with upkeep():
            assert source_for_target(catalog, str(target), tags=["2025"]).tags == ("2025", "board")

    def add(person, target):
        with reading_as(person):
            add_source(catalog, Source(name=str(target), target=str(target), confined=True))

    for target in (tmp_path / "shared", tmp_path / "shared/board/2025", "https://www.wiki.example.org/?all"):
        with pytest.raises(UsageError, match="holds restricted documents"):
            add("bob", target)
        add("ann", target)
    add("bob", tmp_path / "shared/boardwalk")
