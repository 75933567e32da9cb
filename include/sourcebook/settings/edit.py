"""Changes one section of `sourcebook.yaml`, and loses nothing that the user wrote."""

import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import yaml

from sourcebook.records.errors import SourcebookError

Section = dict[str, Any]


def rewrite_section(file: Path, name: str, change: Callable[[Section], Section]) -> None:
    """The old section stays, as a comment above the new one. No other line is touched."""
    file = file.resolve()
    content = file.read_bytes() if file.exists() else b""
    written = yaml.safe_load(content) or {}
    section = change(written.get(name) or {})
    if section == written.get(name):
        return
    block = yaml.safe_dump({name: section}, allow_unicode=True, sort_keys=False)
    with suppress(UnicodeError, yaml.YAMLError):
        edited = _replace(content.decode(), name, block).encode()
        if yaml.safe_load(edited) == {**written, name: section}:
            return _save(file, edited)
    raise SourcebookError(f"{file} is laid out in a way that cannot be edited safely. Put this in it:\n{block}")


def _replace(text: str, name: str, block: str) -> str:
    newline = "\r\n" if "\r\n" in text else "\n"
    mark, text = ("\ufeff", text[1:]) if text.startswith("\ufeff") else ("", text)
    lines = [line + newline for line in text.splitlines()]
    start = end = len(lines)
    for key, value in getattr(yaml.compose(text), "value", ()):
        if key.value == name:
            start, end = key.start_mark.line, _last_line(value) + 1
    old = [f"# {line}" for line in lines[start:end]]
    return mark + "".join([*lines[:start], *old, block.replace("\n", newline), *lines[end:]])


def _last_line(node: yaml.Node) -> int:
    """A block's own end mark lies past the comments that belong to the next section."""
    if isinstance(node, yaml.CollectionNode) and not node.flow_style:
        last = node.value[-1]
        return _last_line(last[1] if isinstance(node, yaml.MappingNode) else last)
    return node.end_mark.line - (node.end_mark.column == 0)


def _save(file: Path, content: bytes) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    partial = file.with_name(f"{file.name}.partial")
    partial.touch()
    if file.exists():
        shutil.copymode(file, partial)  # It may hold secrets.
    partial.write_bytes(content)
    partial.replace(file)
