import io
import shutil
import subprocess
import zipfile

import docx
import openpyxl
import pytest
from tests.crawl.conftest import Site
from tests.parse.packages import compound, zipped

from sourcebook.parse.office import libreoffice
from sourcebook.records.errors import RefusedError

SPACES = " ".join(f'xmlns:{name}="urn:{name}"' for name in ("office", "text", "table", "style", "draw", "svg", "fo"))
STYLES = """<style:style style:name="up"><style:text-properties style:text-position="super 58%"/></style:style>
    <style:style style:name="off"><style:text-properties text:display="none"/></style:style>
    <style:style style:name="away"><style:table-properties table:display="false"/>
    <style:drawing-page-properties draw:visibility="hidden"/></style:style>
    <text:list-style style:name="law"><text:list-level-style-number text:level="1" style:num-format="一, 二, 三, ..."
    style:num-prefix="第" style:num-suffix="条"/></text:list-style>"""
RULES = """Berth rules

The fee is thirty € for 10³ boats.[1]

[1] Or fewer.

第一条 船只应当登记。

Size | Fee
Small | 1 | 2"""


def open_document(kind, body, **more):
    content = (
        f"<office:document-content {SPACES}>{STYLES}<office:body><office:{kind}>{body}</office:{kind}></office:body>"
    )
    return zipped({"mimetype": "", "content.xml": f"{content}</office:document-content>", **more})


def row(*cells, repeated=1):
    made = (c if c.startswith("<") else f"<table:table-cell><text:p>{c}</text:p></table:table-cell>" for c in cells)
    return f'<table:table-row table:number-rows-repeated="{repeated}">{"".join(made)}</table:table-row>'


def test_an_open_document_text(read_file, contexts):
    wide = '<table:table-cell table:number-columns-spanned="2"><text:p>Fee</text:p></table:table-cell>'
    body = f"""<text:tracked-changes><text:p>ninety</text:p></text:tracked-changes><text:h>Berth rules</text:h>
        <text:p>The fee is<text:s/>thirty € for 10<text:span text:style-name="up">3</text:span> boats.<text:span
        text:style-name="off">Secret</text:span><text:note><text:note-body><text:p>Or fewer.</text:p></text:note-body>
        </text:note></text:p><text:list text:style-name="law"><text:list-item><text:p>船只应当登记。</text:p>
        </text:list-item></text:list><table:table>{row("Size", wide)}{row("Small", "1", "2")}</table:table>"""
    document = read_file("a.odt", open_document("text", body))
    assert (document.text, document.warnings) == (RULES, ("Hidden text was left out",))
    assert contexts(document)["Small | 1 | 2"] == "Size | Fee | Fee"


def test_an_open_document_sheet_and_its_limit(read_file):
    day = '<table:table-cell office:date-value="2025-03-04"><text:p>03/04/25</text:p></table:table-cell>'
    blank = row('<table:table-cell table:number-columns-repeated="16384"/>', repeated=10**6)
    sheet = f'<table:table table:name="Fees">{row("Rate", "Day")}{row("15%", day)}{blank}</table:table>'
    assert read_file("a.ods", open_document("spreadsheet", sheet)).text == "Fees\n\nRate | Day\n15% | 2025-03-04"
    with pytest.raises(RefusedError, match="max_cells"):
        read_file("a.ods", open_document("spreadsheet", f"<table:table>{row('x', repeated=10**9)}</table:table>"))


def test_what_an_open_document_sheet_hides_is_left_out_but_not_what_it_filters_or_folds(read_file):
    def unseen(line, how="collapse"):
        return line.replace("<table:table-row ", f'<table:table-row table:visibility="{how}" ')

    columns = '<table:table-column/><table:table-column table:visibility="collapse"/><table:table-column/>'
    folded = (
        f'<table:table-row-group table:display="false">{unseen(row("Hull", "secret", "9"))}</table:table-row-group>'
    )
    rows = row("Site", "secret", "Day") + unseen(row("secret", repeated=2)) + unseen(row("York", "", "7"), "filter")
    old = f'<table:table table:name="Old" table:style-name="away">{row("secret")}</table:table>'
    sheets = f'<table:table table:name="Fees">{columns}{rows}{folded}</table:table>{old}'
    document = read_file("a.ods", open_document("spreadsheet", sheets))
    assert (document.text, len(document.warnings)) == ("Fees\n\nSite | Day\nYork | 7\nHull | 9", 2)


