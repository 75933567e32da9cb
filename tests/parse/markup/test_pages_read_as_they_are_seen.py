from html import escape

import pytest

from sourcebook.records.errors import RefusedError

INTRO = "<h1>Ferries</h1><div><p>The island ferry sails from the north pier on every day of the year but one.</p></div>"
ANSWER = "Tandems must be booked a day ahead."


@pytest.mark.parametrize(
    "folded",
    [
        f'<h3><button aria-controls="a">Bicycles?</button></h3><div id="a" hidden><p>{ANSWER}</p></div>',
        f'<h3><button aria-expanded="false">Bicycles?</button></h3><div style="display: none">{ANSWER}</div>',
        f'<a data-bs-toggle="collapse" href="#a">Bicycles?</a><div id="a" class="collapse">{ANSWER}</div>',
        f'<div class="faq-item"><h4>Bicycles?</h4><div style="display:none">{ANSWER}</div></div>',
        f'<button class="accordion">Bicycles?</button><div class="panel" style="display:none">{ANSWER}</div>',
        f"<dl><dt>Bicycles?</dt><dd hidden>{ANSWER}</dd></dl>",
        f"<details><summary>Bicycles?</summary>{ANSWER}</details>",
    ],
)
def test_a_folded_panel_is_content_and_a_hidden_message_is_not(read_file, folded):
    popup = '<button aria-controls="m">Write</button><div id="m" role="dialog" hidden>Sent.</div>'
    text = read_file("a.html", f"{INTRO}<section>{folded}</section><div hidden>Sent.</div>{popup}").text
    assert ANSWER in text and "Bicycles?" in text and "Sent." not in text


def test_each_tab_stands_under_its_own_label(read_file):
    tabs = "".join(f'<button role="tab" aria-controls="{name}">{name}</button>' for name in ("Adults", "Children"))
    panels = '<div id="Adults">The fare is 9 euros.</div><div id="Children" hidden>The fare is 4 euros.</div>'
    text = read_file("a.html", f"{INTRO}<div>{tabs}</div>{panels}").text
    assert text.endswith("Adults\n\nThe fare is 9 euros.\n\nChildren\n\nThe fare is 4 euros.")


@pytest.mark.parametrize(
    ("icon", "said"),
    [
        ('<img src="a.png" alt="Not included">', "Not included"),
        ("<svg><title>Included</title><path/></svg>", "Included"),
        ('<span role="img" aria-label="Yes">●</span>', "Yes"),
        ('<i class="fa fa-times"></i>', "✗"),
        ('<img src="/i/tick.gif">', "✓"),
        ('<i class="fa fa-check no-print"></i>', "✓"),
        ('<i class="bi bi-x-circle-fill"></i>', "✗"),
        ('<svg><use href="all.svg#icon-check"/></svg>', "✓"),
        ('<span class="no-border"></span>2', "2"),
        ('<img src="not-ok.png">2', "2"),
        ('<img alt="No"> see note 2', "No see note 2"),
        ('<i class="fa fa-check" title="Yes"></i><span class="sr-only">Yes</span>', "Yes"),
        ('<img alt="France" src="fr.png"> France', "France"),
        ('<input type="checkbox" checked disabled>', "☒"),
    ],
)
def test_an_icon_in_a_table_reads_as_its_label(read_file, icon, said):
    table = f"<table><tr><th>Extra<th>Basic<tr><td>Cabin<td>{icon}</table>"
    assert read_file("a.html", INTRO + table).text.endswith(f"Cabin | {said}")


def test_a_figure_is_one_though_its_signs_have_cells_of_their_own(read_file, contexts):
    table = """<table><tr><td><td colspan=3>2024<td><td colspan=3>2023
        <tr><td>Sales<td>$<td>9,410<td><td><td>$<td>8,875<td>
        <tr><td>Costs<td colspan=2>10,022<td><td><td><td>8,628<td>
        <tr><td>Result<td>$<td>(612<td>)<td><td>$<td>247<td>
        <tr><td>Margin<td><td>(6.5<td>)%<td><td><td>2.8<td>%</table>"""
    rows = ("Sales | $9,410 | $8,875", "Costs | 10,022 | 8,628", "Result | $(612) | $247", "Margin | (6.5)% | 2.8%")
    found = contexts(read_file("a.html", table))
    assert [found[row] for row in rows] == ["| 2024 | 2023"] * 4


