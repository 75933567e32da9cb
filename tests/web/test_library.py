import io
import zipfile

import pymupdf
import pytest

from sourcebook.catalog.library import find_document, list_documents
from sourcebook.crawl.sidecar import read_sidecar
from sourcebook.crawl.sources import add_source, get_source
from sourcebook.ingest.fetch import refresh
from sourcebook.ingest.pipeline import ingest, process
from sourcebook.records.errors import RefusedError
from sourcebook.records.sources import Source


@pytest.fixture
def upload(client, catalog, home):
    """Posts a file, and has the inbox read as the DAGs would. Returns the reply, with the file's `.outcome`."""
    (home / "sourcebook.yaml").write_text("crawl: {settle: 0}")
    catalog.settings = catalog.settings.model_copy(update={"crawl": catalog.settings.crawl.but(settle=0)})

    def post(name, content, to="/api/uploads", **fields):
        reply = client.post(to, files={"files" if to == "/api/uploads" else "file": (name, content)}, data=fields)
        if reply.is_success:
            assert client.get("/api/uploads").json()["items"][0]["outcome"] == "waiting"
            refresh(catalog, get_source(catalog, "inbox"))
            process(catalog)
            reply.outcome = client.get("/api/uploads").json()["items"][0]["outcome"]
        return reply

    return post


def test_a_new_version_keeps_its_tier_and_tags_whatever_its_file_is_called(upload, catalog, home):
    def held():
        return [(profile.tier, profile.tags) for profile in list_documents(catalog)[0]]

    assert upload("rules.txt", b"Dogs ride free.", tier="press", tags=["ferry"]).outcome == "added"
    assert upload("rules.txt", b"Dogs pay 1 euro.", replace="true", tier="authoritative").outcome == "changed"
    assert held() == [("authoritative", ("ferry",))]
    for file in (home / "inbox").iterdir():
        file.unlink()
    assert "there already" in upload("rules.txt", b"Cats ride free.").json()["detail"]
    at = f"/api/documents/{list_documents(catalog)[0][0].key}/versions"
    assert [upload("rules (final).txt", b"Dogs pay 2 euros.", at).outcome for _ in range(2)] == ["changed", "unchanged"]
    assert held() == [("authoritative", ("ferry",))]
    assert "must be a .txt file" in upload("rules.pdf", b"%PDF", at).json()["detail"]


def test_a_broken_file_and_a_purged_name_are_no_successes(upload, client, catalog):
    assert upload("notice.txt", b"\0\1\2" * 99).outcome == "refused"
    assert "二进制" in client.get("/uploads", headers={"Accept-Language": "zh"}).text
    assert upload("notice.txt", b"The pier is shut.").outcome == "added"
    client.delete(f"/api/documents/{list_documents(catalog)[0][0].key}").raise_for_status()
    assert "was purged" in upload("notice.txt", b"The pier is open.").json()["detail"]


def test_a_purge_names_the_identical_copies_and_takes_them_when_asked(client, catalog, add_records):
    add_records(*({"id": name, "text": "The vault code is 1234."} for name in "abc"), {"id": "d", "text": "Other."})
    a, b = (find_document(catalog, name) for name in "ab")
    assert f"/documents/{b}" in client.get(f"/documents/{a}").text
    assert len(client.delete(f"/api/documents/{a}").json()["copies"]) == 2
    assert client.delete(f"/api/documents/{b}?copies=true").json()["copies"] == []
    assert [profile.document for profile in list_documents(catalog)[0]] == ["d"]
    assert "Document:" in client.get("/audit-log").text and b not in client.get("/audit-log").text


def test_tags_and_sources_can_be_edited_and_listed_by(client, catalog, add_records):
    def listed(**chosen):
        return [profile["document"] for profile in client.get("/api/documents", params=chosen).json()["items"]]

    add_records({"id": "a", "text": "Dogs ride free."})
    add_records({"id": "b", "text": "Bikes cost 2 euros."}, file="more.jsonl")
    [more] = (s["source"]["name"] for s in client.get("/api/sources").json()["items"] if "more" in s["source"]["name"])
    client.patch(f"/api/documents/{find_document(catalog, 'a')}", json={"tags": ["动物"]}).raise_for_status()
    edited = client.patch("/api/sources", params={"name": more}, json={"tags": ["fares"], "tier": "press"}).json()
    assert (edited["every"], edited["confined"]) == (None, False)
    assert (listed(tag="动物"), listed(tag="fares"), listed(source=more), listed(tag="fare")) == (
        ["a"],
        ["b"],
        ["b"],
        [],
    )
    assert "No document has" in client.get("/library?tags=fare").text


@pytest.mark.parametrize(
    ("dates", "cause"), [({"published": "0015-01-01"}, "four digits"), ({"expires": "2020-01-01"}, "was published")]
)
def test_an_impossible_date_is_refused(client, catalog, add_records, dates, cause):
    add_records({"id": "a", "text": "Dogs ride free.", "published": "2024-01-05"})
    assert cause in client.patch(f"/api/documents/{find_document(catalog, 'a')}", json=dates).json()["detail"]


