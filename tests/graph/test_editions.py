from tests.graph.collection import configured
from tests.provenance.made_up import AMENDED, PASSED, REVISED, law, library_of, rfc

from sourcebook.catalog.library import find_document
from sourcebook.graph.queries import neighbourhood
from sourcebook.graph.sync import graph_pending
from sourcebook.provenance.curation import link_editions


def test_the_latest_of_editions_that_share_only_their_title(home):
    catalog = configured(home)
    newest = law(PASSED, AMENDED, REVISED, fine="三十万", starts="2023年1月1日")
    library_of(catalog, {"a.md": law(PASSED), "b.md": law(PASSED, AMENDED, fine="十万"), "c.md": newest})
    graph_pending(catalog)
    latest = [neighbourhood(catalog, name).latest for name in ("a.md", "中华人民共和国灯塔法", "c.md")]
    assert latest == ["中华人民共和国灯塔法 (2022)", "中华人民共和国灯塔法 (2022)", None]


def test_a_strangers_claim_leads_to_no_latest(home):
    catalog = configured(home)
    claim = "# ACME Beacons\n\nPublisher: Acme\nDate: 2020-06-01\n\nThis specification replaces RFC 9901."
    library_of(catalog, {"a.txt": rfc(9901, "Beacons", "May 2010"), "b.md": claim})
    graph_pending(catalog)
    found = neighbourhood(catalog, "RFC 9901")
    assert (found.latest, [e.binding for e in found.edges if e.relation == "SUPERSEDES"]) == (None, [False])


def test_the_latest_follows_the_curators_links(home):
    catalog = configured(home)
    files = {
        "a.txt": rfc(9901, "Beacons", "May 2010"),
        "b.txt": rfc(9950, "Buoys", "May 2020", "Obsoletes: 9901"),
        "c.txt": rfc(9960, "Lights", "May 2021"),
    }
    library_of(catalog, files)
    graph_pending(catalog)
    for newer, linked, latest in (("b.txt", False, None), ("c.txt", True, "RFC 9960")):
        link_editions(catalog, find_document(catalog, "a.txt"), find_document(catalog, newer), linked=linked)
        graph_pending(catalog)
        assert neighbourhood(catalog, "RFC 9901").latest == latest
