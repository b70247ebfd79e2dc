"""The findings of `check`, with the rules and formats that a run would apply."""

from collections.abc import Iterable
from dataclasses import replace

from constrain.errors import ConstraintError
from constrain.extraction.rules.book import RuleBook
from constrain.extraction.rules.format_keys import FieldFormats
from constrain.schema import SchemaSource, load_schema
from constrain.schema.check import Check, InferredFormat, check_keywords


def check_schema(source: SchemaSource, rule: str | Iterable[str] = (), rules: bool = True) -> Check:
    """Raises ConstraintError only if the schema cannot be read at all, and InputError for a bad `rule`."""
    check = check_keywords(schema := load_schema(source))
    if check.error:
        return check
    inferred = FieldFormats(schema, rules).inferred()
    check = replace(
        check, formats=[InferredFormat(field, own.subject, own.effect) for field, own in inferred]
    )
    try:
        return replace(check, rules=RuleBook(schema, [rule] if isinstance(rule, str) else rule, rules).listed)
    except ConstraintError as error:
        return replace(check, error=str(error))
