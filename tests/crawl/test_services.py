import time
from datetime import date

import pytest
from tests.crawl.services import Edgar, Ops, as_json

from sourcebook.catalog.library import load_parsed, load_profiles, version_text
from sourcebook.crawl.services import papers, patents
from sourcebook.crawl.services.claims import claim_parts
from sourcebook.crawl.sources import add_source, due_sources
from sourcebook.provenance.validity import standing_at, validities
from sourcebook.quality.alerts import open_alerts
from sourcebook.quality.incidents import dag_ended
from sourcebook.records.base import now
from sourcebook.records.errors import UsageError
from sourcebook.records.sources import Source

PAPER, PATENT, FILINGS = "doi:10.5555/t.1", "patent:EP1000001", "edgar:ACME.B"
CLAIMS = [
    "1. A pot comprising:",
    "a lid; and\na spout of\n2.5 cm.",
    "2. The pot of claim 1, with a handle.",
    "3. A method of brewing <b>tea</b>.",
    "4. The pot of claim 2, made of clay.",
    "5. The pot of any preceding claim, glazed.",
]


@pytest.fixture
def ops(serve, configure, monkeypatch):
    service = Ops(serve)
    monkeypatch.setenv("EPO_SECRET", "secret")
    login = {"site": service.url, "user": "key", "env": "EPO_SECRET"}
    configure(epo={"url": f"{service.url}/3.2", "delay": 0}, credentials=[login])
    return service


@pytest.fixture
def edgar(serve, configure):
    service = Edgar(serve)
    configure(edgar={"url": service.url, "data_url": service.url, "contact": "ann@a.test", "delay": 0})
    return service


@pytest.fixture(params=["openalex", "ops", "edgar"])
def stocked(request):
    """A service with a target that gives two documents."""
    service = request.getfixturevalue(request.param)
    if request.param == "openalex":
        service.add(1, "Tea", "Tea is hot.", cites=[2])
        service.add(2, "Water", "Water is wet.")
    elif request.param == "ops":
        service.add("EP.1000001.A1", "20200101", "Pot", CLAIMS)
        service.add("EP.1000001.B1", "20220101", "Pot", CLAIMS[:3])
    else:
        service.add("10-K", "2023-02-01", "2022-12-31")
        service.add("10-K", "2024-02-01", "2023-12-31")
    service.target = {"openalex": PAPER, "ops": PATENT, "edgar": FILINGS}[request.param]
    return service


@pytest.mark.parametrize("target", [PAPER, PATENT, FILINGS])
def test_a_service_is_off_until_it_is_configured(catalog, crawl, target):
    with pytest.raises(UsageError, match="needs a service that is off"):
        add_source(catalog, Source(name="x", target=target))
    assert "needs a service that is off" in crawl(Source(name="inbox", target=target)).problems


@pytest.mark.parametrize("target", ["doi:tea", "patent:pot", "edgar:", "edgar:A:2024", "edgar:A:10-K:2024..2022"])
def test_a_wrong_target_is_told_how_to_be_written(catalog, target):
    with pytest.raises(UsageError, match="Write "):
        add_source(catalog, Source(name="x", target=target))


def test_an_outage_raises_an_alert_for_that_source_alone_and_loses_nothing(stocked, crawl, catalog, tmp_path):
    assert len(crawl(stocked.target, every="2w").fetched) == 2
    began, stocked.down = now(), True
    (tmp_path / "note.txt").write_text("A note.")
    found = crawl(stocked.target, every="2w")
    assert ("down or busy" in found.problems, found.gone, found.dropped) == (True, set(), set())
    assert crawl(tmp_path / "note.txt", name="other").fetched
    dag_ended(catalog, "crawl_sources", "run", began, failed=True, page="")
    assert [alert.key for alert in open_alerts(catalog)] == ["source source"]
    assert due_sources(catalog) == []
    stocked.down = False
    assert len(crawl(stocked.target, every="2w").unchanged) == 2
    dag_ended(catalog, "crawl_sources", "run", began, failed=False, page="")
    assert open_alerts(catalog) == []


def test_a_rate_limit_is_waited_out_and_a_long_one_ends_the_visit(stocked, crawl):
    stocked.trouble = [(429, {"Retry-After": "0"}, "")] * 2
    assert len(crawl(stocked.target).fetched) == 2
    stocked.trouble, asked = [(429, {"Retry-After": "40000"}, "")], len(stocked.site.requests)
    assert ("pause of 40000" in crawl(stocked.target).problems, len(stocked.site.requests)) == (True, asked + 1)


