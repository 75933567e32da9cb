"""Holds an old report against the library as it is now."""

from sourcebook.catalog import Catalog
from sourcebook.provenance.quotes import check_quote
from sourcebook.records.reports import Recheck, Report


def recheck(catalog: Catalog, report: Report) -> Recheck:
    checks = tuple(check_quote(catalog, evidence, report) for evidence in report.evidence)
    verified = all(check.quote == "exact" for check in checks)
    return Recheck(report_id=report.report_id, revision=report.revision, verified=verified, evidence=checks)