def test_a_pdf_can_be_leafed_through_and_a_name_outside_the_graph_is_still_found(client, catalog, tmp_path):
    with pymupdf.open() as pdf:
        for sentence in ("Corvane Cells opened on Tuesday.", "The gates are blue.", "Visitors sign in."):
            pdf.new_page().insert_text((72, 300), sentence)
        pdf.save(tmp_path / "plant.pdf")
    ingest(catalog, [str(tmp_path / "plant.pdf")])
    shown = client.get(f"/versions/{list_documents(catalog)[0][0].version}?page=2").text
    assert all(part in shown for part in ("/pages/2", "page 2 of 3", "page=1", "page=3"))
    assert "Corvane Cells opened" in client.get("/entities?name=corvane cells").text


def test_a_notice_that_amends_in_two_sentences_is_named_once(client, catalog, add_records):
    council = {"publisher": "Skerry Council", "tier": "authoritative"}
    amending = 'This notice amends Notice 2022/14. Clause 1 is amended to read: "Dogs may come in."'
    add_records(
        {
            **council,
            "id": "rules",
            "title": "Notice 2022/14",
            "published": "2022-03-01",
            "text": "1. Dogs wait outside.",
        },
        {**council, "id": "later", "title": "Notice 2024/31", "published": "2024-08-12", "text": amending},
    )
    assert client.get(f"/documents/{find_document(catalog, 'rules')}").text.count("Amended by") == 1


def test_a_document_that_only_once_had_the_text_is_named_apart_and_not_purged(client, catalog, add_records):
    secret = [{"id": name, "text": "The vault code is 1234."} for name in "abc"]
    add_records(*secret)
    add_records(*secret[:2], {"id": "c", "text": "The ferry leaves at noon."})
    a, b, c = (find_document(catalog, name) for name in "abc")
    assert list(client.get(f"/api/documents/{a}/copies").json()) == [b]
    assert all(part in client.get(f"/documents/{a}").text for part in ("Former copies", f"/documents/{c}"))
    purged = client.delete(f"/api/documents/{a}?copies=true").json()
    assert (purged["versions"], purged["copies"], len(purged["former_copies"])) == (2, [], 1)
    assert client.get(f"/api/documents/{c}/versions").json()["total"] == 2


def test_an_archive_that_is_uploaded_again_does_not_bring_a_purged_member_back(upload, client, catalog, home):
    def packed(*names):
        with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
            for name in names:
                archive.writestr(name, f"This is the file {name}.")
        return buffer.getvalue()

    upload("all.zip", packed("secret.txt", "open.txt"))
    client.delete(f"/api/documents/{find_document(catalog, 'secret.txt')}").raise_for_status()
    upload("all.zip", packed("secret.txt", "open.txt", "new.txt"), replace="true").raise_for_status()
    assert "was purged" in upload("all.zip", packed("secret.txt"), replace="true").json()["detail"]
    [kept] = (home / "inbox").iterdir()
    with zipfile.ZipFile(kept) as archive:
        assert archive.namelist() == ["open.txt", "new.txt"]


def test_a_search_keeps_to_the_chosen_source(client, add_records):
    add_records({"id": "a", "text": "Dogs ride free."})
    add_records({"id": "b", "text": "Dogs pay 2 euros."}, file="more.jsonl")
    [more] = (s["source"]["name"] for s in client.get("/api/sources").json()["items"] if "more" in s["source"]["name"])
    shown = client.get("/library", params={"source": more, "q": "dogs"}).text
    assert "Dogs pay" in shown and "Dogs ride" not in shown and 'name="source"' in shown
    assert client.get("/api/search", params={"source": "none", "q": "dogs"}).json() == []


@pytest.mark.parametrize(
    ("written", "cause"),
    [("published: 0015-01-01", "four digits"), ("published: 2024-01-05\nexpires: 2020-01-01", "was published")],
)
def test_an_impossible_date_in_a_metadata_file_is_refused(written, cause):
    with pytest.raises(RefusedError, match=cause):
        read_sidecar(written.encode(), "a.meta.yaml")


def test_a_site_without_its_scheme_is_told_what_it_lacks(client):
    reply = client.post("/api/sources", json={"name": "site", "target": "localhost/news"})
    assert reply.is_client_error and "as in https://localhost/news" in reply.json()["detail"]


def test_a_curator_gets_a_site_s_login_only_where_the_operator_lends_it(client, catalog, home):
    def add(target):
        return client.post("/api/sources", json={"name": target, "target": target})

    def edit(**changes):
        return client.patch("/api/sources", params={"name": "wiki"}, json=changes)

    logins = "[{site: 'https://wiki.test', env: A}, {site: 'https://open.test', env: A, curators: true}]"
    (home / "sourcebook.yaml").write_text(f"crawl: {{credentials: {logins}}}")
    for target in ("https://wiki.test/salaries", "http://WIKI.test/salaries", "git+https://wiki.test/hr.git"):
        assert "has a login" in add(target).json()["detail"]
    assert add("https://open.test/a").status_code == add("https://public.test/a").status_code == 201

    add_source(catalog, Source(name="wiki", target="https://wiki.test/handbook"))
    assert (edit(depth=5).status_code, edit(depth=0, tier="press").status_code) == (400, 200)
