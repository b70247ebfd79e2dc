"""Which changes would mend the extractor's reading, and which would mend the document.

What the document prints is never mended. A value gives way only if there is an account of how the extractor
came by it: it is not printed there, it is another value's number, or it is not written as an amount.
"""

from decimal import Decimal

from constrain.extraction.mentions.dates import ISO_DATE
from constrain.extraction.mentions.labels import label_before, words_named, words_of
from constrain.extraction.rules.arithmetic import REMOVED
from constrain.extraction.rules.audit import Audit, Standing
from constrain.extraction.rules.moves import Change, Move, values_of
from constrain.extraction.rules.page import item_of
from constrain.extraction.rules.roles import DEDUCTIONS, tags_of
from constrain.results.values import Path, leaves

_SUMS = {"net", "total", "due", None}  # a document may call any of these a total


def is_permitted(audit: Audit, move: Move) -> bool:
    with audit.values.trying(values_of(move)):
        return bool(move) and all(_is_permitted(audit, path, change) for path, change in move.items())


def is_contested(audit: Audit, path: Path, change: Change) -> bool:
    """Whether the value that is given up may still be what the page means."""
    old, span = audit.draft.value(path), change.span
    if isinstance(old, str):  # nothing can vouch for another name or date
        return audit.page.spans.get(path) not in (None, span)
    if (
        not (isinstance(old, Decimal) and old and span)
        or old == -change.value
        or item_of(path) in audit.page.rows
    ):
        return False
    places = [own for own in audit.numbers(path) if own.value == old and audit.page.is_amount(own)]
    if (uses := _uses(audit, path, old)) and audit.is_labelled(path, span):
        return any(audit.is_labelled(path, number.span) for number in places)
    return len(places) > uses


def _is_permitted(audit: Audit, path: Path, change: Change) -> bool:
    if change.value is REMOVED:
        return _may_remove(audit, path)
    old, span = audit.draft.value(path), audit.page.spans.get(path)
    is_settable = isinstance(audit.draft.value(path[:-1]), dict | list) and not isinstance(
        change.value, dict | list
    )
    if change.value == old or audit.is_exact(path) or not (is_settable and audit.takes(path, change.value)):
        return False
    if isinstance(change.value, Decimal) and change.span and not _is_free(audit, path, change.value):
        return False
    if _drops_a_sign(audit, path, change):
        return False
    if old is None or not span or (change.span and change.span[0] < span[1] and span[0] < change.span[1]):
        return True
    if not isinstance(old, Decimal):
        return not (ISO_DATE.fullmatch(str(old)) and _is_named(audit, path, old))
    gives_way = _cell_gives_way if item_of(path) in audit.page.rows else _amount_gives_way
    return gives_way(audit, path, old, change)


def _drops_a_sign(audit: Audit, path: Path, change: Change) -> bool:
    """A credit is never made a charge. Only a deduction means the same with either sign."""
    value, old = change.value, audit.draft.value(path)
    if not (isinstance(value, Decimal) and value > 0 and change.span) or audit.role(path) in DEDUCTIONS:
        return False
    return (old == -value and path in audit.page.spans) or audit.page.has_minus(change.span)


def is_no_item(audit: Audit, item: Path) -> bool:
    """Whether more than the sum speaks against it: it is a total, has no line, or does not multiply out."""
    page, row = audit.page, audit.page.rows.get(item)
    if not row or page.is_total(item):
        return True
    is_odd = not _standings(audit, item).isdisjoint({Standing.FAILS, Standing.EXPLAINED})
    return is_odd or any(own.line == row.line for path, own in page.rows.items() if path != item)


def _may_remove(audit: Audit, item: Path) -> bool:
    """Not one that multiplies out, and not while another is wrong, which may be why the sum is."""
    others = ((*item[:-1], at) for at in range(len(audit.draft.value(item[:-1]))) if at != item[-1])
    if audit.is_exact(item[:-1]):
        return False
    is_sound = max(_standings(audit, item), default=0) >= Standing.HOLDS
    return is_no_item(audit, item) or not (is_sound or any(map(audit.fails, others)))


def _standings(audit: Audit, item: Path) -> set[Standing]:
    return {audit.finding(rule, item).standing for rule in audit.rules[item]}


def _uses(audit: Audit, path: Path, value: Decimal) -> int:
    """How many of the values beside this one are that number, with the changes that are being tried."""
    item, values = item_of(path), audit.values
    members = own.items() if isinstance(own := values.at(item), dict) else ()
    beside = leaves({key: inner for key, inner in members if not isinstance(inner, list)}, item)
    others = map(values.at, {*(inner for inner, _ in beside), *values.changed(item)} - {path})
    return sum(isinstance(other, Decimal) and abs(other) == abs(value) for other in others)


def _is_free(audit: Audit, path: Path, value: Decimal) -> bool:
    """Whether the number is printed more often than the values beside it need."""
    places = {number.span[1] for number in audit.numbers(path) if abs(number.value) == abs(value)}
    return len(places) > _uses(audit, path, value)


def _cell_gives_way(audit: Audit, path: Path, old: Decimal, change: Change) -> bool:
    numbers = audit.numbers(path)
    if sum(number.value == old for number in numbers) <= _uses(audit, path, old):
        return True
    if not isinstance(change.value, Decimal):
        return False
    # A row may print its amount, its tax and their sum, and the extractor took the wrong one of them.
    spare = {own.value for own in numbers if audit.page.is_amount(own) and not _uses(audit, path, own.value)}
    return not spare.isdisjoint(
        {abs(old - change.value), abs(old + change.value)} - {abs(old), abs(change.value)}
    )


def _amount_gives_way(audit: Audit, path: Path, old: Decimal, change: Change) -> bool:
    amounts = [
        number for number in audit.numbers(path) if number.value == old and audit.page.is_amount(number)
    ]
    is_labelled = any(audit.is_labelled(path, number.span) for number in amounts)
    if not amounts or (_uses(audit, path, old) and not is_labelled):
        return True
    if change.value is None:
        return False
    if not old or _uses(audit, path, old):
        return change.span is not None
    own, printed = audit.role(path), {audit.page.role(number.span) for number in amounts}
    if change.span and (own, printed, audit.page.role(change.span)) == ("total", {"due"}, "total"):
        return "due" not in tags_of(f"{path[-1]} {audit.root.at(path).description}")  # left after a deposit
    if is_labelled:
        return change.span is None and len(audit.labelled(path)) > 1  # it is one of the parts
    is_another = own is not None and None not in printed and not (own in _SUMS and printed & _SUMS)
    return is_another or (change.span is not None and audit.is_labelled(path, change.span))


def _is_named(audit: Audit, path: Path, day: str) -> bool:
    """Whether the document calls the date what its key does."""
    key, page = str(path[-1]), audit.page
    tags, words = tags_of(key) & {"deadline", "issue"}, {*words_of(key)} - {"date"}
    spans = audit.draft.mentions.spans(day)
    return any(
        tags & page.label(span) or words_named(words, label_before(page.text, span[0])) for span in spans
    )