@pytest.mark.parametrize("body", ["", "{}", "[]", "<html>Maintenance</html>"])
@pytest.mark.parametrize("nth", [0, 1])
def test_an_empty_or_foreign_reply_retires_nothing(stocked, crawl, body, nth):
    crawl(stocked.target)
    answer, count = stocked.answer, iter(range(100))
    stocked.answer = lambda *asked: (200, {}, body) if next(count) == nth else answer(*asked)
    found = crawl(stocked.target)
    assert ("not in its format" in found.problems, found.gone, found.dropped) == (True, set(), set())


def test_a_reply_past_the_size_limit_names_the_setting(stocked, crawl, configure):
    configure(max_megabytes=0.0002)
    assert "crawl.max_megabytes" in crawl(stocked.target).problems


def test_a_doi_brings_its_full_text_and_one_hop_each_way(openalex, crawl, monkeypatch):
    monkeypatch.setattr(papers, "PER_PAGE", 2)
    openalex.add(1, "Tea in <i>vitro</i>", text="Tea is hot.", cites=[2, 3])
    openalex.add(2, "Water", "Water is as wet as p <0.05", text="Water.", cites=[9], is_retracted=True)
    openalex.add(3, "Leaves", doi=None, publication_date="1990-01-01")
    openalex.add(9, "Two hops away")
    for number in (4, 5, 6):
        openalex.add(number, f"Later {number}", cites=[1], text="A manuscript.", version="submittedVersion")
    found = crawl("DOI: https://doi.org/10.5555/T.1").fetched
    assert list(found) == [PAPER, "doi:10.5555/t.2", "openalex:W3", *(f"doi:10.5555/t.{n}" for n in (4, 5, 6))]
    paper, water, leaves = list(found.values())[:3]
    assert (paper.data[:5], paper.metadata.title, paper.name) == (
        b"%PDF-",
        "Tea in vitro",
        "https://doi.org/10.5555/t.1",
    )
    assert (b"Water is as wet as p &lt;0.05" in water.data, water.metadata.tags) == (True, ("abstract",))
    assert (paper.metadata.status, water.metadata.status, leaves.metadata.precision) == (None, "retracted", "year")
    deeper = crawl(PAPER, depth=1)
    assert [(name, each.data[:5]) for name, each in deeper.fetched.items()] == [("doi:10.5555/t.2", b"%PDF-")]
    assert [path for path in openalex.site.paths if ".pdf" in path] == ["/files/1.pdf", "/files/2.pdf"]
    narrow = crawl(PAPER, max_pages=4)
    assert (len(narrow.dropped), list(narrow.skipped)) == (2, ["the least cited citing works, past `max_pages`"])


def test_a_retraction_reaches_a_stored_full_text_that_is_no_longer_open(openalex, crawl, library, tmp_path):
    openalex.add(1, "Tea", "An abstract.", text="Tea cures colds in two days.")
    (tmp_path / "copy.txt").write_text("Tea\n\nOur own copy of the paper.")
    (tmp_path / "copy.meta.yaml").write_text("identifier: https://doi.org/10.5555/T.1")
    crawl(PAPER), crawl(tmp_path / "copy.txt", name="copy")
    before = library()
    openalex.add(1, "Tea", "An abstract.", is_retracted=True)
    crawl(PAPER)
    assert [(each.status, each.validity) for each in library().values()] == [("retracted", "not_adopted")] * 2
    assert [each.version for each in library().values()] == [each.version for each in before.values()]


def test_a_full_text_that_cannot_be_had_leaves_the_abstract_and_is_tried_again(openalex, crawl, serve):
    openalex.add(1, "Tea", "An abstract.", text="Tea is hot.")
    whole = openalex.files["/files/1.pdf"]
    for reply, cause in (((503, {}, ""), "for now"), ("<p>Are you a robot?</p>", "gives no PDF")):
        openalex.files["/files/1.pdf"] = reply
        assert cause in "".join(crawl(PAPER).skipped)
    openalex.files["/files/1.pdf"] = whole
    assert crawl(PAPER).fetched[PAPER].data == whole[2]
    other = serve({"*": whole})
    openalex.works[1]["best_oa_location"]["pdf_url"] = f"{other.url}/1.pdf"
    assert ("private address" in "".join(crawl(PAPER).skipped), other.requests) == (True, [])


