"""Reading a whole schema. Each keyword that asserts something becomes a term, or is refused by name."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from constrain.errors import ConstraintError
from constrain.schema.limits import MOST_CHAINED
from constrain.schema.normal_form.algebra import Algebra
from constrain.schema.normal_form.keywords import KEYWORDS, READERS, UNEVALUATED, BadValueError, of_type
from constrain.schema.normal_form.shapes import Shapes
from constrain.schema.normal_form.terms import FALSE, TRUE, AllOf, Not, Term
from constrain.schema.normal_form.unevaluated import unevaluated
from constrain.schema.subschema import SchemaDocument, Subschema

_TYPING_KEYWORDS = {"type", "enum", "const"}
_SAME_VALUE = ("$ref", "$dynamicRef", "$recursiveRef", "allOf", "anyOf", "oneOf")


class Normaliser:
    def __init__(self, document: SchemaDocument, generating: bool) -> None:
        """If `generating`, the schema is narrowed to what its author probably meant.

        A root with `properties` and no `type` must then be an object, and patterns must also match as Python
        reads them.
        """
        self.document, self.generating = document, generating
        self.algebra = Algebra()
        self.refusals: dict[tuple[Subschema, str], ConstraintError] = {}
        self.children: dict[Subschema, list[tuple[str, Subschema]]] = {}  # with the keyword that uses each
        self._chains: dict[Subschema, int] = {}  # what `read` returned for each subschema
        self._open = 0
        self.unread = [document.root]
        # Unreachable subschemas are read too, so that a bad keyword is always refused.
        for subschema in self.unread:
            self.read(subschema)
        self.root: AllOf = (document.root,)
        if generating and self._means_an_object(document.root):
            self.root += (of_type("object"),)

    def raise_refusal(self) -> None:
        for refusal in self.refusals.values():
            raise refusal

    def shapes(self, parts: AllOf) -> Shapes:
        return self.algebra.shapes(parts)

    def annotation(self, terms: AllOf, keyword: str) -> Any:
        """The nearest value of `keyword`, looking through references and alternatives, or None."""
        return next((part.contents[keyword] for part in self.holding(terms, keyword)), None)

    def holding(self, terms: AllOf, keyword: str) -> Iterator[Subschema]:
        """Each subschema that has `keyword` for the same value, nearest first."""
        parts = [part for part in terms if isinstance(part, Subschema)]
        for part in parts:
            if isinstance(part.contents, dict) and keyword in part.contents:
                yield part
            inner = [child for used_by, child in self.children[part] if used_by in _SAME_VALUE]
            parts += [candidate for candidate in inner if candidate not in parts]

    def conflict(self, parts: AllOf) -> ConstraintError:
        """The error that explains why no value satisfies `parts`."""
        subschemas = [part for part in parts if isinstance(part, Subschema)]
        for subschema in subschemas:
            if subschema.contents is False:
                return ConstraintError(f"{subschema.pointer} is false, but a value is required there")
            terms = tuple(subschema.keywords.values())
            for count, (keyword, term) in enumerate(subschema.keywords.items(), 1):
                if isinstance(term, Subschema) and not self.shapes((term,)):
                    return self.conflict((term,))
                if not self.shapes(terms[:count]):
                    return subschema.error(keyword, "no value satisfies it and the keywords beside it")
        what = "object" if parts == self.root and len(parts) > 1 else "value"
        return ConstraintError(f"no {what} satisfies the keywords at {self.describe(parts)} together")

    def describe(self, parts: AllOf) -> str:
        terms = (part.term if isinstance(part, Not) else part for part in parts)
        return " and ".join(term.pointer for term in terms if isinstance(term, Subschema)) or "#"

    def read(self, subschema: Subschema) -> int:
        """Fill in `subschema.keywords`.

        Returns the length of the longest chain of references and combinators that starts here.
        """
        if subschema in self._chains:
            return self._chains[subschema]
        if subschema in self.children:
            raise BadValueError("it leads back to itself without entering an object or array")
        if self._open > MOST_CHAINED:
            return self._open
        self.children[subschema], chain = [], 0
        if subschema.contents is False:
            subschema.keywords["not"] = FALSE
        self._open += 1
        if self._loses_keywords(subschema):
            cause = (
                f"the keywords beside it count in its file's draft, but not in draft {self.document.draft}"
            )
            self.refusals[subschema, "$ref"] = subschema.error(
                "$ref", f"{cause}: give both files the same $schema"
            )
        for keyword in self.keywords_of(subschema):
            context = _KeywordContext(
                self, self.document, subschema, keyword, subschema.contents[keyword], self.generating
            )
            try:
                subschema.keywords[keyword] = READERS.get(keyword, unevaluated)(context)
            except BadValueError as error:
                self.refusals[subschema, keyword] = subschema.error(keyword, str(error))
            except ConstraintError as error:
                self.refusals[subschema, keyword] = error
            chain = max(chain, context.chain)
        self._open -= 1
        self._chains[subschema] = chain + 1
        return chain + 1

    def keywords_of(self, subschema: Subschema) -> list[str]:
        """The keywords that assert something, in the order in which they must be read."""
        if isinstance(subschema.contents, bool):
            return []
        if "$ref" in subschema.contents and self.document.draft <= 7:  # there, `$ref` replaces its siblings
            return ["$ref"]
        known = (keyword for keyword in subschema.contents if keyword in READERS or keyword in UNEVALUATED)
        return sorted(known, key=lambda keyword: (keyword != "type", keyword in UNEVALUATED))

    def _loses_keywords(self, subschema: Subschema) -> bool:
        """Whether the document's draft would drop keywords beside a `$ref` that the file's draft keeps."""
        is_read_as_older = self.document.draft <= 7 < self.document.stated_draft(subschema)
        if not is_read_as_older or isinstance(subschema.contents, bool):
            return False
        return "$ref" in subschema.contents and len(KEYWORDS & subschema.contents.keys()) > 1

    def _means_an_object(self, subschema: Subschema) -> bool:
        """Whether it has no `type`, but has `properties` itself or in each of its branches."""
        if subschema.keywords.keys() & _TYPING_KEYWORDS:
            return False
        branches: dict[str, list[bool]] = {}
        for keyword, child in self.children[subschema]:
            if keyword in ("$ref", "allOf", "anyOf", "oneOf") and (subschema, keyword) not in self.refusals:
                if keyword in ("$ref", "allOf") and child.keywords.keys() & _TYPING_KEYWORDS:
                    return False
                branches.setdefault(keyword, []).append("properties" in child.keywords)
        verdicts = (any(found) if keyword == "allOf" else all(found) for keyword, found in branches.items())
        return "properties" in subschema.keywords or any(verdicts)


@dataclass
class _KeywordContext:
    normaliser: Normaliser
    document: SchemaDocument
    subschema: Subschema
    keyword: str
    value: Any
    portable: bool
    chain: int = 0

    def inside(self, *path: str | int) -> Term:
        child = self.document.child(self.subschema, *path)
        self.normaliser.unread.append(child)
        return self._used(child)

    def beside(self, child: Subschema) -> Term:
        chain = self.normaliser.read(child)
        if chain > MOST_CHAINED:
            raise BadValueError(f"more than {MOST_CHAINED} references and combinators follow one another")
        self.chain = max(self.chain, chain)
        return self._used(child)

    def _used(self, child: Subschema) -> Term:
        self.normaliser.children[self.subschema].append((self.keyword, child))
        return TRUE if child.contents is True else child
