import json

import psutil
import pytest
from tests.parse.packages import compound

from sourcebook.parse.sandbox import Sandbox
from sourcebook.records.errors import RefusedError
from sourcebook.settings import Settings

OLE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600)
LONG_TABLE = b"a,b,c\n" + b"x,1,2\n" * 300_000


def workers():
    return [
        child
        for child in psutil.Process().children()
        if child.status() != "zombie" and "sourcebook.parse.worker" in child.cmdline()
    ]


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.docx", b"", "empty"),
        ("a.txt", b" \n", "no text"),
        ("a.docx", b"PK\x03\x04cut", "truncated"),
        ("a.xls", b"cut", "truncated"),
        ("a.xlsx", compound({"EncryptedPackage": b"x"}), "password"),
        *((f"a.{kind}", OLE, "truncated") for kind in ("DOC", "wps", "msg")),
        *((f"a.{kind}", b"PK", "truncated") for kind in ("ofd", "odt", "epub")),
        ("a.rtf", rb"{\rtf1 The fee is 7", "truncated"),
        ("a.eml", b"Only some words.", "no e-mail"),
        ("a.pages", b"PK", "export it as .docx"),
        ("a.exe", b"MZ", ".exe files are not supported"),
        ("a.pdf", b"<!DOCTYPE html><p>Sign in", "web page"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_the_cause(read_file, name, data, cause):
    with pytest.raises(RefusedError, match=cause):
        read_file(name, data)


def test_one_worker_serves_many_files_and_is_replaced_if_it_dies(tmp_path):
    with Sandbox(Settings(home=tmp_path)) as sandbox:
        sandbox.parse(b"one", "a.txt")
        (first,) = workers()
        with pytest.raises(RefusedError, match="may be damaged"):
            sandbox.parse(b"PK\x05\x06" + bytes(18), "a.docx")
        assert workers() == [first]
        first.kill()
        first.wait()
        assert sandbox.parse(b"<font>" * 1500 + b"deep", "a.html").text == "deep"
    assert not workers()


@pytest.mark.parametrize("limit", [{"max_seconds": 0.2}, {"max_memory_mb": 20}, {"max_file_mb": 1}], ids=min)
def test_a_file_past_a_limit_is_stopped_and_told_the_setting(tmp_path, limit):
    with Sandbox(Settings(home=tmp_path, parsing=limit)) as sandbox:
        with pytest.raises(RefusedError, match=f"parsing.{min(limit)}"):
            sandbox.parse(LONG_TABLE, "a.csv")
        assert not workers()


def test_the_command_goes_on_past_a_bad_file(cli, tmp_path):
    (tmp_path / "bad.docx").write_bytes(b"PK")
    (tmp_path / "good.md").write_text("# Hours\n\nShut at six.")
    done = cli("parse", *(tmp_path / name for name in ("bad.docx", "absent.txt", "good.md")), "--json", status=3)
    bad, absent, good = map(json.loads, done.stdout.splitlines())
    assert set(bad) == set(absent) == {"file", "error"}
    assert (good["file"], good["title"]) == (str(tmp_path / "good.md"), "Hours")