def test_openalex_gets_its_key_and_an_unknown_doi_or_a_lost_list_is_a_problem(openalex, crawl, configure, monkeypatch):
    monkeypatch.setenv("OPENALEX_KEY", "k1")
    configure(credentials=[{"site": openalex.url, "env": "OPENALEX_KEY"}])
    assert "no work with the DOI 10.5555/t.1" in crawl(PAPER).problems
    assert openalex.site.requests[0].headers["Authorization"] == "Bearer k1"
    openalex.add(1, "Tea", cites=[2])
    openalex.add(2, "Water")
    crawl(PAPER)
    del openalex.works[2]
    found = crawl(PAPER)
    assert ("no related work" in found.problems, found.dropped) == (True, set())
    openalex.trouble = [as_json({"error": "Invalid API key"}, 401)]
    assert "answered 401; check its key" in crawl(PAPER).problems


def test_a_patent_s_claims_are_a_tree_and_its_grant_replaces_its_application(ops, crawl, library, catalog):
    ops.add("EP.1000001.A2", "20200101", "Pot", CLAIMS)
    ops.add("EP.1000001.A3", "20200601", "Pot")
    ops.add("EP.1000001.B1", "20220101", "Pot", CLAIMS[:3])
    crawl("patent:ep 1 000 001")
    application, grant = library().values()
    assert (application.validity, application.replaced_by, grant.validity) == (
        "superseded",
        (f"{PATENT}B1",),
        "unknown",
    )
    assert (grant.title, grant.publisher, grant.published) == ("Pot (EP 1000001 B1)", "Acme Ltd", "2022-01-01")
    parsed = load_parsed(catalog, application.version)
    assert [" > ".join(section.path) for section in parsed.sections if section.path[:1] == ("Claims",)][1:] == [
        "Claims > Claim 1",
        "Claims > Claim 1 > Claim 2 (depends on 1)",
        "Claims > Claim 1 > Claim 2 (depends on 1) > Claim 4 (depends on 2)",
        "Claims > Claim 1 > Claim 5 (depends on 1 to 4)",
        "Claims > Claim 3",
    ]
    assert "brewing <b>tea</b>" in parsed.text
    asked = len(ops.site.requests)
    assert (len(crawl(PATENT).unchanged), len(ops.site.requests)) == (2, asked + 2)
    assert crawl(f"{PATENT}B1").dropped == {f"{PATENT}A2"}


@pytest.mark.parametrize(
    ("words", "named"),
    [
        ("The pot of claim 2 or 4", "2, 4"),
        ("The pot of claims 1, 2, or claim 5, of 3 parts", "1, 2, 5"),
        ("The pot of any preceding claim 2 to 4", "2 to 4"),
        ("The pot of any one of claims 1-3 and 5", "1, 2, 3, 5"),
        ("The pot according to the preceding claim", "5"),
        ("Kanne nach einem der Ansprüche 2 bis 4", "2 to 4"),
        ("Kanne nach einem der vorhergehenden Ansprüche", "1 to 5"),
        ("Pot selon l'une quelconque des revendications 1 à 3", "1 to 3"),
        ("根据权利要求1至3中任一项所述的壶", "1 to 3"),
        ("A pot that holds 2 to 4 cups", None),
    ],
)
def test_a_claim_names_those_that_it_depends_on(words, named):
    *_, last = sorted(part.heading for part in claim_parts([*(f"{n}. A pot." for n in range(1, 6)), f"6. {words}."]))[
        :-1
    ]
    assert last == (f"Claim 6 (depends on {named})" if named else "Claim 6")


def test_a_search_is_paged_through_expired_tokens(ops, crawl, monkeypatch):
    monkeypatch.setattr(patents, "PER_PAGE", 2)
    for number in range(4):
        ops.add(f"EP.100000{number}.A1", "20200101", "Pot & lid", CLAIMS if number else None)
    ops.add("US.9000000.B2", "20200101", "Pot & lid")
    ops.token_lasts = 2
    found = crawl("patent:ti=Pot & lid")
    assert [each.metadata.tags for each in found.fetched.values()] == [("abstract",), None, None, None, ("abstract",)]
    assert (found.problems, ops.tokens) == ("", 6)
    ops.add("EP.1000000.A1", "20200101", "Pot & lid", CLAIMS)
    assert list(crawl("patent:ti=Pot & lid").fetched) == ["patent:EP1000000A1"]
    found = crawl("patent:ti=Pot & lid", max_pages=3)
    assert ("2 more results" in found.problems, found.dropped) == (True, set())
    ops.patents.clear()
    found = crawl("patent:ti=Pot & lid")
    assert ("lists nothing" in found.problems, found.dropped) == (True, set())
    assert "CLIENT.InvalidQuery" in crawl("patent:zz=1").problems


