from tests.llm_server import scripted
from tests.provenance.made_up import library_of, listed
from tests.provenance.shelving import profile_of

from sourcebook.catalog import Catalog
from sourcebook.provenance.facts.proposals import propose
from sourcebook.settings import load_settings

TEXT = "On mooring at the north quay, put together by Ann Lee and handed round in May 2021. Boats moor bow first."
REPLY = {
    "title": {"value": "Mooring Handbook", "quote": "On mooring at the north quay"},
    "authors": {"value": "Ann Lee", "quote": "put together by Ann Lee"},
    "identifier": {"value": "HB-7", "quote": "Reference HB-7"},
    "published": {"value": "2021-05", "quote": "handed round in May 2021"},
    "effective": {"value": "2021-05-01", "quote": "handed round in May 2021"},
}


def test_a_models_facts_are_kept_only_where_the_text_bears_them_out(home, monkeypatch):
    with scripted(lambda _: REPLY) as url:
        monkeypatch.setenv("SOURCEBOOK_LLM__URL", url)
        monkeypatch.setenv("SOURCEBOOK_LLM__MODEL", "m")
        catalog = Catalog(load_settings(home))
        library_of(catalog, {"quay.txt": TEXT})
        assert not url.requests
        assert propose(catalog, profile_of(catalog, "quay.txt")) == ["authors", "published"]
    found = listed(catalog)["quay.txt"]
    assert (found.authors, found.published) == (("Ann Lee",), "2021-05")
    assert found.missing == ("title", "identifier", "effective")
    assert (found.basis["published"].source, found.basis["published"].words) == ("model", "handed round in May 2021")
