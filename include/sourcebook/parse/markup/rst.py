"""reStructuredText, including the roles and directives of tools such as Sphinx, whose text is kept."""

import re
from typing import Any

from docutils import nodes
from docutils.core import publish_parts
from docutils.parsers.rst import Directive, directives, languages, roles

from sourcebook.parse.builder import Builder
from sourcebook.parse.fields import described, split_header
from sourcebook.parse.markup.tree import tree_of
from sourcebook.parse.markup.walker import pieces_of, write
from sourcebook.records.parsed import ParsedDocument

_SETTINGS = {
    "_disable_config": True,
    "file_insertion_enabled": False,  # A document must not read this machine's files or fetch URLs.
    "raw_enabled": False,
    "report_level": 5,
    "halt_level": 5,
    "doctitle_xform": False,
    "docinfo_xform": False,
    "initial_header_level": 1,
    "syntax_highlight": "none",
    "math_output": "MathJax unused.js",
    "embed_stylesheet": False,
    "line_length_limit": 10_000_000,
}
_CODE = ("code", "code-block", "sourcecode", "doctest", "testcode", "productionlist")
_NO_TEXT = ("contents", "toctree", "index", "highlight", "currentmodule", "image")
_ELSEWHERE = ("include", "literalinclude", "raw")


class _Unknown(Directive):
    """Keeps a directive's name, arguments and body."""

    has_content = True

    def run(self) -> list[nodes.Node]:
        if self.name in _NO_TEXT:
            return []
        if self.name in _CODE:
            source = "\n".join(self.content)
            return [nodes.literal_block(text=source.partition("\n\n")[2] if self._has_head() else source)]
        body = nodes.container()
        if self.content and self._has_head():
            self.content[0] = f"{self.name}: {self.content[0]}"
        self.state.nested_parse(self.content, self.content_offset, body)
        return [body]

    def _has_head(self) -> bool:
        """Whether an argument or options come before the body."""
        first, _, rest = self.block_text.partition("\n")
        return bool(first.partition("::")[2].strip() or rest.partition("\n")[0].strip().startswith(":"))


def _plain_role(name: str, _raw: str, text: str, *_: Any, **__: Any) -> tuple[list[nodes.Node], list[Any]]:
    label, target = re.fullmatch(r"(?s)(.*?)(?:\s+<([^<>]+)>)?", text).groups()  # type: ignore[union-attr]
    if name in ("pep", "rfc"):
        number = f"{name.upper()} {(target or label).partition('#')[0]}"
        if number not in label:
            label = f"{label} ({number})" if target else number
    return [nodes.Text(label.lstrip("~!"))], []


def read_rst(text: str, name: str) -> ParsedDocument:
    builder = Builder(name)
    header, fields = split_header(text)
    builder.paragraph(header, "fields")
    body = text[len(header) :]
    english: Any = languages.get_language("en")
    for directive in set(re.findall(r"\.\. +([\w:.-]+?) ?::(?!\S)", body.lower())):
        if directive in (*_CODE, *_NO_TEXT, *_ELSEWHERE) or directive not in english.directives:
            directives.register_directive(directive, _Unknown)
        if directive in _ELSEWHERE[:2]:
            builder.warn(f"The files that `{directive}` names were not read")
    for role in set(re.findall(r":([a-z][\w:.+-]{0,40}):`", body)):
        if role in ("pep", "rfc") or role not in english.roles:
            roles.register_local_role(role, _plain_role)  # type: ignore[arg-type]
    tree = tree_of(publish_parts(body, writer="html5", settings_overrides=_SETTINGS)["body"])
    for unwanted in tree.find_class("backrefs"):
        unwanted.drop_tree()
    for term in tree.xpath("(//dl[contains(@class, 'field-list')])[1][not(preceding::p[normalize-space()])]/dt"):
        fields.setdefault(term.text_content().rstrip(":").lower(), " ".join(term.getnext().text_content().split()))
    write(builder, pieces_of(tree.body))
    return builder.build(**described(fields))
