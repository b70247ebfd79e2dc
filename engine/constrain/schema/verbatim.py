"""Which values of a schema are to be copied from the document."""

from collections.abc import Iterable
from decimal import Decimal
from functools import cached_property, reduce

from constrain.grammar.expression import ANY_TEXT, Words, matches
from constrain.grammar.numbers import Bound
from constrain.grammar.pattern import strings_matching
from constrain.schema.normal_form.normalise import Normaliser
from constrain.schema.normal_form.shapes import Array, Boolean, Null, Number, Object, Shape, String
from constrain.schema.normal_form.terms import AllOf, Term
from constrain.schema.subschema import Subschema

VERBATIM = "x-verbatim"

_DESCRIBING = ("title", "description")
_REWRITTEN_FORMATS = ("date-time", "time", "duration")  # documents seldom print these as JSON wants them
_CLOCKS = ("12:30", "12:30:45", "12:30 PM", "12:30:45Z")
_TIMES = [day + clock for day in ("", "2019-12-31T", "2019-12-31 ") for clock in _CLOCKS]


class SchemaNode:
    """One position in a record, such as /items/0/price, with every shape that the schema allows there.

    The shapes of all branches are joined, since it is not known which branch the record will take.
    """

    def __init__(
        self, schema: Normaliser, alternatives: tuple[AllOf, ...], inherited: bool | None, known: "_Known"
    ) -> None:
        self._schema, self._known, self._alternatives = schema, known, alternatives
        self.shapes = [shape for parts in alternatives for shape in schema.shapes(parts)]
        marks = [
            mark for parts in alternatives if isinstance(mark := schema.annotation(parts, VERBATIM), bool)
        ]
        self.mark = all(marks) if marks else inherited
        self.formats = {
            form for parts in alternatives if isinstance(form := schema.annotation(parts, "format"), str)
        }
        texts = (schema.annotation(parts, keyword) for parts in alternatives for keyword in _DESCRIBING)
        self.description = " ".join(text for text in texts if isinstance(text, str))

    @classmethod
    def root(cls, schema: Normaliser) -> "SchemaNode":
        return cls(schema, (schema.root,), None, {})

    def at(self, path: Iterable[str | int]) -> "SchemaNode":
        return reduce(SchemaNode.child, path, self)

    def child(self, key: str | int) -> "SchemaNode":
        if isinstance(key, str):
            alternatives = [shape.member(key) for shape in self.shapes if isinstance(shape, Object)]
        else:
            alternatives = [shape.item(key) for shape in self.shapes if isinstance(shape, Array)]
        identity = tuple(dict.fromkeys(alternatives)), self.mark
        if identity not in self._known:
            self._known[identity] = SchemaNode(self._schema, *identity, self._known)
        return self._known[identity]

    def holding(self, keyword: str) -> list[Subschema]:
        """The subschemas here that have the keyword."""
        return [
            *dict.fromkeys(
                own for parts in self._alternatives for own in self._schema.holding(parts, keyword)
            )
        ]

    def allows(self, value: Term) -> bool:
        """Whether anything satisfies a term of one of its shapes."""
        return bool(self._schema.shapes((value,)))

    def takes(self, value: str | Decimal | bool | None) -> bool:
        """Whether one of its shapes allows the value."""
        if value is None:
            return Null() in self.shapes
        if isinstance(value, str):
            return any(isinstance(shape, String) and matches(shape.text, value) for shape in self.shapes)
        if isinstance(value, bool):
            return Boolean(value) in self.shapes
        exactly = Number(Bound(value), Bound(value))
        return any(
            isinstance(shape, Number) and (shape == Number() or shape.meet(exactly)) for shape in self.shapes
        )

    @property
    def keys(self) -> list[str]:
        """Those that the objects here name."""
        return [
            *dict.fromkeys(
                key for shape in self.shapes if isinstance(shape, Object) for key in shape.members()
            )
        ]

    @cached_property
    def choices(self) -> list[str | Decimal | bool]:
        """The values that an `enum` or a `const` lists here, and the booleans."""
        choices: list[str | Decimal | bool] = []
        for shape in self.shapes:
            if isinstance(shape, String) and isinstance(shape.form, Words):
                choices += shape.form.words
            elif isinstance(shape, Boolean):
                choices.append(shape.value)
            elif isinstance(shape, Number) and shape.low and shape.is_constant:
                choices.append(shape.low.value)
        return choices

    @property
    def is_date(self) -> bool:
        return "date" in self.formats

    @property
    def is_integer(self) -> bool:
        return all(shape.is_integer for shape in self.shapes if isinstance(shape, Number))

    def copies(self, value: object) -> bool:
        """Whether the value may be a copy. One of an `enum` is not, even beside free text."""
        if not isinstance(value, str):
            return type(value) in (Decimal, int) and Number in self.copied
        forms = (shape.form for shape in self.shapes if isinstance(shape, String) and not self.mark)
        is_listed = any(isinstance(form, Words) and value in form.words for form in forms)
        return String in self.copied and not is_listed

    @cached_property
    def copied(self) -> frozenset[type[Shape]]:
        """The kinds of value here that may be copied from the document: String, Number, both or none."""
        if self.mark is not None:
            return frozenset([String, Number] if self.mark else [])
        return frozenset(
            type(shape)
            for shape in self.shapes
            if (isinstance(shape, Number) and not shape.is_constant)
            or (isinstance(shape, String) and self._is_printed(shape))
        )

    def _is_printed(self, shape: String) -> bool:
        """A pattern without figures is for a code: a document prints "$" where the schema wants "USD"."""
        if shape.form is ANY_TEXT or self.is_date:
            return True
        is_numeral = any(isinstance(other, Number) for other in self.shapes)  # as Pydantic's Decimal is
        is_time = self.formats & {*_REWRITTEN_FORMATS} or any(is_made_for(shape, sample) for sample in _TIMES)
        if isinstance(shape.form, Words) or is_numeral or is_time:
            return False
        return shape.meet(String(strings_matching("[0-9@]"))) is not None


_Known = dict[tuple[tuple[AllOf, ...], bool | None], SchemaNode]


def is_made_for(shape: String, sample: str) -> bool:
    """Whether it takes the sample, and not just any text of the same characters."""
    return matches(shape.text, sample) and not matches(shape.text, sample[1:] + sample[0])


def has_verbatim_marks(schema: Normaliser) -> bool:
    return any(isinstance(p.contents, dict) and p.contents.get(VERBATIM) is True for p in schema.children)
