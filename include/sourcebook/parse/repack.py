"""Takes one document out of the archive, message or file of records that holds it."""

import io
import re
import zipfile
from copy import copy

from sourcebook.parse.decoding import decode
from sourcebook.parse.formats import MEMBER, format_of
from sourcebook.parse.unpack import named_apart, paths_of, read_member
from sourcebook.records.errors import RefusedError

_ITSELF_OR_ITS_FACTS = re.compile(r"(\.meta\.(ya?ml|json))?")


def without(data: bytes, name: str, locator: str) -> bytes:
    """`data` is the file `name`, with which `locator` begins. Every other document in it keeps its locator."""
    kind = known.name if (known := format_of(name)) else None
    if kind == "records":
        return _without_record(data, name, locator)
    return _without_attachment(data, name, locator) if kind == "mail" else _without_member(data, name, locator)


def holds(name: str, locator: str) -> bool:
    known = format_of(name)
    return known is not None and locator.startswith(name + ("#" if known.name == "records" else MEMBER))


def _without_member(data: bytes, name: str, locator: str) -> bytes:
    archive, buffer = zipfile.ZipFile(io.BytesIO(data)), io.BytesIO()
    starts = sorted([archive.start_dir, *(entry.header_offset for entry in archive.infolist())])
    with zipfile.ZipFile(buffer, "w") as rest:
        rest.comment = archive.comment
        for path, entry in paths_of(archive).items():
            inner = f"{name}{MEMBER}{path}"
            if inner.startswith(locator) and _ITSELF_OR_ITS_FACTS.fullmatch(inner, len(locator)):
                continue
            try:
                content = read_member(archive, entry)
            except RefusedError:  # Locked or damaged, so it is copied as it is.
                (moved := copy(entry)).header_offset = buffer.tell()
                buffer.write(data[entry.header_offset : starts[starts.index(entry.header_offset) + 1]])
                rest.filelist.append(moved)
                rest.start_dir = buffer.tell()
                continue
            kept = zipfile.ZipInfo(path, entry.date_time)
            kept.external_attr, kept.compress_type = entry.external_attr, entry.compress_type
            rest.writestr(kept, without(content, inner, locator) if holds(inner, locator) else content)
    return buffer.getvalue()


def _without_attachment(data: bytes, name: str, locator: str) -> bytes:
    """The attachment stays as a name with nothing in it. An Outlook file becomes a MIME one."""
    from sourcebook.parse.mail.parts import attachments, bytes_of, content_of, fill, open_message

    message = open_message(data)
    for path, part in named_apart(attachments(message)).items():
        if (inner := f"{name}{MEMBER}{path}") == locator:
            fill(part, path, b"")
        elif holds(inner, locator):
            fill(part, path, without(content_of(part), inner, locator))
    return bytes_of(message)


def _without_record(data: bytes, name: str, locator: str) -> bytes:
    from sourcebook.parse.records import id_of

    return "\n".join(line for line in decode(data).split("\n") if f"{name}#{id_of(line)}" != locator).encode()
