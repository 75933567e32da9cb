"""Makes the containers that office files come in."""

import io
import struct
import warnings
import zipfile

_END, _FREE = 0xFFFFFFFE, 0xFFFFFFFF


def zipped(members):
    """From a mapping, or from pairs where a name comes twice."""
    buffer = io.BytesIO()
    with warnings.catch_warnings(action="ignore"), zipfile.ZipFile(buffer, "w") as archive:
        for name, content in members.items() if isinstance(members, dict) else members:
            archive.writestr(name, content)
    return buffer.getvalue()


def compound(tree):
    """An OLE file of at most 60 KB. A dictionary is a storage, and bytes are a stream of under 4 KB."""
    entries, small, small_table = [], bytearray(), []

    def chained(table, count):
        first = len(table)
        table += [*range(first + 1, first + count), _END][:count]
        return first if count else _END

    def add(name, content):
        entries.append(entry := {"name": name, "next": _FREE, "child": _FREE, "start": 0, "size": 0, "kind": 1})
        at = len(entries) - 1
        if isinstance(content, bytes):
            entry.update(kind=2, size=len(content), start=chained(small_table, -(-len(content) // 64)))
            small.extend(content + bytes(-len(content) % 64))
        for inner in sorted(content, key=lambda n: (len(n), n.upper()), reverse=True) if entry["kind"] == 1 else ():
            added = add(inner, content[inner])
            entries[added]["next"], entry["child"] = entry["child"], added
        return at

    def record(name, kind, next, child, start, size):
        title = f"{name}\0".encode("utf-16-le")
        return struct.pack("<64sHBB3I36xIQ", title, len(title), kind, 1, _FREE, next, child, start, size)

    def sectors(content, filling=b"\0"):
        body.extend(content + filling * (-len(content) % 512))
        return chained(table, -(-len(content) // 512))

    add("Root Entry", tree)
    table, body = [0xFFFFFFFD], bytearray()
    entries[0].update(kind=5, start=sectors(bytes(small)), size=len(small))
    small_start = sectors(struct.pack(f"<{len(small_table)}I", *small_table), b"\xff")
    listing = sectors(b"".join(record(**entry) for entry in entries))
    places = (0, 1, listing, 0, 4096, small_start, -(-len(small_table) // 128), _END, 0, 0)
    head = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + struct.pack("<16x5H6x10I", 0x3E, 3, 0xFFFE, 9, 6, *places)
    return head.ljust(512, b"\xff") + struct.pack(f"<{len(table)}I", *table).ljust(512, b"\xff") + bytes(body)
