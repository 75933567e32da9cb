from datetime import date

import pytest

from sourcebook.parse.markup.mathml import latex_of
from sourcebook.parse.markup.tree import tree_of
from sourcebook.records.errors import RefusedError

PROSE = "".join(
    f"<p>The council has agreed that the {place} will stay open for longer this winter, "
    "after readers asked for more time in the evening to study and to borrow books.</p>"
    for place in ("central library", "map archive", "music room")
)
STORY = '<meta property="og:type" content="article">'
MANUAL = '<meta name="generator" content="Sphinx 7">'


def page(body, head=""):
    return f"""<!doctype html><html><head><title>Longer hours | The Post</title>{head}</head><body>
    <nav><a href="/">Front page</a></nav><main>{body}</main><footer>Copyright 2021 The Post</footer></body></html>"""


@pytest.mark.parametrize("head", ["", STORY, MANUAL])
def test_structure_among_the_prose_is_kept_and_navigation_is_not(read_file, blocks, contexts, head):
    body = f"""{PROSE}<h2>Times<a href="#t">¶</a></h2>
    <p>Shut at 18:00.</p><ol start="3"><li><p>Ring</p></li><li>Wait</li></ol>
    <table><caption>Fees</caption><tr><th>Item<th>Fee<tr><td rowspan="2">Map<td>5<tr><td>6</table>
    <dl><dt>Reader<dd>Anyone with a card</dl><pre>if x:\n    go()</pre><p hidden>Ignore this</p>"""
    document = read_file("a.html", page(body, head))
    assert blocks(document)[3:] == [
        ("heading", "Times"), ("paragraph", "Shut at 18:00."), ("item", "3. Ring"), ("item", "4. Wait"),
        ("caption", "Fees"),
        ("row", "Item | Fee"), ("row", "Map | 5"), ("row", "Map | 6"), ("item", "Reader: Anyone with a card"),
        ("code", "if x:\n    go()"),
    ]  # fmt: skip
    assert contexts(document)["Map | 6"] == "Fees\nItem | Fee"
    assert "Front page" not in document.text


@pytest.mark.parametrize(
    ("rest", "kind"),
    [("<p>Free</p></table>", "paragraph"), ("<p>Free", "paragraph"), ("<tr><form><td>Free</form></table>", "row")],
)
def test_a_badly_nested_or_unclosed_table_loses_no_text(read_file, blocks, rest, kind):
    table = "<table><caption>Fees</caption><tr><th>Item<th>Fee<tr><td>Map<td>5</td></tr>"
    document = read_file("a.html", page(PROSE + table + rest))
    assert blocks(document)[3:] == [("caption", "Fees"), ("row", "Item | Fee"), ("row", "Map | 5"), (kind, "Free")]


def test_a_story_loses_its_furniture_and_gives_its_headline_as_title(read_file):
    linked_data = '{"@graph": [{"@type": "NewsArticle", "author": [{"name": "Ann Lee"}]}]}'
    head = f'<script type="application/ld+json">{linked_data}</script>'
    body = f'<h1>Longer hours</h1>{PROSE}<div class="shareBar">Share this</div><p><a href="/x">More news</a></p>'
    document = read_file("a.html", page(body, head))
    assert (document.title, document.author, len(document.blocks)) == ("Longer hours", "Ann Lee", 3)


def test_prose_that_a_page_builder_wraps_like_furniture_is_kept(read_file):
    paragraphs = (PROSE + PROSE.replace("winter", "spring")).replace("<p>", '<div class="has-credit"><p>')
    assert len(read_file("a.html", page(paragraphs.replace("</p>", "</p></div>"), STORY)).blocks) == 6


def test_an_anchored_term_is_a_section_until_its_list_ends(read_file):
    document = read_file("a.html", page('<h1>os</h1><dl><dt id="g">getcwd()<dd>The folder.</dl><p>After.</p>', MANUAL))
    assert [section.path for section in document.sections] == [("os",), ("os", "getcwd()"), ("os",)]


