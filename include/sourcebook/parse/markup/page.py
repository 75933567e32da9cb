"""A web page: its main content, and what it says about itself."""

from collections.abc import Iterator

from lxml.cssselect import SelectorError
from lxml.html import HtmlElement

from sourcebook.parse.builder import Builder
from sourcebook.parse.markup.about import author_of, is_manual, is_story, publisher_of, tags_of, title_of
from sourcebook.parse.markup.content import framed, is_menu, main_content
from sourcebook.parse.markup.folded import unfold
from sourcebook.parse.markup.published import published_on
from sourcebook.parse.markup.tree import tree_of
from sourcebook.parse.markup.walker import Piece, pieces_of, write
from sourcebook.records.errors import RefusedError
from sourcebook.records.parsed import ParsedDocument

_LONGEST_NOTICE = 300


def read_page(markup: str, name: str, selector: str | None = None) -> ParsedDocument:
    tree, builder = tree_of(markup), Builder(name)
    tags = tags_of(tree)
    story = is_story(tags)
    parts = [part for part in _parts(tree, selector) if part]
    pieces = [piece for part in [part for part in parts if not is_menu(part) or selector] or parts for piece in part]
    if selector and not parts:
        raise RefusedError(f"the source's selector {selector!r} matches nothing; the site's layout may have changed")
    title = title_of(tree, tags)
    if story and not selector:  # A headline is the story's title, and reprints change it.
        pieces = [piece for piece in pieces if piece.kind != "heading" or piece.text != title] or pieces
    if tree.xpath("//script") and _is_shell(tree, pieces):
        raise RefusedError("it shows no text without JavaScript")
    write(builder, pieces)
    return builder.build(
        title=title,
        published=published_on(tree, tags, name, title, pieces),
        author=author_of(tree, tags),
        publisher=publisher_of(tags),
        language=tree.get("lang") or tree.get("xml:lang"),
        fields=tags,
    )


def _parts(tree: HtmlElement, selector: str | None) -> Iterator[list[Piece]]:
    """The content of the page, then that of each of its frames."""
    unfold(tree)
    tags = tags_of(tree)
    if selector:
        yield _selected(tree, selector)
    else:
        yield main_content(tree, is_manual=is_manual(tags), is_story=is_story(tags))
    for markup in framed(tree):
        yield from _parts(tree_of(markup), selector)


def _is_shell(tree: HtmlElement, pieces: list[Piece]) -> bool:
    """Whether all it says is a short notice for browsers without scripts. Some sites put their whole text there."""
    notices = [" ".join(notice.text_content().split()) for notice in tree.iter("noscript")]
    return all(any(piece.text in notice and len(notice) < _LONGEST_NOTICE for notice in notices) for piece in pieces)


def _selected(tree: HtmlElement, selector: str) -> list[Piece]:
    try:
        matches = tree.cssselect(selector)
    except SelectorError as error:
        raise RefusedError(f"the source's selector {selector!r} is not valid CSS: {error}") from error
    chosen = set(matches)
    return pieces_of(*(match for match in matches if chosen.isdisjoint(match.iterancestors())))