def test_an_open_document_presentation_has_a_page_a_slide(read_file):
    def box(text, top, role="outline"):
        frame = f'<draw:frame svg:y="{top}cm" draw:class="{role}">'
        return f"{frame}<draw:text-box><text:p>{text}</text:p></draw:text-box></draw:frame>"

    slides = f"<draw:page>{box('Below.', 12)}{box('Above.', 3)}{box('Fees', 1, 'title')}</draw:page>"
    slides += f'<draw:page draw:style-name="away">{box("Hidden.", 1)}</draw:page>'
    document = read_file("a.odp", open_document("presentation", f"{slides}<draw:page>{box('Next.', 1)}</draw:page>"))
    assert (document.text, document.anchors[-1].page) == ("Fees\n\nAbove.\n\nBelow.\n\nNext.", 3)


def test_a_locked_open_document_is_refused(read_file):
    with pytest.raises(RefusedError, match="password"):
        read_file("a.odt", open_document("text", "", **{"META-INF/manifest.xml": "<manifest:encryption-data/>"}))


def test_rich_text(read_file, contexts):
    gbk = "".join(f"\\'{byte:x}" for byte in "船只应当登记。".encode("gbk"))
    file = (
        r"{\rtf1\ansi\ansicpg1252{\fonttbl{\f0 Arial;}{\f1\fcharset134 SimSun;}}{\info{\author Ann Lee}}"
        r"{\*\generator Writer}\pard\outlinelevel0 Berth rules\par\pard The fee is {\deleted ninety }thirty \'80 for "
        r"10{\super 3} boats.{\v Secret}{\footnote\pard Or fewer.}\par{\listtext \u31532?\u19968?\u26465?\tab}"
        rf"{{\f1 {gbk}}}\par\trowd\cellx1\cellx3\intbl Size\cell Fee\cell\row"
        r"\trowd\cellx1\cellx2\cellx3\intbl Small\cell 1\cell 2\cell\row\pard}"
    )
    document = read_file("misnamed.doc", file)
    assert (document.text, document.author) == (RULES, "Ann Lee")
    assert contexts(document)["Small | 1 | 2"] == "Size | Fee | Fee"


def book(**more):
    listed = '<item id="b" href="b%20b.xhtml"/><item id="a" href="a.xhtml"/>'
    return zipped(
        {
            "mimetype": "application/epub+zip",
            "META-INF/container.xml": '<c><rootfiles><rootfile full-path="in/book.opf"/></rootfiles></c>',
            "in/book.opf": f"<p><metadata><title>Tides</title><date>2024-05-06</date></metadata><manifest>{listed}"
            '</manifest><spine><itemref idref="a"/><itemref idref="b"/></spine></p>',
            "in/b b.xhtml": '<html><body><p>It moves 10<span class="up">3</span> tonnes.</p></body></html>',
            "in/a.xhtml": '<html><head><title/><script src="x"/></head><body><h1>Spring</h1></body></html>',
            "in/a.css": "p {margin: 0} .up {vertical-align: super}",
            **more,
        }
    )


def test_a_book_is_read_in_the_order_of_its_spine_unless_it_is_locked(read_file):
    document = read_file("a.epub", book())
    assert (document.text, document.title, document.published.year) == ("Spring\n\nIt moves 10³ tonnes.", "Tides", 2024)
    with pytest.raises(RefusedError, match="DRM"):
        read_file("a.epub", book(**{"META-INF/encryption.xml": '<e><CipherReference URI="in/a.xhtml"/></e>'}))


def test_ofd_is_laid_out_as_a_pdf_is(read_file):
    def text(x, y, words, steps=""):
        code = f'<TextCode X="0" Y="4" DeltaX="{steps}">{words}</TextCode>'
        return f'<TextObject Boundary="{x} {y} 150 6" Size="4">{code}</TextObject>'

    def line(x, y, across, down):
        path = f"<AbbreviatedData>M 0 0 L {across} {down}</AbbreviatedData>"
        return f'<PathObject Boundary="{x} {y} {across} {down}">{path}</PathObject>'

    form = [text(32, 101, "项目"), text(72, 101, "金额"), *(line(x, 100, 0, 24) for x in (30, 70, 110))]
    form += [line(30, y, 80, 0) for y in (100, 108, 116, 124)]
    page = [text(30, 66, "月起施行。"), text(30, 60, "本办法适用于全市港口，自2025年3", "g 12 4 2 2 2 2 4")]
    page += [text(32, 109, "泊位"), text(72, 109, "80.00"), text(32, 117, "用水"), text(72, 117, "5.50")]
    page += [text(80, 117, "4.25"), line(80, 119.8, 8, 0), '<ImageObject Boundary="30 150 40 40"/>']
    file = {
        "OFD.xml": "<OFD><DocBody><DocInfo><Author>港务局</Author></DocInfo>"
        "<DocRoot>Doc_0/Document.xml</DocRoot><Signatures>S.xml</Signatures></DocBody></OFD>",
        "Doc_0/Document.xml": '<Document><CommonData><TemplatePage ID="1" BaseLoc="/Doc_0/T.xml"/></CommonData>'
        '<Pages><Page BaseLoc="Pages/0.xml"/></Pages></Document>',
        "Doc_0/T.xml": f"<Page>{''.join(form)}</Page>",
        "Doc_0/Pages/0.xml": f'<Page><Template TemplateID="1"/>{"".join(page)}</Page>',
    }
    document = read_file("a.ofd", zipped(file))
    assert document.text == "本办法适用于全市港口，自2025年3月起施行。\n\n项目 | 金额\n泊位 | 80.00\n用水 | 5.50"
    assert (document.author, document.anchors[0].page) == ("港务局", 1)
    assert all(words in " ".join(document.warnings) for words in ("struck out", "seals", "Pictures"))


