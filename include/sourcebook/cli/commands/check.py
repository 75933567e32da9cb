"""Checks the library."""

from typing import Annotated

import typer

from sourcebook.cli.terminal import AsJson, emit, open_catalog, operator, say

app = typer.Typer()


@app.command()
def check(
    accept: Annotated[
        bool, typer.Option("--accept", help="Take today's trust, and what sources lost or refused, as normal.")
    ] = False,
    everything: Annotated[
        bool, typer.Option("--all", help="Look at every passage, edge and document, not at the next sample.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Check the catalog, the index, the graph, the documents and the sources. Exit 1 if a check fails."""
    from sourcebook.catalog.audit_log import log_change
    from sourcebook.quality.inspection import inspect, sampled_documents

    catalog = open_catalog()
    found = inspect(catalog, accept=accept, everything=everything)
    if accept:
        log_change(catalog, operator(), "check", {"accept": True})
    sample = sampled_documents(catalog, found)
    if as_json:
        emit({**found.model_dump(), "sample": sample})
    else:
        for result in found.checks:
            verdict = (
                "FAILED" if not result.passed else "passed so far; work is under way" if result.partial else "passed"
            )
            say(f"{result.name:8} {verdict}" + (f" ({result.coverage})" if result.coverage else ""))
            for line in (*result.faults, *filter(None, [result.advice])):
                say(f"         {line}")
        if not everything and any(r.coverage and r.coverage.checked < r.coverage.total for r in found.checks):
            say("\nThe next check goes on from these samples. `sourcebook check --all` looks at everything.")
        say("\nSampled documents, to look at with `sourcebook show VERSION`:" if sample else "\nThe library is empty.")
        for sampled in sample:
            say(f"  {sampled.version}  {sampled.document}")
    raise typer.Exit(0 if found.passed else 1)
