"""Markdown, with front matter, tables, footnotes and formulas."""

import re
import tomllib
from functools import cache
from html import escape

import yaml
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from sourcebook.parse.builder import Builder
from sourcebook.parse.fields import described, split_header
from sourcebook.parse.markup.folded import unfold
from sourcebook.parse.markup.tree import tree_of
from sourcebook.parse.markup.walker import pieces_of, write
from sourcebook.records.errors import RefusedError
from sourcebook.records.parsed import ParsedDocument

_FRONT_MATTER = re.compile(r"\s*(---|\+\+\+)[ \t]*\n(.*?)\n(?:\1|\.\.\.)[ \t]*(?:\n|\Z)", re.S)
_INLINE_TAGS = re.compile(
    "(?i)[abipqsu]|abbr|br|center|cite|code|del|details|div|em|font|img|ins|kbd|li|mark|[ou]l|samp|small|span|strike|strong"
    "|su[bp]|summary|tt|var|wbr|math|m(?:[ino]|row|frac|sqrt|root|text|su[bp]|subsup|over|under|underover)"
)
_DEEPEST = 100  # A quotation takes one level, and a list two.
_FOOTNOTE = re.compile(r"(?m)^\[\^([^\]\s]+)\]:")


def read_markdown(text: str, name: str) -> ParsedDocument:
    builder = Builder(name)
    header, fields = split_header(text)
    body = text[len(header) :]
    if (front := _FRONT_MATTER.match(text)) and (fields := _front_matter(front[1], front[2])):
        header, body = front[2], text[front.end() :]
    builder.paragraph(header, "fields")
    # Left alone, a footnote of one word would be taken for a link's definition and vanish.
    body = _FOOTNOTE.sub(r"\n[^\1]", body)
    renderer = _renderer()
    tokens = renderer.parse(body)
    if any(token.level >= _DEEPEST - 1 for token in tokens):  # There the parser drops the rest of the file.
        raise RefusedError(f"its lists or quotations are nested {_DEEPEST // 2} deep or more")
    tree = tree_of(renderer.renderer.render(tokens, renderer.options, {}))
    unfold(tree)
    write(builder, pieces_of(tree.body))
    return builder.build(**described(fields))


def _front_matter(fence: str, source: str) -> dict[str, str]:
    try:
        # The base loader keeps values as written: `no` and `1.10` stay themselves.
        written = tomllib.loads(source) if fence == "+++" else yaml.load(source, yaml.BaseLoader)
    except (yaml.YAMLError, tomllib.TOMLDecodeError):
        return split_header(source)[1]  # Most often a title with a colon in it.
    return {str(key).lower(): _flat(value) for key, value in written.items()} if isinstance(written, dict) else {}


def _flat(value: object) -> str:
    if isinstance(value, dict):
        return _flat(value.get("name") or list(value.values()))
    return ", ".join(map(_flat, value)) if isinstance(value, list) else str(value)


@cache
def _renderer() -> MarkdownIt:
    renderer = MarkdownIt("commonmark", {"maxNesting": _DEEPEST}).enable(["table", "strikethrough"])
    renderer.use(dollarmath_plugin, allow_space=False, allow_digits=False, allow_labels=False)
    renderer.add_render_rule("math_inline", lambda _, tokens, at, *__: f"${escape(tokens[at].content)}$")
    renderer.add_render_rule(
        "math_block", lambda _, tokens, at, *__: f'<pre class="math">{escape(tokens[at].content.strip())}</pre>'
    )
    renderer.add_render_rule("html_inline", lambda _, tokens, at, *__: _inline_html(tokens[at].content))
    renderer.add_render_rule("image", lambda _, tokens, at, *__: escape(tokens[at].content))
    return renderer


def _inline_html(markup: str) -> str:
    """`List<String>` and `<your name>` are text, though they look like tags."""
    tag = re.match(r"</?([\w-]+)", markup)
    return escape(markup) if tag and not _INLINE_TAGS.fullmatch(tag[1]) else markup
