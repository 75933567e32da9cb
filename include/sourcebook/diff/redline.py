"""Writes a comparison as a Word document with tracked changes, which can be accepted or rejected one by one."""

import io
import re
from collections.abc import Iterator
from itertools import count
from typing import Any

import docx
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Pt

from sourcebook.diff.compare import Line
from sourcebook.diff.sides import Comparison
from sourcebook.diff.telling import name_of, summary
from sourcebook.records.diffs import Clause, Words

MEDIA_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"

_AUTHOR = "Sourcebook"
_TAGS = {"added": "w:ins", "removed": "w:del"}
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def redline(comparison: Comparison) -> bytes:
    """The whole new text. A moved clause stands in its new place, with a comment that says where it was."""
    document, ids = docx.Document(), count(1000)
    old, new = (_NOT_XML.sub(" ", name_of(side.about)) for side in (comparison.old, comparison.new))
    properties = document.core_properties
    properties.title, properties.author, properties.comments = new[:255], _AUTHOR, ""
    document.sections[0].header.paragraphs[0].add_run(f"{old} → {new}").font.size = Pt(7)
    for line in comparison.lines:
        clause = line if isinstance(line, Clause) else line.new or line.old
        style = "Heading 2" if clause and clause.is_heading else None
        paragraphs = [_write(document.add_paragraph(style=style), *each, ids) for each in _paragraphs(line)]
        if not isinstance(line, Clause) and (line.concerns or line.moved):
            note = _NOT_XML.sub(" ", summary(line))
            document.add_comment(paragraphs[0].add_run(), note, author=_AUTHOR, initials="S")
    saved = io.BytesIO()
    document.save(saved)
    return saved.getvalue()


def _paragraphs(line: Line) -> Iterator[tuple[list[Words], str]]:
    """Each with what became of the mark that ends it."""
    own: list[Words] = []
    for words in (Words(kind="same", text=line.text),) if isinstance(line, Clause) else line.words:
        first, *rest = _NOT_XML.sub(" ", words.text).split("\n")
        own.append(words.but(text=first))
        for text in rest:
            yield own, words.kind
            own = [words.but(text=text)]
    yield own, "same" if isinstance(line, Clause) else line.kind


def _write(paragraph: Any, own: list[Words], ending: str, ids: Iterator[int]) -> Any:
    def tracked(kind: str) -> Any:
        return OxmlElement(_TAGS[kind], {qn("w:id"): str(next(ids)), qn("w:author"): _AUTHOR})

    if ending in _TAGS:
        mark = OxmlElement("w:rPr")
        mark.append(tracked(ending))
        paragraph._p.get_or_add_pPr().append(mark)
    for words in (words for words in own if words.text):
        run = paragraph.add_run(words.text)._r
        if words.kind in _TAGS:
            for text in run.findall(qn("w:t")) if words.kind == "removed" else ():
                text.tag = qn("w:delText")
            paragraph._p.append(change := tracked(words.kind))
            change.append(run)
    return paragraph
