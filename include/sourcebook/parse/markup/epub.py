"""EPUB books: their chapters in reading order."""

import posixpath
import re
import zipfile
from urllib.parse import unquote

from sourcebook.parse.builder import Builder
from sourcebook.parse.decoding import decode
from sourcebook.parse.markup.tree import tree_of
from sourcebook.parse.markup.walker import pieces_of, write
from sourcebook.parse.office.ooxml import find_all, xml_of
from sourcebook.parse.office.package import PICTURES, checked, stated
from sourcebook.records.errors import RefusedError
from sourcebook.records.parsed import ParsedDocument
from sourcebook.settings.parsing import ParsingSettings
from sourcebook.text.dates import read_date

# XHTML may close any element in its opening tag. HTML would read the rest of the chapter as that title or script.
_SELF_CLOSED = re.compile(r"<(?!br\b|hr\b|img\b)([\w:]+)(\s[^<>]*)?/>")
_CLASS_RULE = re.compile(r"(?:^|(?<=}))\s*(?:span)?\.([\w-]+)\s*{([^{}]*)")


def read_epub(data: bytes, name: str, limits: ParsingSettings) -> ParsedDocument:
    builder, package = Builder(name), zipfile.ZipFile(checked(data, limits))

    def read(path: str) -> bytes:
        try:
            return package.read(path)
        except KeyError as error:
            raise RefusedError(f"it is damaged or is no EPUB: {path} is missing") from error

    root = find_all(xml_of(read("META-INF/container.xml")), "rootfiles/rootfile")[0].get("full-path")
    book = xml_of(read(root))
    files = {item.get("id"): item for item in find_all(book, "manifest/item")}
    locks = xml_of(read("META-INF/encryption.xml")).iter("{*}CipherReference") if _has_locks(package) else ()
    locked = {unquote(lock.get("URI", "")) for lock in locks}
    # Books say by class alone that a figure is raised or a word struck out.
    sheets = (read(path).decode(errors="replace") for path in package.namelist() if path.endswith(".css"))
    styles = dict(rule for sheet in sheets for rule in _CLASS_RULE.findall(sheet))
    for chapter in (files[entry.get("idref")] for entry in find_all(book, "spine/itemref")):
        path = posixpath.normpath(posixpath.join(posixpath.dirname(root), unquote(chapter.get("href"))))
        if path in locked:
            raise RefusedError("it is locked by DRM; only a copy without that can be read")
        if chapter.get("media-type", "").startswith("image/"):
            builder.warn(PICTURES)
        elif "nav" not in chapter.get("properties", "").split():
            tree = tree_of(_SELF_CLOSED.sub(r"<\1\2></\1>", decode(read(path))))
            for span in tree.xpath("//span[@class]"):
                span.set("style", ";".join([span.get("style", ""), *(styles.get(name, "") for name in span.classes)]))
            write(builder, pieces_of(tree.body))
    about = stated(reversed(find_all(book, "metadata/*")))
    return builder.build(
        title=about.get("title"),
        author=about.get("creator"),
        publisher=about.get("publisher"),
        published=read_date(about.get("date", "")[:10]),
        language=about.get("language"),
    )


def _has_locks(package: zipfile.ZipFile) -> bool:
    return "META-INF/encryption.xml" in package.namelist()
