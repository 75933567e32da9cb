"""One visit to a source, of whatever kind."""

from collections.abc import Iterator

from sourcebook.catalog import Catalog
from sourcebook.crawl.files import Known
from sourcebook.crawl.folders import visit_folder
from sourcebook.crawl.git.address import is_git
from sourcebook.crawl.inbox import visit_inbox
from sourcebook.crawl.services.targets import check_configured, service_of
from sourcebook.crawl.targets import check_confinement, is_list, is_local, is_web
from sourcebook.records.findings import Finding
from sourcebook.records.sources import Source


def visit(catalog: Catalog, source: Source, known: Known) -> Iterator[Finding]:
    """`known` gives each locator that the source holds the validator that it was last fetched with."""
    settings = catalog.settings
    check_confinement(settings, source)
    if source.kind == "dynamic":
        from sourcebook.crawl.dynamic.again import visit_fetched_pages

        yield from visit_fetched_pages(catalog, source)
        return
    check_configured(settings, source.target)
    if source.kind == "inbox":
        yield from visit_inbox(catalog, source, known)
    elif is_web(source.target):
        from sourcebook.crawl.web.crawler import visit_site

        yield from visit_site(catalog, source, known)
    elif is_git(source.target):
        from sourcebook.crawl.git.visit import visit_repository

        yield from visit_repository(catalog, source, known)
    elif service := service_of(source.target):
        from sourcebook.crawl.services import filings, papers, patents

        visits = {"openalex": papers.visit_paper, "epo": patents.visit_patents, "edgar": filings.visit_filings}
        yield from visits[service](catalog, source, known)
    elif is_list(source.target):
        from sourcebook.crawl.lists.visit import visit_list

        yield from visit_list(catalog, source, known)
    elif is_local(source.target):
        yield from visit_folder(settings, source, known)
    else:
        from sourcebook.crawl.remote import visit_remote

        yield from visit_remote(settings, source, known)
