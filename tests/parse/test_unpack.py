import io
import json
import struct
import zipfile
import zlib
from datetime import date

import pytest

from sourcebook.parse.formats import is_supported, parser_of
from sourcebook.parse.unpack import unpack
from sourcebook.records.errors import RefusedError
from sourcebook.records.findings import Fetched, Refusal
from sourcebook.settings import Settings


@pytest.fixture
def opened(tmp_path):
    return lambda name, data, **limits: list(
        unpack(Fetched(locator=name, data=data), Settings(home=tmp_path, parsing=limits))
    )


def lines(*records):
    return "\r\n".join(r if isinstance(r, str) else json.dumps(r, ensure_ascii=False) for r in records).encode(
        "utf-8-sig"
    )


def archive(members):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as made:
        for name, content in members.items():
            made.writestr(name, content)
    return data.getvalue()


def test_a_status_is_known_by_its_other_names(opened):
    written = ({"id": word, "text": "Rules", "status": word} for word in ("Draft", "Revoked", "已废止", "open"))
    assert [r.metadata.status for r in opened("/r.jsonl", lines(*written))] == ["draft", "repealed", "repealed", None]


def test_a_record_keeps_its_text_and_takes_usual_spellings(opened):
    written = {
        "ID": 7,
        "text": " a\u2028b\r\n",
        "published": "5 March 2024",
        "effective": "",
        "tier": " Official",
        "tags": "x, y",
        "author": ["A", "B"],
        "extra": 1,
    }
    (record,) = opened("/r.JSONL", lines(written))
    assert (record.name, record.locator, record.data.decode()) == ("7", "/r.JSONL#7", " a\u2028b\r\n")
    assert record.metadata.model_dump(exclude_none=True) == {
        "published": date(2024, 3, 5),
        "tier": "authoritative",
        "tags": ("x", "y"),
        "author": "A, B",
    }


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ('{"id": "b", "text": "cut', "not valid JSON"),
        ('"words"', "JSON object"),
        ({"text": "t"}, '"id"'),
        ({"id": "b", "text": " "}, '"text"'),
        ({"id": "a", "text": "t"}, "already on line 1"),
        ({"id": "b", "text": "t", "tier": "gold"}, "no tier"),
        ({"id": "b", "text": "t", "published": "01/02/2024"}, "day first or month first"),
        ('{"id": "b", "text": "\\ud800"}', "surrogate"),
        ('{"id": "b", "text": "t", "title": "\\u0000", "tags": ["\\ud800"]}', "NUL"),
    ],
)
def test_a_bad_line_is_named_and_the_rest_go_in(opened, bad, cause):
    first, refusal, last = opened("/r.jsonl", lines({"id": "a", "text": "t"}, "", bad, {"id": "c", "text": "t"}))
    assert (first.name, last.name) == ("a", "c")
    assert refusal.cause.startswith("line 3: ") and cause in refusal.cause


def test_other_lines_settle_an_ambiguous_date(opened):
    records = [{"id": day, "text": "t", "published": day} for day in ("01/02/2024", "25/02/2024")]
    assert opened("/r.jsonl", lines(*records))[0].metadata.published == date(2024, 2, 1)


def test_an_archive_gives_its_members_and_names_those_it_cannot(opened):
    inner = archive({"r.jsonl": lines({"id": "a", "text": "t"})})
    found = opened("/a.zip", archive({"d/A.TXT": "x", "__MACOSX/d/._A.TXT": "x", "run.exe": "x", "in.zip": inner}))
    assert [(type(one), one.locator) for one in found] == [
        (Fetched, "/a.zip!/d/A.TXT"),
        (Refusal, "/a.zip!/run.exe"),
        (Fetched, "/a.zip!/in.zip!/r.jsonl#a"),
    ]


def test_member_names_from_chinese_windows(opened):
    name = "关于储能电站安全管理的通知.txt"
    stand_in = "x" * len(name.encode("gbk"))
    (member,) = opened("/a.zip", archive({stand_in: "text"}).replace(stand_in.encode(), name.encode("gbk")))
    assert member.locator == f"/a.zip!/{name}"


def test_a_member_whose_name_is_also_given_in_unicode(opened):
    """As WinRAR writes it. From Python 3.12 on, zipfile takes the name from that field."""
    name = "关于储能电站安全管理的通知.txt"
    legacy = name.encode("gbk")
    entry = zipfile.ZipInfo("x" * len(legacy))
    entry.extra = struct.pack("<HHBL", 0x7075, 5 + len(name.encode()), 1, zlib.crc32(legacy)) + name.encode()
    (member,) = opened("/a.zip", archive({entry: "text"}).replace(entry.filename.encode(), legacy))
    assert member.locator == f"/a.zip!/{name}"


def test_an_archive_with_folders_named_as_in_an_office_file_is_an_archive(opened):
    names = ["word/a.txt", "ppt/b.txt", "mimetypes.txt"]
    assert [one.locator for one in opened("/a.zip", archive(dict.fromkeys(names, "x")))] == [
        f"/a.zip!/{name}" for name in names
    ]


def test_a_member_with_a_password_is_refused(opened):
    data = bytearray(archive({"a.txt": "x"}))
    data[data.index(b"PK\x01\x02") + 8] |= 1
    assert "password" in opened("/a.zip", bytes(data))[0].cause


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("/a.zip", archive({"a.txt": "x" * 2**21}), "max_unpacked_mb"),
        ("/a.zip", archive({"a.txt": "x"})[:-30], "truncated"),
        ("/a.jsonl", b'[{"id": "a", "text": "t"}]', "one record a line"),
        ("/a.jsonl", b"", "empty"),
    ],
    ids=["too-large", "truncated", "list", "empty"],
)
def test_a_container_that_cannot_be_opened_is_refused_whole(opened, name, data, cause):
    with pytest.raises(RefusedError, match=cause):
        opened(name, data, max_unpacked_mb=1)


@pytest.mark.parametrize(
    ("name", "media_type", "reader"),
    [
        ("/a/REPORT #2.PDF", None, "pdf"),
        ("https://example.org/a.csv?v=1.2", "application/vnd.ms-excel", "csv"),
        ("https://example.org/notes.md", "text/plain", "markdown"),
        ("https://example.org/notes.md", "text/html; charset=utf-8", "html"),
        ("https://example.org/get?id=1", "application/pdf", "pdf"),
        ("https://example.org/get?id=1!/a.docx", None, "docx"),
    ],
)
def test_name_and_media_type_pick_the_reader(name, media_type, reader):
    assert parser_of(name, media_type).startswith(f"{reader}/")


def test_stylesheets_and_served_feeds_are_no_documents():
    assert not is_supported("/a.css") and not is_supported("https://example.org/feed.xml", "text/xml")
