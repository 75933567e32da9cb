"""A report for Word, with its own heading styles, tables and footnotes."""

import io
from typing import Any

import docx
from docx.enum.section import WD_ORIENT
from docx.enum.style import WD_STYLE_TYPE
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import XmlPart
from docx.oxml import OxmlElement, parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.shared import Cm, Pt, RGBColor
from docx.text.paragraph import Paragraph

from sourcebook.records.reports import Report
from sourcebook.reports.layout import Block, Layout, Line, Piece, span_of, web_address

_STYLES = {"heading": "Heading 1", "item": "List Bullet", "quote": "Quote", "label": "Caption", "note": "Caption"}
_UPRIGHT_COLUMNS = 4
_SEPARATORS = "".join(
    f'<w:footnote w:type="{kind}" w:id="{number}"><w:p><w:r><w:{kind}/></w:r></w:p></w:footnote>'
    for number, kind in ((-1, "separator"), (0, "continuationSeparator"))
)


def as_docx(report: Report) -> bytes:
    layout, file = Layout(report), io.BytesIO()
    blocks = [part for block in layout.blocks() for part in block.on_paper()]
    paper = _Paper(layout, is_wide=any(len(row) > _UPRIGHT_COLUMNS for block in blocks for row in block.rows[:1]))
    document = paper.document
    document.add_paragraph(layout.title, "Title")
    document.add_paragraph(f"{layout.headline} · {layout.word('as_of', day=report.as_of)}", "Subtitle")
    for block in blocks:
        if block.kind == "table":
            paper.table(block)
        else:
            paper.write(document.add_paragraph(style=_STYLES.get(block.kind)), block.line)
    if report.evidence:
        document.add_paragraph(layout.sources_heading, "Heading 1")
    for number, each in enumerate(report.evidence, 1):
        place = () if each.purged else (each.note, web_address(each) or each.document, span_of(each))
        document.add_paragraph(" · ".join(filter(None, (f"[{number}] {layout.reference(each)}", *place))), "Reference")
        if quoted := layout.quotation(each):
            document.add_paragraph(quoted, "Quote")
    document.save(file)
    return file.getvalue()


class _Paper:
    """python-docx has no footnotes, so their part is made here."""

    def __init__(self, layout: Layout, *, is_wide: bool) -> None:
        self._layout, self.document = layout, docx.Document()
        section, properties = self.document.sections[0], self.document.core_properties
        section.page_width, section.page_height = (Cm(29.7), Cm(21)) if is_wide else (Cm(21), Cm(29.7))
        section.orientation = WD_ORIENT.LANDSCAPE if is_wide else WD_ORIENT.PORTRAIT
        section.left_margin = section.right_margin = Cm(2.2)
        properties.title, properties.author, properties.comments = layout.title[:255], "Sourcebook", ""
        properties.created = properties.modified = layout.report.created_at
        self._style()
        section.footer.add_paragraph(layout.footer, "footnote text")
        self._notes = parse_xml(f"<w:footnotes {nsdecls('w')}>{_SEPARATORS}</w:footnotes>")
        main = self.document.part
        part = XmlPart(PackURI("/word/footnotes.xml"), CONTENT_TYPE.WML_FOOTNOTES, self._notes, main.package)
        main.relate_to(part, RELATIONSHIP_TYPE.FOOTNOTES)

    def write(self, paragraph: Paragraph, line: Line) -> None:
        """One footnote for all that a sentence cites."""
        for text, cites in line:
            paragraph.add_run(text.rstrip() if cites else text)
            if cites:
                paragraph.add_run(style="footnote reference")._r.append(self._footnote(cites))

    def table(self, block: Block) -> None:
        """Cells cite by number: a page of them would have more footnotes than it can hold."""
        table = self.document.add_table(len(block.rows), len(block.rows[0]), "Table Grid")
        table.rows[0]._tr.get_or_add_trPr().append(OxmlElement("w:tblHeader"))
        for number, (row, lines) in enumerate(zip(table.rows, block.rows, strict=True)):
            for cell, line in zip(row.cells, lines, strict=True):
                for text, cites in line:
                    cell.paragraphs[0].add_run(text + "".join(f"[{n}]" for n in cites)).bold = number == 0
        self.document.add_paragraph()

    def _footnote(self, cites: tuple[int, ...]) -> Any:
        own, evidence = {qn("w:id"): str(len(self._notes) - 1)}, self._layout.report.evidence
        self._notes.append(note := OxmlElement("w:footnote", own))
        note.append(element := OxmlElement("w:p"))
        paragraph = Paragraph(element, self.document)  # type: ignore[arg-type]
        paragraph.style = "footnote text"
        paragraph.add_run(style="footnote reference")._r.append(OxmlElement("w:footnoteRef"))
        sources = (f"{self._layout.reference(evidence[n - 1], with_trust=False)} [{n}]" for n in cites)
        self.write(paragraph, [Piece(" " + "; ".join(sources))])
        return OxmlElement("w:footnoteReference", own)

    def _style(self) -> None:
        styles: Any = self.document.styles
        for name, size in (("footnote text", 8), ("Reference", 9)):
            style = styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
            style.base_style, style.font.size, style.paragraph_format.space_after = styles["Normal"], Pt(size), Pt(2)
        styles.add_style("footnote reference", WD_STYLE_TYPE.CHARACTER).font.superscript = True
        styles["Title"].font.size, styles["Normal"].font.name = Pt(20), "Calibri"
        for name in ("Quote", "Subtitle"):  # Chinese has no italics.
            styles[name].font.italic = False
        styles["Quote"].paragraph_format.left_indent, styles["Quote"].font.size = Cm(0.8), Pt(10)
        caption = styles["Caption"]
        caption.font.bold, caption.font.color.rgb = False, RGBColor(0x5C, 0x68, 0x6B)
        caption.paragraph_format.keep_with_next, caption.paragraph_format.space_after = True, Pt(2)
        # Word picks the font for Chinese by this, and would otherwise take a Japanese one.
        for language in styles.element.iter(qn("w:lang")):
            language.set(qn("w:eastAsia"), "zh-CN")
        for language in self.document.settings.element.iter(qn("w:themeFontLang")):
            language.set(qn("w:eastAsia"), "zh-CN")
