"""Reading a table again where its items fall short of the total."""

from collections.abc import Callable, Iterator
from decimal import Decimal
from functools import partial
from itertools import groupby

from constrain.documents import Document, Problem
from constrain.documents.chunks import Chunk, page_at
from constrain.extraction.draft import Draft
from constrain.extraction.evidence import Answer
from constrain.extraction.merge import in_document
from constrain.extraction.rules.audit import Audit, Standing
from constrain.extraction.rules.book import RuleBook
from constrain.extraction.rules.roles import TOTALS
from constrain.extraction.rules.syntax import Key, Over, operands_in, operands_of
from constrain.results.values import Path, leaves
from constrain.runtime.plans import Plan, together

_MOST_STRETCHES, _LONGEST_STRETCH, _CONTEXT = 50, 6, 1  # the last two in lines
_AT_ONCE = 8

Reader = Callable[[Document], Plan[Answer | Problem]]


def with_missed_rows(book: RuleBook, answer: Answer, document: Document, read: Reader) -> Plan[Answer | None]:
    """`read` gets only the lines that gave no item. None unless their items close half of the gap."""
    audit = Audit(book, Draft(answer, document), bool(document.invoices))
    if not (short := _short_list(audit)):
        return None
    over, gap = short
    kept = _placed(audit, over, set())
    chunks = [*_stretches(audit, kept, gap)][:_MOST_STRETCHES]
    rows: list[tuple[int, int | tuple[Draft, Path]]] = [(line, at) for at, line in kept.items()]
    taken = {*kept.values()}
    for first in range(0, len(chunks), _AT_ONCE):
        some = chunks[first : first + _AT_ONCE]
        for chunk, part in zip(
            some, (yield from together(read(own.of(document)) for own in some)), strict=True
        ):
            if isinstance(part, Answer) and part.is_complete:
                fields = in_document(part.fields, chunk, partial(page_at, document.text))
                draft = Draft(part._replace(fields=fields, mentions=audit.draft.mentions), document)
                new = _placed(Audit(book, draft, False), over, taken)
                rows += [(line, (draft, (*over.path, at))) for at, line in new.items()]
    if len(rows) == len(kept):
        return None
    audit.draft.rearrange(over.path, [row for _, row in sorted(rows, key=lambda pair: pair[0])])
    left = _gaps(Audit(book, audit.draft, False), over)
    return audit.draft.answer() if left and 2 * min(map(abs, left)) <= gap else None


def _short_list(audit: Audit) -> tuple[Over, Decimal] | None:
    """The sum over one of the record's own lists, and the least that it lacks."""
    for rule in audit.rules[()]:
        for over in (own for own in rule.operands if isinstance(own, Over) and not audit.is_exact(own.path)):
            is_open = audit.finding(rule, ()).standing <= Standing.SHORT
            if (
                is_open
                and any(operands_in(over.terms))
                and (gaps := [gap for gap in _gaps(audit, over) if gap > 0])
            ):
                return over, min(gaps)
    return None


def _gaps(audit: Audit, over: Over) -> list[Decimal]:
    """What the list lacks, by each way in which an equation with its sum could hold."""
    return [
        gap if own in operands_in(outcome.comparison.left) else -gap
        for rule in audit.rules[()]
        for outcome in audit.finding(rule, ()).outcomes
        for own in operands_of(outcome.comparison)
        if outcome.comparison.is_equation
        and isinstance(own, Over)
        and own.path == over.path
        and own.terms == over.terms
        for gap in audit.values.gaps(outcome, ())
    ]


def _placed(audit: Audit, over: Over, taken: set[int]) -> dict[int, int]:
    """The line of each item whose amount stands in its row, on a line that is not taken. It then is."""
    page, found = audit.page, {}
    column = next(key.path for key in operands_in(over.terms) if isinstance(key, Key))
    for at in range(len(audit.draft.value(over.path) or ())):
        item: Path = (*over.path, at)
        row, span = page.rows.get(item), page.spans.get(item + column)
        line = (
            page.line_of(span)
            if span
            else row.line
            if row and audit.draft.value(item + column) is None
            else None
        )
        texts = (path for path, value in leaves(audit.draft.value(item), item) if isinstance(value, str))
        is_made_up = any("not_in_document" in audit.draft.reasons(path) for path in texts)
        if row and line in row.lines and line not in taken and not is_made_up:
            taken.add(line)
            found[at] = line
    return found


def _stretches(audit: Audit, kept: dict[int, int], gap: Decimal) -> Iterator[Chunk]:
    """The runs of lines, between the rows that were read, that have an amount which could be missing."""
    page = audit.page
    read = {*kept.values(), *(row.line for item, row in page.rows.items() if item[-1] in kept)}
    numbers = (
        own for own in page.numbers if own.line not in read and 0 < own.value <= gap and page.is_amount(own)
    )
    amounts = {own.line: own.value for own in numbers if page.role(own.span) not in TOTALS}
    if 2 * sum(amounts.values()) < gap:
        return
    near = {line + step for line in amounts for step in range(-_CONTEXT, _CONTEXT + 1)}
    lines = sorted(line for line in near - read if 0 <= line < len(page.line_starts) - 1)
    top = min(*read, *amounts) if read else 0  # the header is above it
    for _, run in groupby(enumerate(lines), lambda pair: pair[1] - pair[0]):
        own = [line for _, line in run]
        for piece in (own[at : at + _LONGEST_STRETCH] for at in range(0, len(own), _LONGEST_STRETCH)):
            header = (page.line_starts[top - 1], page.line_starts[top]) if 0 < top <= piece[0] else (0, 0)
            if not amounts.keys().isdisjoint(piece):
                yield Chunk((page.line_starts[piece[0]], page.line(piece[-1])[1]), header)
