"""XML of any vocabulary: the text of its elements, in order."""

from collections.abc import Iterator

from lxml import etree

from sourcebook.parse.builder import Builder
from sourcebook.parse.markup.tree import tree_of
from sourcebook.parse.markup.walker import pieces_of, write
from sourcebook.records.parsed import ParsedDocument


def read_xml(text: str, name: str) -> ParsedDocument:
    builder = Builder(name)
    parser = etree.XMLParser(encoding="utf-8", resolve_entities="internal", remove_comments=True, remove_pis=True)  # type: ignore[arg-type]
    try:
        root = etree.fromstring(text.lstrip().encode(), parser)
    except etree.XMLSyntaxError as error:
        builder.warn(f"The XML is not well formed ({error.msg}), so it was read as HTML")
        write(builder, pieces_of(tree_of(text.replace("<![CDATA[", "").replace("]]>", "")).body))
        return builder.build()
    for label, content in _texts(root):
        if "</" in content or "<br" in content:  # Feeds and exports carry escaped HTML.
            write(builder, pieces_of(tree_of(content).body))
        else:
            builder.paragraph(f"{label}: {' '.join(content.split())}")
    return builder.build(title=root.findtext(".//{*}title"))


def _texts(element: etree._Element) -> Iterator[tuple[str, str]]:
    if any(text and text.strip() for text in (element.text, *(child.tail for child in element))):
        yield etree.QName(element).localname, "".join(map(str, element.itertext()))
    else:
        for child in element:
            yield from _texts(child)
