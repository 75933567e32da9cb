from tests.parse.pdf.pages import new_pdf, prose, put, read


def test_a_heading_is_known_by_its_own_font_and_a_reference_is_no_heading():
    document = new_pdf()
    for number, heading in enumerate(["Setting", "Sample", "Results"]):
        put(document[0], 72, 80 + 70 * number, heading, font="tiro")
        prose(document[0], 84 + 70 * number)
    put(document[0], 72, 300, "References", size=8)
    put(document[0], 72, 320, "1. Lee A, Bo L. Cells in the cold. Trials. 2020;4:12.", size=8)
    assert [section.path[-1] for section in read(document).sections] == ["Setting", "Sample", "Results", "References"]
