"""Plain text and records: finds their structure and changes no character."""

import re

from sourcebook.parse.builder import Builder
from sourcebook.parse.cues import CUES
from sourcebook.parse.fields import described, split_header
from sourcebook.parse.outline import clause_of
from sourcebook.records.parsed import ParsedDocument

_BLANK_LINES = re.compile(r"(\n(?:[^\S\n]*\n)+)")
_HASHES = re.compile(r"(#{1,6}) +\S")
_UNDERLINE = re.compile(r"(={3,}|-{3,})\s*$")
_TABLE_RULE = re.compile(r"(?=.*\|)(?=.*---)[\s|:+-]+$")
_ENDS_SENTENCE = re.compile(r"[.!?:。！？：；][\"'”’)）]?\s*$")


def read_text(text: str, name: str) -> ParsedDocument:
    builder = Builder(name)
    header, fields = split_header(text)
    builder.verbatim(header, "fields")
    for chunk in _BLANK_LINES.split(text[len(header) :]):
        _add_lines(builder, chunk.splitlines(keepends=True))
    return builder.build(**described(fields))


def _add_lines(builder: Builder, lines: list[str]) -> None:
    """Lines with no blank one between them."""
    if len(lines) > 1 and lines[0].strip() and (underline := _UNDERLINE.match(lines[1])):
        builder.verbatim(lines[0] + lines[1], "heading", level=1 if "=" in underline[1] else 2)
        lines = lines[2:]
    runs: list[list[str]] = []
    for line in lines:
        if not runs or _starts_block(line, runs[-1][-1]):
            runs.append([])
        runs[-1].append(line)
    blocks = ["".join(run) for run in runs]
    is_list = sum(_is_item(block) for block in blocks) > 1
    headers = ""
    for block, following in zip(blocks, [*blocks[1:], ""], strict=False):
        if hashes := _HASHES.match(block):
            builder.verbatim(block, "heading", level=len(hashes[1]))
        elif "|" in block and (headers or _TABLE_RULE.match(following)):
            builder.verbatim(block, "row", context=headers)
            headers = headers or block.strip()
        else:
            opens_clause = not is_list and clause_of(block.strip())
            builder.verbatim(block, "item" if _is_item(block) and not opens_clause else "paragraph")


def _is_item(text: str) -> bool:
    return bool(CUES["item"].match(text.lstrip()))


def _starts_block(line: str, above: str) -> bool:
    """A line that was only wrapped goes on with the block above it."""
    if any(_HASHES.match(either) or " | " in either or either.startswith("|") for either in (line, above)):
        return True
    return bool(
        _is_item(line) or clause_of(line.strip()) or (_ENDS_SENTENCE.search(above) and not line.lstrip()[:1].islower())
    )
