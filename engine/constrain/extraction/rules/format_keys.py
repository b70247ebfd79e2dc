"""Which fields have a format with a subject, by their `format` or else by their keys."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from constrain.extraction.mentions.labels import words_of
from constrain.extraction.rules.roles import key_tags, word_tags
from constrain.grammar.expression import Words
from constrain.results.values import Path
from constrain.schema import JsonSchema
from constrain.schema.normal_form.shapes import Array, String
from constrain.schema.subjects import SUBJECTS, declared_subjects
from constrain.schema.verbatim import SchemaNode

# A key ends in its subject, or in a word that leaves it so: `phone_number`, and not `phone_model`.
_ENDINGS = {"number", "code", "seller", "buyer", "issue", "place"}
_FIRST_PHRASE = re.compile(r"[,;:(.]| (?:of|as|to|for|in|on|that|which|if) ", re.IGNORECASE)
_ALTERNATIVE = re.compile(r"\b(?:or|oder|ou)\b(?! null| none| empty)|^(?:is|has) ")
_AS_PRINTED = re.compile(r"\b(?:symbol|sign|name|printed|written|verbatim)\b")
_DEEPEST, _MOST_NODES = 8, 2000


class FieldFormat(NamedTuple):
    subject: str
    is_declared: bool
    wants_code: bool  # as `country_code` does. A plain `country` may hold a name
    is_of_issuer: bool  # as far as its path tells, it is the one of whoever wrote the document

    @property
    def effect(self) -> str:
        if self.is_declared or self.subject in ("iban", "currency") or self.wants_code:
            return SUBJECTS[self.subject]
        return {
            "vat": "flagged if it has a European country's code and its checksum fails",
            "phone": "flagged if it has its country's code and cannot be dialled",
        }.get(self.subject, "flagged if it is an address")


class FieldFormats:
    def __init__(self, schema: JsonSchema, infers: bool = True) -> None:
        self.root, self._infers = SchemaNode.root(schema.normal_form), infers
        self._format = lru_cache(_MOST_NODES)(self._find)
        self.are_any = bool(declared_subjects(schema)) or any(self.inferred())

    def at(self, path: Path, node: SchemaNode) -> FieldFormat | None:
        return self._format(tuple(key if isinstance(key, str) else 0 for key in path), node)

    def inferred(self) -> Iterator[tuple[str, FieldFormat]]:
        """Each with its field, as in `vendor.tax_id`."""
        places = [((), self.root)] if self._infers else list[tuple[Path, SchemaNode]]()
        for path, node in places:
            if (found := self.at(path, node)) and not found.is_declared:
                yield ".".join(key for key in path if isinstance(key, str)), found
            if len(path) < _DEEPEST and len(places) < _MOST_NODES:
                items = [0] * any(isinstance(shape, Array) for shape in node.shapes)
                keys: list[str | int] = [*node.keys, *items]
                places += [((*path, key), node.child(key)) for key in keys]

    def _find(self, path: Path, node: SchemaNode) -> FieldFormat | None:
        names = [_plain(key) for key in path if isinstance(key, str)]
        is_of_issuer = 0 not in path and "buyer" not in key_tags(" ".join([*names, node.description]))
        if declared := sorted(node.formats & SUBJECTS.keys()):
            return FieldFormat(declared[0], True, True, is_of_issuer)
        forms = [shape.form for shape in node.shapes if isinstance(shape, String)]
        is_listed = all(isinstance(form, Words) for form in forms)
        if not self._infers or not names or is_listed or node.formats or node.mark is False:
            return None
        subject, said = subject_of(names[-1]), f"{names[-1]} {_plain(node.description)}"
        subject = subject or subject_of(_FIRST_PHRASE.split(node.description)[0])
        wants_code = "code" in key_tags(said)
        if not subject or (subject == "iban" and _ALTERNATIVE.search(said)):
            return None
        if subject == "currency" and not wants_code and _AS_PRINTED.search(said):
            return None
        return FieldFormat(subject, False, wants_code and subject in ("country", "language"), is_of_issuer)


def subject_of(key: str) -> str | None:
    """Of a field's key, or of a column's heading."""
    tags, words = key_tags(key), word_tags(key)
    if not words or _ALTERNATIVE.search(_plain(key)):
        return None
    if {"tax", "number"} <= tags and not tags & {"amount", "total"}:
        return "vat"
    named = (subject for subject in SUBJECTS if subject in tags and words[-1] & {subject, "tax", *_ENDINGS})
    return next(named, None)


def _plain(key: str) -> str:
    return " ".join(words_of(key))