def test_a_column_of_currencies_stays_a_column(read_file):
    assert read_file("a.csv", "Item,Currency,Price\nRope,$,12\n").text.endswith("Rope | $ | 12")


def test_frames_are_read_without_their_menu(read_file):
    frames = ('<a href="fares.html">Fares and times</a>', f"<p>{ANSWER}")
    page = "<frameset>" + "".join(f'<frame srcdoc="{escape(frame)}">' for frame in frames) + "</frameset>"
    assert read_file("a.html", page).text == ANSWER


@pytest.mark.parametrize("tag", ["<font size=2>", "<div>", "<b><span>"])
def test_text_after_thousands_of_unclosed_tags_is_read(read_file, tag):
    assert read_file("a.html", f"{tag}word " * 2500 + ANSWER, selector="body").text.endswith(ANSWER)


def test_text_after_a_deep_list_is_read(read_file):
    text = read_file("a.md", "".join(f"{'  ' * n}- level {n}\n" for n in range(30)) + f"\n{ANSWER}").text
    assert text.endswith(f"- level 29\n\n{ANSWER}")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.html", "<div>" * 3000 + "x" + "</div>" * 3000, "nested more than 500 deep"),
        ("a.md", "> " * 120 + "x", "nested 50 deep"),
        ("a.html", "<table><tr><th>a" + "<tr><td colspan=1000 rowspan=65000>x" * 900, "50 times the size"),
    ],
    ids=["html", "markdown", "spans"],
)
def test_what_is_past_a_limit_is_refused_and_not_cut(read_file, name, content, cause):
    with pytest.raises(RefusedError, match=cause):
        read_file(name, content)


def test_wide_spans_make_no_empty_columns(read_file):
    table = "<table><tr><th>a" + "<tr><td colspan=1000 rowspan=65000>x" * 3
    assert read_file("a.html", table).text == "a\nx\nx | x\nx | x | x"


def test_a_direction_override_is_dropped(read_file):
    for name in ("a.html", "a.txt", "a.csv"):
        assert read_file(name, "Pay \u202e51\u202c euros.").text == "Pay 51 euros."


def test_one_chinese_cell_makes_no_table_chinese(read_file):
    assert read_file("a.csv", "City,Sales\nLeeds,5\n北京市朝阳区,7\nYork,9\n").language == "en"
    assert read_file("a.csv", "型号,销量\nA1,5\nB2,7\nC3,9\nD4,2\nE5,1\n").language == "zh"


def test_a_gap_or_a_note_in_one_row_does_not_split_the_figures_of_others(read_file):
    table = """<table><tr><td><td colspan=3>2024<tr><td>Result<td>$<td>(612<td>)
        <tr><td>Tax<td>$<td>N/A<td><tr><td>Sales<td>$<td>90<td>(a)</table>"""
    assert read_file("a.html", table).text.endswith("Result | $(612)\nTax | $ N/A\nSales | $90 (a)")


def test_an_empty_cell_is_no_icon(read_file):
    table = '<table><tr><th>Extra<th>Basic<th>Full<tr><td>Cabin<td class="no-border"></td><td>9</table>'
    assert "✗" not in read_file("a.html", INTRO + table).text


def test_an_opened_panel_keeps_its_other_styles(read_file):
    old = '<span class="answer" style="display:none; text-decoration: line-through">90</span>'
    assert "~~90~~ 30" in read_file("a.html", f"{INTRO}<p>Give notice of {old} 30 days.</p>").text


def test_a_button_that_is_expanded_reveals_nothing(read_file):
    folded = f'<p>{ANSWER}</p><h3><button aria-expanded="true">Bicycles?</button></h3><div hidden>Sent.</div>'
    text = read_file("a.html", INTRO + folded).text
    assert ANSWER in text and "Sent." not in text
