import struct
from datetime import date
from email.message import EmailMessage

import compressed_rtf
import pytest
from tests.parse.packages import compound, zipped

from sourcebook.parse.readers import read_document
from sourcebook.parse.repack import without
from sourcebook.parse.unpack import unpack
from sourcebook.records.errors import RefusedError
from sourcebook.records.findings import Fetched
from sourcebook.settings import Settings


def texts(name, data, **limits):
    settings = Settings(home="unused", parsing=limits)
    return {
        found.locator: read_document(found.data, found.locator, settings, found.media_type).text.strip()
        if isinstance(found, Fetched) and found.data
        else None
        for found in unpack(Fetched(locator=name, data=data), settings)
    }


def mail(subject="Pipes", text="The pipes arrive in June.", **options):
    message = EmailMessage()
    message["From"], message["Subject"] = "Ann Lee <ann@example.org>", subject
    message["Date"] = "Tue, 03 Jun 2025 07:30:00 +0800"
    message.set_content(text, **options)
    return message


def with_attachments():
    message = mail()
    message.add_alternative(
        "<p>The pipes arrive in <b>June</b>.<table><tr><th>Pipe<th>Fee<tr><td>Oak<td>9</table>", "html"
    )
    message.get_body().add_related(b"GIF89a", "image", "gif", cid="<logo>", filename="logo.gif", disposition="inline")
    for text in ("The first fee is 7.", "The second fee is 8."):
        message.add_attachment(text, filename="费用.txt")
    message.add_attachment(mail("Re: Bells", "The bells stay."))
    message.add_attachment(b"0", "application", "pkcs7-signature", filename="smime.p7s")
    return message.as_bytes()


def test_a_message_and_each_of_its_attachments_are_documents():
    found = texts("a.eml", with_attachments())
    assert found.pop("a.eml").endswith("Re: Bells.eml\n\nThe pipes arrive in June.\n\nPipe | Fee\nOak | 9")
    assert found.pop("a.eml!/Re: Bells.eml").endswith("The bells stay.")
    assert found == {"a.eml!/费用 (1).txt": "The first fee is 7.", "a.eml!/费用.txt": "The second fee is 8."}


@pytest.mark.parametrize(("charset", "cte"), [("gb2312", "base64"), ("utf-8", "quoted-printable"), ("utf-8", "8bit")])
def test_its_header_gives_the_title_the_author_and_the_sender_s_day(read_file, charset, cte):
    document = read_file("a.eml", mail("停水通知", "周四停水。", charset=charset, cte=cte).as_bytes())
    assert (document.title, document.author, document.published) == ("停水通知", "Ann Lee", date(2025, 6, 3))
    assert document.text.endswith("Subject: 停水通知\n\n周四停水。")


def test_pictures_in_the_text_and_invitations_are_warned_of(read_file):
    assert read_file("a.eml", with_attachments()).warnings[0].startswith("Pictures")
    (message := mail()).add_alternative("BEGIN:VCALENDAR", "calendar")
    assert ["invitation" in warning for warning in read_file("a.eml", message.as_bytes()).warnings] == [True]


def test_a_message_that_is_cut_short_or_too_large_is_refused():
    with pytest.raises(RefusedError, match="truncated"):
        texts("a.eml", with_attachments().partition(b"second fee")[0])
    with pytest.raises(RefusedError, match="larger than 1 MB"):
        texts("a.eml", b"From: a@example.org\n\n" + b"x" * 2**20, max_file_mb=1)


def storage(skip, strings, numbers=(), **more):
    """`strings` maps a property and its type to its value."""
    streams = {f"__substg1.0_{key}": v.encode("utf-16-le") if isinstance(v, str) else v for key, v in strings.items()}
    fixed = b"".join(struct.pack("<HHIQ", kind, key, 6, value) for kind, key, value in numbers)
    sized = b"".join(
        struct.pack("<HHIQ", int(name[-4:], 16), int(name[-8:-4], 16), 6, len(v)) for name, v in streams.items()
    )
    return {"__properties_version1.0": bytes(skip) + fixed + sized, **streams, **more}


def outlook():
    inner = storage(24, {"0037001F": "Bells", "10090102": compressed_rtf.compress(rb"{\rtf1 The bells stay.}")})
    attached = {
        "__attach_version1.0_#00000000": storage(8, {"3707001F": "fee.txt", "37010102": b"The fee is 7."}),
        "__attach_version1.0_#00000001": storage(8, {"3701000D": inner}),
    }
    said = {
        "0037001E": "停水通知".encode("gbk"),
        "1000001F": "周四停水。",
        "0C1A001F": "Lee, Ann",
        "0E04001F": "Bo; Cy",
    }
    return compound(storage(32, said, [(3, 0x3FFD, 936), (0x40, 0x39, 133934112000000000)], **attached))


def test_an_outlook_message_reads_as_any_other(read_file):
    found = texts("a.msg", outlook())
    assert found.pop("a.msg").endswith("Subject: 停水通知\nAttachments: fee.txt, Bells.eml\n\n周四停水。")
    assert found == {"a.msg!/fee.txt": "The fee is 7.", "a.msg!/Bells.eml": "Subject: Bells\n\nThe bells stay."}
    document = read_file("a.msg", outlook())
    assert (document.author, document.published, document.fields["to"]) == ("Lee, Ann", date(2025, 6, 3), "Bo, Cy")


def test_one_file_always_gives_the_same_bytes():
    first, second = (list(unpack(Fetched(locator="a.msg", data=outlook()), Settings(home="unused"))) for _ in "12")
    assert first == second


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.eml", with_attachments()),
        ("a.msg", outlook()),
        ("a.zip", zipped([("a.txt", "One."), ("a.txt", "Two."), ("b.zip", zipped({"c.txt": "Three."}))])),
        ("a.jsonl", b'{"id": 1, "text": "One."}\n{"id": "b#2", "text": "Two."}\n'),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_document_is_taken_out_of_its_holder_and_the_others_stay(name, data):
    before = texts(name, data)
    assert len(before) > 1
    for locator in before.keys() - {name}:
        after = {key: text for key, text in texts(name, without(data, name, locator)).items() if text}
        assert after == {key: text for key, text in before.items() if key != locator}


def test_text_that_is_sent_unencoded_survives_beside_an_attachment():
    message = mail(text="周四停水。", cte="8bit")
    message.add_attachment(mail("Café", "Crème brûlée.", cte="8bit"))
    assert [text.rpartition("\n")[2] for text in texts("a.eml", message.as_bytes()).values()] == [
        "Crème brûlée.",
        "周四停水。",
    ]
