"""PDFs and page images: from a text layer or OCR to words, then to columns, tables and paragraphs."""

from sourcebook.parse.pdf.files import render_page
from sourcebook.parse.pdf.reader import read_image, read_ofd, read_pdf

__all__ = ["read_image", "read_ofd", "read_pdf", "render_page"]
