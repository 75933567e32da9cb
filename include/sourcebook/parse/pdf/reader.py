"""Reads a PDF, an OFD file or an image, page by page."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

import pymupdf
from PIL import Image

from sourcebook.parse.builder import Builder
from sourcebook.parse.office.package import PICTURES
from sourcebook.parse.outline import clause_of
from sourcebook.parse.pdf import files
from sourcebook.parse.pdf.cues import cue
from sourcebook.parse.pdf.flow import write
from sourcebook.parse.pdf.formulas import FormulaReader
from sourcebook.parse.pdf.line_numbers import without_line_numbers
from sourcebook.parse.pdf.margins import without_margins
from sourcebook.parse.pdf.ofd import Ofd
from sourcebook.parse.pdf.pictured import MOST_PIXELS, STRUCK, PageReader, region_picture
from sourcebook.parse.pdf.pieces import Paragraph, Piece, pieces_of
from sourcebook.parse.pdf.sheet import Area, Sheet, joined
from sourcebook.records.parsed import ParsedDocument
from sourcebook.settings import Settings

_ATTACHED = "The attached file {} was not read: save it and add it by itself."
_PAGES_CACHED = 20  # MuPDF keeps every image that it has decoded, until told to let go.


def read_pdf(data: bytes, name: str, settings: Settings) -> ParsedDocument:
    builder = Builder(name)
    with files.open_pdf(data) as document:
        files.check_pages(document.page_count, settings.parsing)
        for attached in document.embfile_names():
            builder.warn(_ATTACHED.format(attached))

        def crop(number: int, region: Area) -> Image.Image:
            return region_picture(document[number - 1], region)

        sheets = _pages(document, PageReader(settings, builder.warn), builder)
        return _assemble(sheets, crop, document.metadata or {}, builder, settings)


def read_image(data: bytes, name: str, settings: Settings) -> ParsedDocument:
    builder = Builder(name)
    with files.open_image(data) as image:
        count = files.frame_count(image)
        files.check_pages(count, settings.parsing)

        def crop(number: int, region: Area) -> Image.Image:
            page = files.frame(image, number, settings.parsing, MOST_PIXELS)
            width, height = page.size
            return page.crop((region.x0 * width, region.y0 * height, region.x1 * width, region.y1 * height))

        reader = PageReader(settings, builder.warn)
        sheets = (reader.read_image(crop(number, Area(0, 0, 1, 1)), number) for number in range(1, count + 1))
        return _assemble(sheets, crop, {}, builder, settings)


def read_ofd(data: bytes, name: str, settings: Settings) -> ParsedDocument:
    builder, file = Builder(name), Ofd(data, settings.parsing)
    files.check_pages(len(file.pages), settings.parsing)
    if file.attached:
        builder.warn("Files that are attached inside it were not read: save them and add them by themselves.")
    if file.is_annotated or file.is_sealed:
        builder.warn("Its seals and annotations were not read: export it to PDF to have them read.")
    reader = PageReader(settings, builder.warn)

    def page(number: int) -> Sheet:
        sheet, scan = file.sheet(number)
        if file.has_unread_pictures:
            builder.warn(PICTURES)
        if sheet.struck:
            builder.warn(STRUCK.format(number))
        if scan:
            with files.open_image(scan) as image:
                return reader.read_image(files.frame(image, 1, settings.parsing, MOST_PIXELS), number)
        if not sheet.words:
            builder.warn(f"Page {number} has no text that could be read.")
        return sheet

    return _assemble(map(page, range(1, len(file.pages) + 1)), None, file.about, builder, settings)


def _pages(document: pymupdf.Document, reader: PageReader, builder: Builder) -> Iterator[Sheet]:
    for index in range(document.page_count):
        try:
            page = document[index]
            for pinned in page.annots([pymupdf.PDF_ANNOT_FILE_ATTACHMENT]):
                builder.warn(_ATTACHED.format(f"{pinned.info['content']} on page {index + 1}".strip()))
            yield reader.read_page(page)
        except (pymupdf.mupdf.FzErrorBase, IndexError) as error:
            builder.warn(f"Page {index + 1} is damaged and was not read ({error}).")
        if index % _PAGES_CACHED == _PAGES_CACHED - 1:
            pymupdf.TOOLS.store_shrink(100)
            pymupdf.TOOLS.reset_mupdf_warnings()


def _assemble(
    sheets: Iterable[Sheet],
    crop: Callable[[int, Area], Image.Image] | None,
    about: Mapping[str, str | None],
    builder: Builder,
    settings: Settings,
) -> ParsedDocument:
    """A file's creation date is not taken as `published`: it tells when someone last printed or scanned it."""
    margins: dict[str, None] = {}
    pieces = [
        piece for sheet in without_margins(map(without_line_numbers, sheets), margins) for piece in pieces_of(sheet)
    ]
    if crop:
        FormulaReader(settings.ocr, builder.warn).read(pieces, crop)
    write(pieces, builder)
    stated = {key: text for key, text in about.items() if text and not cue("placeholder").search(text)}
    fields = {key: text for key, text in stated.items() if key in ("subject", "keywords")}
    if margins:
        fields["margins"] = "\n".join(margins)
    return builder.build(title=_title(stated.get("title"), pieces), author=stated.get("author"), fields=fields)


def _title(stated: str | None, pieces: Sequence[Piece]) -> str | None:
    """The stated title is often left over from a template, so the largest heading wins unless the page bears it out."""
    opening = [piece for piece in pieces[:40] if isinstance(piece, Paragraph) and piece.lines]
    first = [piece for piece in opening if piece.page == opening[0].page and not clause_of(piece.text)]
    largest = max((piece for piece in first if piece.kind == "heading"), key=lambda p: round(p.size), default=None)
    printed = " ".join(piece.text for piece in opening).casefold()
    words = (stated or "").casefold().split()
    if not largest or sum(word in printed for word in words) > len(words) / 2:
        return stated
    return joined(line.text for line in largest.lines)
