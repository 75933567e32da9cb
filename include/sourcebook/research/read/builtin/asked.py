"""Where a sheet or a page asks the same question, what follows it is the answer."""

from collections.abc import Iterator, Sequence

from sourcebook.records.reports import LONGEST_QUOTE
from sourcebook.research.read.builtin.candidates import Candidate
from sourcebook.research.read.builtin.cues import cue
from sourcebook.research.read.builtin.question import Question, analyse
from sourcebook.research.read.builtin.ranking import Ranked
from sourcebook.research.read.builtin.sources import Sentence, Source
from sourcebook.research.read.builtin.tables import cells_in
from sourcebook.text.language import is_negated
from sourcebook.text.sentences import Span, split_sentences
from sourcebook.text.vocabulary import vocabulary

_MARKS = ("?", "？")


def answers(question: Question, ranked: Sequence[Ranked]) -> Iterator[Candidate]:
    for each in ranked:
        source = each.sentence.source
        pair = _in_row(each.sentence) if each.sentence.block.kind == "row" else _in_prose(each.sentence)
        if pair is None:
            continue
        theirs, (start, end) = analyse(cue("question_mark").sub("", source.document.words(pair[0]))), pair[1]
        mark = cue("answer_mark").match(source.document.text, start)
        signals = {
            "ours": vocabulary(f"{source.heading} {theirs.text} {source.document.words(pair[1])}").coverage(
                question.words
            ),
            "theirs": vocabulary(question.text).coverage(theirs.words),
            "other_kind": is_negated(theirs.core) != is_negated(question.core)
            or len({theirs.wants, question.wants} - {"thing", "manner"}) > 1,
        }
        sentence = (
            Sentence(source, pair[1], each.sentence.block) if each.sentence.block.kind != "row" else each.sentence
        )
        answer = (mark.end() if mark else start, end)
        yield Candidate(sentence, answer, "asked", also=(pair[0],), frame=theirs.text, signals=each.signals | signals)


def _in_row(row: Sentence) -> tuple[Span, Span] | None:
    if not any(mark in row.text for mark in _MARKS) and not cue("question_column").search(row.block.context):
        return None
    cells = [cell for cell in cells_in([row.source]) if cell.row is row.block]
    marked = [cell for cell in cells if cue("answer_column").fullmatch(cell.header)]
    answer = next(iter(marked or [cell for cell in cells[-1:] if not cell.text.endswith(_MARKS)]), None)
    if answer is None:
        return None
    return (row.span[0], row.source.document.text.rindex("|", 0, answer.span[0])), _fitting(row.source, answer.span)


def _in_prose(asking: Sentence) -> tuple[Span, Span] | None:
    """A question that stands on a line of its own, and the paragraph after it."""
    document, (start, end) = asking.source.document, asking.span
    is_alone = not document.text[document.text.rfind("\n", 0, start) + 1 : start].strip("#*_ ")
    if not (is_alone and (asking.text.rstrip("*_").endswith(_MARKS) or cue("question_mark").match(asking.text))):
        return None
    following = next((b for b in document.blocks[document.block_at(start) :][:2] if b.end > end), None)
    if following is None or following.kind in ("heading", "row"):
        return None
    answer = _fitting(asking.source, (max(following.start, end), following.end))
    return (asking.span, answer) if answer[0] < answer[1] else None


def _fitting(source: Source, span: Span) -> Span:
    """Its first sentences, as far as the next question, and as many as a quote can hold."""
    text = source.document.text[slice(*span)]
    sentences = split_sentences(text)
    start = end = sentences[0][0]
    for first, last in sentences:
        if (
            last - start > LONGEST_QUOTE
            or text.endswith(_MARKS, first, last)
            or cue("question_mark").match(text, first)
        ):
            break
        end = last
    return span[0] + start, span[0] + end