def test_ops_sets_the_pace_and_its_refusals_name_their_cause(ops, crawl, monkeypatch, configure):
    ops.add("EP.1000001.A1", "20200101", "Pot", CLAIMS)
    ops.a_minute, waits = 2, []
    monkeypatch.setattr(time, "sleep", waits.append)
    crawl(PATENT)
    assert [round(wait, -1) for wait in waits] == [30, 30]
    answer, quota = ops.answer, (403, {"X-Rejection-Reason": "RegisteredQuotaPerWeek"}, "<error/>")
    ops.answer = lambda path, *rest: answer(path, *rest) if "auth" in path else quota
    assert "RegisteredQuotaPerWeek" in crawl(PATENT).problems
    monkeypatch.setenv("EPO_SECRET", "revoked")
    assert "answered 401; check its key" in crawl(PATENT).problems
    configure(credentials=[])
    assert "consumer key" in crawl(PATENT).problems


def test_filings_are_chosen_by_form_and_period_and_an_amendment_replaces_its_items(edgar, crawl, library, catalog):
    edgar.add("10-K", "2021-02-01", "2020-12-31")
    earlier = edgar.add("10-K", "2023-02-01", "2022-12-31")
    edgar.add("10-Q", "2023-05-01", "2023-03-31")
    sales, board, listed = "Item 8. Financial Statements", "ITEM 10. | DIRECTORS", "Item 15. Exhibits"
    whole = (f"{sales} | 3", "Item 1. Business", "Anvils.", sales, "Revenue.", board, "Ann.", listed, "Notes.")
    original = edgar.add("10-K", "2024-02-01", "2023-12-31", "</div><div>".join(whole))
    assert len(crawl("edgar:acme.b:10-k:2022..2023").fetched) == 2
    first = edgar.add("10-K/A", "2024-03-01", "2023-12-31", f"{board}<p>Bo.</p>{listed}")
    second = edgar.add("10-K/A", "2024-04-01", "2023-12-31", f"{sales}<p>Less.</p>{listed}")
    edgar.add("8-K", "2024-05-01", "2024-04-30")
    found = crawl("edgar:42:10-K:2022..2023")
    assert (len(found.fetched), len(found.unchanged), found.problems) == (2, 2, "")
    assert {library()[name].validity for name in (earlier, original, first, second)} == {"in_force"}

    def superseded(day):
        version = library()[original].version
        text, held = (
            version_text(catalog, version),
            validities(catalog, load_profiles(catalog, [version]).values(), day),
        )
        words = ("Anvils", "Revenue", "Ann.", "Notes")
        return [word for word in words if standing_at(held[version], text, text.index(word)).validity == "superseded"]

    assert superseded(date(2024, 3, 1)) == ["Ann."]
    assert superseded(date(2024, 4, 1)) == ["Revenue", "Ann.", "Notes"]
    assert library()[first].title == "Acme Corp: Form 10-K/A for the period ended 2023-12-31"
    assert library()[first].effective == date(2024, 3, 1)
    assert sum(path.endswith(".htm") for path in edgar.site.paths) == 4


def test_an_amendment_of_one_of_two_filings_replaces_neither(edgar, crawl):
    for form in ("8-K", "8-K", "8-K/A"):
        edgar.add(form, "2024-05-01", "2024-04-30")
    found = crawl("edgar:42:8-K:2024-04")
    assert [each.metadata.replaces for each in found.fetched.values()] == [()] * 3
    assert "original is not clear" in "".join(found.skipped)


def test_edgar_s_refusals_name_their_cause_and_one_large_filing_stops_no_other(edgar, crawl, configure):
    edgar.add("10-K", "2023-02-01", "2022-12-31")
    edgar.add("10-K", "2024-02-01", "2023-12-31", "Long. " * 1000)
    configure(max_megabytes=0.002)
    found = crawl(FILINGS)
    assert (len(found.fetched), "crawl.max_megabytes" in "".join(found.refused.values())) == (1, True)
    assert "no company with the ticker NONE" in crawl("edgar:NONE", name="a").problems
    assert "no company with the CIK 7" in crawl("edgar:7", name="b").problems
    assert "lists nothing" in crawl("edgar:42:S-1", name="c").problems
    edgar.trouble = [(403, {}, "Request Rate Threshold Exceeded")]
    assert "too many requests" in crawl(FILINGS).problems
