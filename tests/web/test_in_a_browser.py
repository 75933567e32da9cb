import ssl

import neo4j
import pymupdf
import pytest
import trustme
from playwright.sync_api import expect
from tests.crawl.conftest import Site
from tests.graph.neo4j_server import neo4j_server

from sourcebook.catalog.library import list_documents
from sourcebook.index.sync import unembedded

pytestmark = pytest.mark.airflow

NODE_POSITION = """() => {
    const node = document.querySelector("[data-graph]")._cyreg?.cy.nodes("[kind='evidence'][label='1']")[0];
    return node && node.renderedPosition();
}"""


def survey(path, title, sentence):
    with pymupdf.open() as pdf:
        pdf.new_page().insert_text((72, 100), title, fontsize=20)
        pdf.new_page().insert_text((72, 300), sentence, fontsize=12)
        pdf.save(path)
    return path


def outcome_of(page, file):
    return page.locator(".rows li", has_text=file.name).locator(".badge")


def test_an_analyst_uploads_asks_checks_the_quote_and_settles_a_conflict(running, page, tmp_path):
    files = [
        survey(tmp_path / "harbour.pdf", "Harbour Board survey", "The Skerry Lighthouse is 41 metres tall."),
        survey(tmp_path / "pilots.pdf", "Pilots' handbook", "Mind the reef. The Skerry Lighthouse is 52 metres tall."),
    ]
    running.log_in(page)
    page.get_by_test_id("nav-sidebar").get_by_role("link", name="Sourcebook").click()
    expect(page.frame_locator("iframe").get_by_role("heading", name="Ask your sources")).to_be_visible(timeout=60_000)

    page.goto(f"{running.url}/sourcebook/sources")
    upload = page.locator("form", has=page.locator("[type=file]"))
    upload.get_by_label("Files").set_input_files(files)
    upload.get_by_label("Tier").select_option("authoritative")
    upload.get_by_label("Tags").fill("skerry")
    upload.get_by_role("button", name="Upload").click()
    for file in files:
        outcome_of(page, file).filter(has_text="added").wait_for()
    running.wait_for(lambda: not unembedded(running.catalog), "the index")

    page.get_by_role("link", name="Ask", exact=True).click()
    page.get_by_label("Tags").fill("skerry")
    page.get_by_label("Question").fill("How tall is the Skerry Lighthouse?")
    page.get_by_label("Question").press("Enter")
    page.locator(".stages").wait_for()
    page.wait_for_url("**/reports/*")
    expect(page.locator(".verdict .badge")).to_have_text("conflict")

    page.locator(".evidence .cite").first.click()
    expect(page.locator("mark")).to_contain_text("Skerry Lighthouse")
    running.wait_for(lambda: page.locator(".page img").evaluate("image => image.naturalWidth"), "the page image")
    expect(page.locator(".page figcaption")).to_have_text("page 2")
    assert float(page.locator(".page rect").first.get_attribute("y")) == pytest.approx(290 / 842, abs=0.02)
    page.go_back()

    def choose_a_node():
        """Cytoscape learns where it stands a frame after a scroll, and Playwright clicks sooner."""
        page.locator("[data-graph]").click(position=running.wait_for(lambda: page.evaluate(NODE_POSITION), "the graph"))
        return page.locator("#chosen blockquote").count()

    running.wait_for(choose_a_node, "the chosen quote")
    expect(page.locator("#chosen blockquote")).to_contain_text("Skerry Lighthouse")

    page.get_by_role("link", name="Decide in the review queue").click()
    conflict = page.url.partition("#")[2]

    def waiting():
        return [run for run, conf in running.airflow.unfinished_runs("review").items() if conf["conflict"] == conflict]

    [review_run] = running.wait_for(waiting, "the review run")
    form = page.locator(f"[id='{conflict}']")
    form.get_by_label("41 metres").check()
    form.get_by_role("button", name="Decide").click()
    page.wait_for_url("**/reports/*")
    expect(page.locator(".verdict .badge")).to_have_text("answered")
    expect(page.locator(".answer")).to_contain_text("41")
    assert running.finish("review", review_run) == "success"

    page.get_by_role("link", name="Edit the plan").click()
    page.get_by_label("Search for").first.fill("lighthouse height")
    page.get_by_label("Sub-question q1").fill("What is the height of the Skerry Lighthouse?")
    page.get_by_role("button", name="Run this plan").click()
    page.wait_for_url("**/reports/*")
    expect(page.locator("h1")).to_have_text("What is the height of the Skerry Lighthouse?")
    page.get_by_role("link", name="Edit the plan").click()
    expect(page.get_by_label("Search for").first).to_have_value("lighthouse height")


def test_a_curator_adds_an_https_site_refreshes_it_and_purges_a_page_with_its_copy(running, page, tmp_path):
    authority, tls = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    sheet = "<h1>Cell sheet</h1><p>The Quillcell 7 complies with ISO 99017.</p>"
    site = Site({"/": '<h1>Sheets</h1><p>Our <a href="a">sheet</a> and its <a href="b">mirror</a>.</p>'}, tls)
    site.pages |= {"/a": sheet, "/b": f"{sheet} "}
    (tmp_path / "neo4j").mkdir()
    with (
        neo4j_server(tmp_path / "neo4j") as (url, password),
        neo4j.GraphDatabase.driver(url, auth=("neo4j", password)) as driver,
        running.settings(
            crawl={"ca_bundle": str(tmp_path / "ca.pem")}, graph={"neo4j_url": url, "neo4j_password": password}
        ),
    ):

        def quoting_edges():
            return driver.execute_query("MATCH ()-[r]->() WHERE r.quote CONTAINS 'Quillcell' RETURN r").records

        running.log_in(page, "curator")
        page.goto(f"{running.url}/sourcebook/sources")
        form = page.locator("form", has_text="Add a source")
        form.get_by_label("Name").fill("sheets")
        form.get_by_label("Site, feed").fill(f"https://127.0.0.1:{site.port}/")
        form.get_by_role("button", name="Add").click()
        row = page.locator("tr", has_text="sheets")
        row.get_by_text("added 3").wait_for()
        running.wait_for(quoting_edges, "the graph")
        assert sorted(site.paths) == ["/", "/a", "/b"]

        row.get_by_role("button", name="Refresh now").click()
        row.get_by_role("status").wait_for()
        row.get_by_text("unchanged 3").wait_for()

        row.get_by_role("link", name="3").click()
        page.get_by_role("link", name="Cell sheet").first.click()
        page.locator("summary", has_text="Purge it and its copies").click()
        page.get_by_role("button", name="Purge it and its copies").click()
        page.wait_for_url("**/library")
        assert (quoting_edges(), list_documents(running.catalog, source="sheets")[1]) == ([], 1)
    running.cli("sources", "remove", "sheets")
    site.stop()

    page.get_by_role("link", name="Sign out").click()
    page.goto(f"{running.url}/sourcebook/library")
    assert "/auth/login" in page.url