@pytest.mark.parametrize(
    ("head", "body", "day"),
    [
        ('<meta name="PubDate" content="2024-03-05 10:00">', "", 5),
        ('<meta property="article:published_time" content="2024-03-05T02:00:00Z">', "<p>March 4, 2024</p>", 4),
        ('<meta property="article:published_time" content="2024-03-05T23:00:00Z">', "<p>March 4, 2024</p>", 5),
        ("", "<div>发布时间：<span>2024年3月5日</span></div>", 5),
        (STORY, "<div>5 March 2024</div>", 5),
        ("", "<p>The new hours for all of the branches start on 5 March 2024.</p>", None),
        ("", "<p>Deadline: 5 March 2024</p>", None),
        ("", "", None),
        ('<meta property="article:modified_time" content="2024-03-09T10:00:00Z">', "", None),
        ('<meta name="last-modified" content="2024-03-09">', '<p class="date">5 March 2024</p>', 5),
        ('<script type="application/ld+json">{"dateModified": "2024-03-09T10:00:00Z"}</script>', "", None),
        (STORY, '<time itemprop="dateModified" datetime="2024-03-09">9 March 2024</time>', None),
        ("", "<footer>This page was last edited on 9 March 2024, at 10:00.</footer>", None),
        ("", '<footer>Last updated: <time datetime="2024-03-09">9 March 2024</time></footer>', None),
        ("", "<footer>更新时间：2024-03-09</footer>", None),
        ("", "<div>Updated 9 March 2024. Published 5 March 2024</div>", 5),
    ],
)
def test_only_the_pages_own_date_is_its_date(read_file, head, body, day):
    assert read_file("a.html", page(f"<h1>Longer hours</h1>{body}{PROSE}", head)).published == (
        day and date(2024, 3, day)
    )


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("<p>10<sup>3</sup> t of CO<sub>2</sub></p>", "10³ t of CO2"),
        ("<p>Fee: <del>4</del><s>5</s> 6</p>", "Fee: ~~5~~ 6"),
        ("<p>图书馆\n  关门</p>", "图书馆关门"),
        ("<p>one</p></body></html><p>two</p>", "one\n\ntwo"),
        ("<table><tr><td><h1>Laid out</h1><td>by<tr><td>a table</table>", "Laid out\n\nby\n\na table"),
    ],
)
def test_text_reads_as_the_browser_shows_it(read_file, markup, text):
    assert read_file("a.html", markup).text == text


@pytest.mark.parametrize(("head", "media_type"), [('<meta charset="gb2312">', None), ("", "text/html; charset=GB2312")])
def test_a_declared_charset_is_honoured_with_its_extensions(read_file, head, media_type):
    assert read_file("a.html", f"<html>{head}<p>朱镕基</p>".encode("gbk"), media_type).text == "朱镕基"


def test_a_selector_picks_the_content_or_says_that_it_found_none(read_file):
    markup = page(f'{PROSE}<div class="n"><p class="n">Only this</p></div>')
    assert read_file("a.html", markup, selector=".n").text == "Only this"
    with pytest.raises(RefusedError, match="matches nothing"):
        read_file("a.html", markup, selector="#gone")


def test_a_page_that_needs_scripts_says_so(read_file):
    with pytest.raises(RefusedError, match="JavaScript"):
        read_file("a.html", '<div id="app"></div><script src="app.js"></script><noscript>Please enable it</noscript>')


@pytest.mark.parametrize(
    ("mathml", "latex"),
    [
        ("<mfrac><msup><mi>x</mi><mn>2</mn></msup><msqrt><mi>π</mi></msqrt></mfrac>", r"\frac{x^{2}}{\sqrt{\pi}}"),
        (
            "<munderover><mo>∑</mo><mi>i</mi><mi>n</mi></munderover><mover><mi>x</mi><mo>¯</mo></mover>",
            r"\sum_{i}^{n}\overline{x}",
        ),
        ("<mi>a</mi><mo>&le;</mo><mi>b</mi><mo>&InvisibleTimes;</mo><mi>c</mi>", r"a\leq bc"),
        ('<semantics><mi>E</mi><annotation encoding="application/x-tex">E=mc^2</annotation></semantics>', "E=mc^2"),
    ],
)
def test_mathml_becomes_latex(mathml, latex):
    assert latex_of(tree_of(f"<math>{mathml}</math>").find(".//math")) == latex


def test_a_displayed_formula_is_a_block_and_another_stays_in_its_line(read_file, blocks):
    document = read_file("a.html", '<p>Let <math><mi>x</mi></math> be</p><math display="block"><mi>y</mi></math>')
    assert blocks(document) == [("paragraph", "Let $x$ be"), ("formula", "y")]
