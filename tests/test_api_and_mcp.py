import asyncio
import os
import sys
from pathlib import Path

import pytest
from mcp import Client, StdioServerParameters

from sourcebook.api import Library, SourcebookError

TEXT = "🚢 The ferry to Holm leaves at 07:40."


@pytest.fixture
def library(home, tmp_path):
    (tmp_path / "ferry.txt").write_text(TEXT)
    library = Library(home)
    with pytest.raises(SourcebookError, match="is empty"):
        library.search("ferry")
    assert library.ingest(tmp_path / "ferry.txt", tags=["travel"]).added == 1
    return library


def test_a_program_can_ask_and_check_the_quote(library):
    report = library.ask("When does the ferry to Holm leave?", tags=["travel"])
    evidence = report.evidence[0]
    assert "07:40" in report.answer
    assert library.text(evidence.version)[evidence.start : evidence.end] == evidence.quote
    assert library.report(report.report_id) == report
    assert library.verify(report.report_id).verified
    assert library.search("ferry", tags=["other"]) == []


def test_an_mcp_client_can_search_ask_read_and_verify(library):
    server = StdioServerParameters(
        command=str(Path(sys.executable).with_name("sourcebook")), args=["mcp"], env=os.environ
    )

    async def talk():
        async with Client(server) as client:

            async def call(tool, **arguments):
                return (await client.call_tool(tool, arguments)).structured_content

            assert {tool.name for tool in (await client.list_tools()).tools} == {
                "search",
                "ask",
                "study",
                "matrix",
                "list_documents",
                "factcheck",
                "read_source",
                "verify",
            }
            [listed] = (await call("list_documents"))["documents"]
            [hit] = (await call("search", query="ferry", documents=[listed["document"]]))["hits"]
            assert (await call("read_source", version=hit["version"], start=2))["text"] == TEXT[2:]
            report = await call("ask", question="When does the ferry to Holm leave?")
            assert "07:40" in report["answer"]
            assert (await call("verify", report_id=report["report_id"]))["verified"]
            table = (await call("matrix", columns=["When does the ferry to Holm leave?"]))["matrix"]
            assert "07:40" in table["rows"][0]["cells"][0]["answer"]
            assert "07:40" in (await call("study", question="The ferry to Holm"))["sections"][0]["text"]
            checked = await call("factcheck", text=TEXT.replace("07:40", "09:15"))
            assert checked["checks"][0]["verdict"] == "contradicted"
            failed = await client.call_tool("verify", {"report_id": "nothing"})
            assert failed.is_error
            assert "No report" in failed.content[0].text

    asyncio.run(talk())
