import pymupdf
import pytest
from PIL import Image
from tests.parse.pdf.pages import PROSE, anchor_of, new_pdf, prose, put, read, saved, settings

from sourcebook.parse.pdf import read_image, render_page
from sourcebook.records.errors import NotFoundError, RefusedError


@pytest.fixture
def pdf():
    document = new_pdf(3)
    for page in document:
        prose(page, 200)
    return document


def test_a_password_to_open_is_refused_but_one_to_edit_is_not(pdf):
    with pytest.raises(RefusedError, match="password"):
        read(pdf.tobytes(encryption=pymupdf.PDF_ENCRYPT_AES_256, user_pw="open", owner_pw="edit"))
    assert PROSE in read(pdf.tobytes(encryption=pymupdf.PDF_ENCRYPT_AES_256, owner_pw="edit", permissions=0)).text


@pytest.mark.parametrize("share", [0.02, 0.5, 0.8])
def test_a_truncated_pdf_is_refused(pdf, share):
    data = pdf.tobytes()
    with pytest.raises(RefusedError, match="truncated"):
        read(data[: int(len(data) * share)])


def test_a_whole_pdf_with_bytes_around_it_is_read(pdf):
    assert read(b"\r\n" + pdf.tobytes() + b"\0" * 5000).text == read(pdf).text


@pytest.mark.parametrize(("data", "cause"), [(b"", "empty"), (b"Not found", "not a PDF")])
def test_what_is_no_pdf_is_refused(data, cause):
    with pytest.raises(RefusedError, match=cause):
        read(data)


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "TIFF"])
def test_a_truncated_image_is_refused(kind):
    data = saved(Image.linear_gradient("L"), kind)
    with pytest.raises(RefusedError, match="truncated"):
        read_image(data[: len(data) // 2], "cut", settings())


def test_too_many_pages_name_the_limit(pdf):
    with pytest.raises(RefusedError, match=r"3 pages.*parsing\.max_pages"):
        read(pdf, parsing={"max_pages": 2})
    blank = Image.new("1", (50, 50))
    with pytest.raises(RefusedError, match=r"parsing\.max_pages"):
        read_image(
            saved(blank, "TIFF", save_all=True, append_images=[blank]), "fax", settings(parsing={"max_pages": 1})
        )


def test_too_many_pixels_name_the_limit(pdf):
    image = Image.new("L", (200, 100))
    pdf[1].insert_image((72, 400, 272, 500), stream=saved(image))
    for file in (image, pdf):
        with pytest.raises(RefusedError, match=r"200 by 100 pixels.*parsing\.max_pixels"):
            read(file, parsing={"max_pixels": 10_000})


def test_each_page_with_no_text_is_a_warning(pdf):
    pdf.new_page(1)
    pdf.new_page()
    assert read(pdf).warnings == tuple(f"Page {page} has no text that could be read." for page in (2, 5))


def test_an_attachment_is_not_passed_over_in_silence(pdf):
    pdf.embfile_add("prices.xlsx", b"cells")
    pdf[1].add_file_annot((50, 50), b"cells", "fees.xlsx")
    first, second = read(pdf).warnings
    assert "prices.xlsx" in first and "fees.xlsx on page 2" in second


def test_a_page_past_the_end_is_not_found(pdf):
    with pytest.raises(NotFoundError, match="no page 4"):
        render_page(pdf.tobytes(), "file.pdf", 4)


def test_a_thousand_pages_go_in():
    pdf = new_pdf(1000)
    for page in pdf:
        put(page, 72, 300, f"The limit of clause {page.number + 1} applies.")
    assert anchor_of(read(pdf), "clause 1000").page == 1000
