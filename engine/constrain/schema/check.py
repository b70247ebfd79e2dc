"""The `check` command's findings: whether each keyword of a schema is enforced, narrowed or refused."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from time import perf_counter
from typing import Literal

from constrain.errors import ConstraintError
from constrain.grammar.rules import ALL_BYTES, shortest_text
from constrain.schema.json_schema import JsonSchema
from constrain.schema.load import SchemaSource, load_schema
from constrain.schema.lowering.json_rules import ObjectRule
from constrain.schema.lowering.layout import LAYOUTS
from constrain.schema.lowering.lower import Lowering
from constrain.schema.normal_form.keywords import COMPANIONS, KEYWORDS
from constrain.schema.normal_form.normalise import Normaliser
from constrain.schema.normal_form.shapes import Leaf, String
from constrain.schema.normal_form.terms import TRUE, Between, Term
from constrain.schema.subjects import SUBJECTS
from constrain.schema.subschema import Subschema, escape

Verdict = Literal["enforced", "narrowed", "checked", "refused", "ignored"]

_ANNOTATIONS = {
    *("$schema", "$id", "id", "$anchor", "$dynamicAnchor", "$recursiveAnchor", "$vocabulary", "$comment"),
    *("$defs", "definitions", "title", "description", "default", "examples", "deprecated"),
    *("readOnly", "writeOnly", "contentEncoding", "contentMediaType", "contentSchema"),
}
_NARROWINGS = {
    "format": "only the usual forms of this format are written",
    "pattern": "only text that Python's re would match too is written",
}
_NEGATING = ("not", "oneOf", "if")
# What they hold is a condition or a key, so no value's format is found through them.
_INDIRECT = ("not", "if", "then", "else", "contains", "propertyNames", "dependentSchemas", "dependencies")


@dataclass(frozen=True)
class Finding:
    pointer: str
    keyword: str
    verdict: Verdict  # "ignored" means that it looks like a rule but asserts nothing
    note: str = ""


@dataclass(frozen=True)
class ListedRule:
    text: str  # with its place in front, if it is not for the whole record
    origin: Literal["schema", "given", "inferred"]


@dataclass(frozen=True)
class InferredFormat:
    field: str
    format: str
    effect: str


@dataclass(frozen=True)
class Check:
    findings: list[Finding]
    compile_ms: float
    smallest: str | None  # the JSON of a smallest valid record
    error: str | None  # why the schema cannot be used
    rules: Sequence[ListedRule] = ()
    formats: Sequence[InferredFormat] = ()


def check_keywords(source: SchemaSource) -> Check:
    """Raises ConstraintError only for a schema that cannot be read at all."""
    schema = load_schema(source)
    start = perf_counter()
    with schema.named_errors():
        normaliser = schema.read()
    lowering = Lowering(normaliser, LAYOUTS[schema.layout](ALL_BYTES, normaliser.document.draft))
    smallest = error = None
    try:
        with schema.named_errors():
            normaliser.raise_refusal()
            symbols = lowering.symbols()
    except ConstraintError as refusal:
        error = str(refusal)
    milliseconds = round(1e3 * (perf_counter() - start), 1)
    if error is None:
        smallest = _checked(schema, shortest_text(symbols).decode())
    return Check([*dict.fromkeys(_findings(normaliser, _crowded(lowering)))], milliseconds, smallest, error)


def ignored_keywords(schema: JsonSchema) -> list[str]:
    """The keywords that look like rules but assert nothing, such as misspelt ones."""
    normaliser = schema.normal_form
    subschemas = (child for child in normaliser.children if isinstance(child.contents, dict))
    found = (
        k
        for subschema in subschemas
        for k in subschema.contents
        if _verdict(normaliser, subschema, k)[0] == "ignored"
    )
    return list(dict.fromkeys(found))


def _checked(schema: JsonSchema, record: str) -> str:
    if objection := schema.objection(record):
        raise ConstraintError(f"the validator objects to the smallest record, {record}: {objection}")
    return record


def _crowded(lowering: Lowering) -> set[Subschema]:
    """The subschemas whose key patterns overlap in so many ways that some keys had to be dropped."""
    return {
        part
        for value_set in lowering.value_sets.values()
        if any(isinstance(form, ObjectRule) and form.elements.is_narrowed for form in value_set.forms)
        for part in value_set.parts
        if isinstance(part, Subschema)
    }


def _findings(normaliser: Normaliser, crowded: set[Subschema]) -> Iterator[Finding]:
    children = normaliser.children
    negated = _below(
        normaliser,
        {
            child
            for subschema, used in children.items()
            for keyword, child in used
            if keyword in _NEGATING or (keyword == "contains" and "maxContains" in subschema.contents)
        },
    )
    crowded = _below(normaliser, crowded)
    for subschema in children:
        for keyword in subschema.contents if isinstance(subschema.contents, dict) else ():
            verdict, note = _verdict(normaliser, subschema, keyword)
            if verdict == "enforced" and keyword == "uniqueItems" and subschema in negated:
                verdict, note = "narrowed", "where it has to fail, no array is written for that reason alone"
            if verdict == "enforced" and keyword == "patternProperties" and subschema in crowded:
                verdict, note = "narrowed", "some keys that match several of the patterns are not written"
            if (
                verdict == "enforced"
                and subschema not in negated
                and _contradicts(normaliser, subschema, keyword)
            ):
                note = "no value satisfies it and the keywords beside it, so none is written here"
            if verdict:
                yield Finding(f"{subschema.pointer}/{escape(keyword)}", keyword, verdict, note)


def _contradicts(normaliser: Normaliser, subschema: Subschema, keyword: str) -> bool:
    """Whether the subschema allows no value. True only for its last keyword, so it is reported once."""
    last = next(reversed(subschema.keywords), None)
    return keyword == last != "not" and normaliser.algebra.looks_empty((subschema,))


def _below(normaliser: Normaliser, subschemas: set[Subschema]) -> set[Subschema]:
    """These subschemas and all that they use, at any depth."""
    todo, found = list(subschemas), set(subschemas)
    for subschema in todo:
        fresh = {child for _, child in normaliser.children[subschema]} - found
        found |= fresh
        todo += fresh
    return found


def _verdict(normaliser: Normaliser, subschema: Subschema, keyword: str) -> tuple[Verdict | None, str]:
    if refusal := normaliser.refusals.get((subschema, keyword)):
        return "refused", str(refusal).removeprefix(str(subschema.error(keyword, "")))
    if keyword not in KEYWORDS:
        if keyword in _ANNOTATIONS or keyword.startswith("x-"):
            return None, ""
        similar = get_close_matches(keyword, sorted(KEYWORDS), 1, 0.8)
        return "ignored", "not a JSON Schema keyword" + "".join(f'; is it "{name}"?' for name in similar)
    reader, read = COMPANIONS.get(keyword, keyword), normaliser.keywords_of(subschema)
    if read == ["$ref"] and keyword != "$ref" and normaliser.document.draft <= 7:
        return "ignored", f"in draft {normaliser.document.draft}, $ref replaces the keywords beside it"
    if reader not in read or (
        keyword == "additionalItems" and not isinstance(subschema.contents["items"], list)
    ):
        needed = 'a list in "items"' if reader == "items" else f'"{reader}"'
        return "ignored", f"it means nothing without {needed} beside it"
    term = subschema.keywords.get(keyword)
    types = subschema.keywords.get("type")
    if keyword == "format" and term is TRUE:
        return _format_verdict(normaliser, subschema, types)
    if (
        isinstance(term, Leaf)
        and term.others
        and isinstance(types, Leaf)
        and not term.shapes.keys() & types.shapes
    ):
        return "ignored", "it does not apply to this type"
    if keyword in _NARROWINGS and isinstance(term, Between):
        return "narrowed", _NARROWINGS[keyword]
    return "enforced", ""


def _format_verdict(normaliser: Normaliser, subschema: Subschema, types: Term | None) -> tuple[Verdict, str]:
    """Of a format that the mask does not enforce."""
    if (name := subschema.contents["format"]) not in SUBJECTS:
        return "ignored", f"{name!r} is not a standard format"
    if isinstance(types, Leaf) and String not in types.shapes:
        return "ignored", "it does not apply to this type"
    used = (child for own in normaliser.children.values() for by, child in own if by in _INDIRECT)
    if subschema in _below(normaliser, {*used}):
        return "ignored", "it is checked only as a field's own format, and not in a condition or of a key"
    return "checked", f"`extract` has the value {SUBJECTS[name]}"