def word_file(text):
    (document := docx.Document()).add_paragraph(text)
    document.save(buffer := io.BytesIO())
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("media_type", "content"),
    [
        ("text/html", "<p>The gutter is cracked.</p>"),
        ("message/rfc822", "MIME-Version: 1.0\nContent-Type: text/html\n\n<p>The gutter is cracked."),
        ("application/rtf", r"{\rtf1 The gutter is cracked.}"),
        ("text/plain", "The gutter is cracked."),
        ("application/octet-stream", word_file("The gutter is cracked.")),
    ],
    ids=["html", "mht", "rtf", "text", "docx"],
)
def test_a_part_that_is_embedded_in_a_docx_is_read_in_its_place(read_file, media_type, content):
    package = zipfile.ZipFile(io.BytesIO(word_file("Signed.")))
    parts = {name: package.read(name) for name in package.namelist()} | {"word/chunk.dat": content}
    for name, mark, added in (
        ("word/document.xml", "<w:p>", '<w:altChunk r:id="c"/>'),
        ("word/_rels/document.xml.rels", "</Rel", '<Relationship Id="c" Type="x/aFChunk" Target="/word/chunk.dat"/>'),
        ("[Content_Types].xml", "</Types>", f'<Default Extension="dat" ContentType="{media_type}"/>'),
    ):
        parts[name] = parts[name].decode().replace(mark, added + mark, 1)
    assert read_file("a.docx", zipped(parts)).text == "The gutter is cracked.\n\nSigned."


def test_the_library_that_wrote_a_file_is_not_its_author(read_file):
    (workbook := openpyxl.Workbook()).active["A1"] = "Fees"
    workbook.save(buffer := io.BytesIO())
    assert read_file("a.xlsx", buffer.getvalue()).author is None
    assert read_file("a.docx", word_file("Fees")).author is None


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_an_old_word_file_is_read_through_libreoffice_which_fetches_nothing(read_file, tmp_path):
    site = Site({})
    page = f'<meta charset="utf-8"><p>泊位每月收费八十元。<img width=50 height=50 src="{site.url}/linked.png">'
    (tmp_path / "a.html").write_text(page, encoding="utf-8")
    command = ["soffice", f"-env:UserInstallation={tmp_path.as_uri()}", "--headless", "--convert-to", "doc:MS Word 97"]
    subprocess.run([*command, "a.html"], cwd=tmp_path, capture_output=True, check=True)
    site.requests.clear()
    document = read_file("a.doc", (tmp_path / "a.doc").read_bytes())
    site.stop()
    assert (document.text, site.paths) == ("泊位每月收费八十元。", [])


def test_without_libreoffice_the_message_says_what_to_install(read_file, monkeypatch):
    monkeypatch.setattr(libreoffice.shutil, "which", lambda _: None)
    with pytest.raises(RefusedError, match="apt install libreoffice-writer"):
        read_file("a.doc", compound({"WordDocument": b"x"}))


def test_rich_text_returns_to_its_default_font_and_raises_what_is_moved_up(read_file):
    fonts = r"{\rtf1\deff2{\fonttbl{\f0 Symbol;}{\f2 Arial;}}"
    text = read_file("a.rtf", fonts + r"Take 5 \f0 m\plain g daily, 10{\up6 3} or 10\up6 2\up0  times.}").text
    assert text.replace("µ", "μ") == "Take 5 μg daily, 10³ or 10² times."


@pytest.mark.parametrize(
    "sheet",
    [
        '@charset "utf-8"; .up {vertical-align: super}',
        "/* {notes} */ .up {vertical-align: super} .up {color: red}",
        "sup, span.up, .note {vertical-align: super} @media print {p {margin: 0} .up {display: none}}",
    ],
)
def test_a_books_styles_are_found_wherever_they_stand(read_file, sheet):
    assert "10³" in read_file("a.epub", book(**{"in/a.css": sheet})).text
