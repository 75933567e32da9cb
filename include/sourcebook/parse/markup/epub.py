"""EPUB books: their chapters in reading order."""

import posixpath
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterable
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
_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)", re.DOTALL)
_CLASS = re.compile(r"(?:span)?\.([\w-]+)")
_ON_SCREEN = re.compile(r"@media\s+(?:all|screen)")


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
    sheets = (read(path).decode("utf-8-sig", "replace") for path in package.namelist() if path.endswith(".css"))
    styles = _class_styles(sheets)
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


def _class_styles(sheets: Iterable[str]) -> dict[str, str]:
    """What is declared for each class, a later value in place of an earlier one."""
    declared: dict[str, dict[str, str]] = defaultdict(dict)
    for sheet in sheets:
        opened: list[str] = []
        for text, brace in re.findall(r"([^{}]*)([{}]|\Z)", _COMMENT.sub("", sheet)):
            if brace == "{":
                opened.append(text.rpartition(";")[2].strip())
            elif opened:
                selectors = opened.pop().split(",")
                if not opened or (len(opened) == 1 and _ON_SCREEN.fullmatch(opened[0])):
                    own = {line.partition(":")[0].strip(): line for line in text.split(";")}
                    for found in filter(None, (_CLASS.fullmatch(selector.strip()) for selector in selectors)):
                        declared[found[1]] |= own
    return {name: ";".join(own.values()) for name, own in declared.items()}


def _has_locks(package: zipfile.ZipFile) -> bool:
    return "META-INF/encryption.xml" in package.namelist()
