"""Checking and respelling the values whose format has a subject, such as an IBAN or a currency."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from rapidfuzz.distance import Levenshtein

from constrain.documents import Document
from constrain.documents.page_model import Span
from constrain.extraction.draft import Draft
from constrain.extraction.evidence import Answer
from constrain.extraction.rules import checksums, codes
from constrain.extraction.rules.checksums import Printed, compact
from constrain.extraction.rules.format_keys import FieldFormat, FieldFormats
from constrain.results.values import Path
from constrain.schema import JsonSchema
from constrain.schema.verbatim import SchemaNode

_SURE, _UNSURE = 0.97, 0.5
_MISREAD, _MISCOPIED = 2, 4  # characters by which OCR, or the model, may have gone wrong
_SENTENCE = 120  # characters
_DEBIT = re.compile(
    "(?i)direct.debit|debited|lastschrift|abgebucht|abbuch|von ihrem konto"
    "|pr[ée]l[eèé]v|incasso|domiciliad|addebit"
)
_NOT_FOUND = ("not_in_document", "copied_from_example")


class _Value(NamedTuple):
    path: Path
    node: SchemaNode
    format: FieldFormat
    text: str | None


class FormatChecker:
    """A step. With `keeps_spelling`, examples or training have shown how the user spells the values."""

    def __init__(self, schema: JsonSchema, infers: bool = True, keeps_spelling: bool = False) -> None:
        self._formats, self._keeps_spelling = FieldFormats(schema, infers), keeps_spelling

    def __call__(self, answer: Answer, document: Document) -> Answer:
        if not self._formats.are_any:
            return answer
        draft = Draft(answer, document)
        values = [*self._values(draft.data, self._formats.root, ())]
        check = _Check(draft, document.text, values, self._keeps_spelling)
        for value in values:
            if not {"cut", "filled"}.intersection(draft.reasons(value.path)):
                check.run(value)
        return draft.answer()

    def _values(self, data: Any, node: SchemaNode, path: Path) -> Iterator[_Value]:
        if isinstance(data, dict | list):
            for key, inner in data.items() if isinstance(data, dict) else enumerate(data):
                if inner is None or isinstance(inner, str | dict | list):
                    yield from self._values(inner, node.child(key), (*path, key))
        elif isinstance(data, str | None) and (found := self._formats.at(path, node)):
            yield _Value(path, node, found, data if data and data.strip() else None)


class _Check:
    """Of one answer."""

    def __init__(self, draft: Draft, text: str, values: Sequence[_Value], keeps_spelling: bool) -> None:
        self._draft, self._text, self._values, self._keeps_spelling = draft, text, values, keeps_spelling

    def run(self, value: _Value) -> None:
        subject = value.format.subject
        if subject == "iban":
            self._iban(value)
        elif value.text is None:
            return
        elif subject in ("country", "language"):
            self._code(value, value.text, codes.country_of if subject == "country" else codes.language_of)
        else:
            {"vat": self._vat, "currency": self._currency, "phone": self._phone}[subject](value, value.text)

    def _iban(self, value: _Value) -> None:
        draft, number = self._draft, checksums.as_iban(value.text or "")
        printed = (
            self._copy_of(value, number or compact(value.text or ""), self._ibans) if value.text else None
        )
        is_made_up = {*_NOT_FOUND}.intersection(draft.reasons(value.path))
        valid = [one for one in self._ibans if one.is_valid]
        if printed:
            is_sole = printed.is_valid and self._has_one_iban and len(self._numbers) == 1
            self._put_iban(value, printed, _SURE if is_sole else None)
            if value.format.is_of_issuer and self._is_debited(value, printed.span):
                self._doubt(value, "It may be the buyer's, since the document speaks of a direct debit.")
        elif number and not is_made_up:
            self._put_iban(value, Printed(number, (0, 0), checksums.is_valid_iban(number)), None)
        elif self._has_one_iban and valid and (value.text or len(self._numbers) == 1):
            self._put_iban(value, valid[0], None)
            self._doubt(value, "It is on the page, though the model did not take it.")
        elif value.text and value.node.takes(None):
            draft.set(value.path, None, self._rated(value, _UNSURE if self._ibans else _SURE))
        elif value.text:
            if value.node.takes("") and value.node.mark is not True:
                draft.set(value.path, "", self._rated(value, 0))
            draft.flag(value.path, "bad_format", f"{value.text!r:.80} is not an IBAN.")

    def _is_debited(self, value: _Value, span: Span) -> bool:
        """By the sentence that it stands in, unless the field asks for such an account."""
        before = re.split(r"\. |\.?\n\n|\.\n", self._text[max(span[0] - _SENTENCE, 0) : span[0]])[-1]
        after = re.split(r"[.\n]|  ", self._text[span[1] : span[1] + _SENTENCE])[0]
        sentence = " ".join([*before.split("\n")[-2:], after])
        return bool(_DEBIT.search(sentence)) and not _DEBIT.search(f"{value.path} {value.node.description}")

    def _put_iban(self, value: _Value, printed: Printed, least: float | None) -> None:
        number = printed.number
        grouped = " ".join(number[at : at + 4] for at in range(0, len(number), 4))
        as_printed = self._text[slice(*printed.span)] or value.text or ""
        spellings = [number, grouped]
        if not self._respells(value):
            spellings = [as_printed] * (compact(as_printed) == number) + spellings
        self._put(value, spellings, printed.span if printed.span[1] else None, least)
        if not checksums.is_valid_iban(compact(self._draft.value(value.path) or "")):
            self._draft.flag(value.path, "bad_checksum")

    def _vat(self, value: _Value, text: str) -> None:
        number, is_declared = checksums.as_vat(text), value.format.is_declared
        if number is None and not is_declared:
            return
        if number is None:
            if sum(map(str.isdigit, text)) < 5:
                self._draft.flag(value.path, "bad_format", "This is not a VAT number.")
            return
        is_valid = checksums.is_valid_vat(number)
        printed = None if is_valid else self._copy_of(value, number, self._vat_numbers)
        if printed:
            self._put(value, [printed.number], printed.span)
        elif number != compact(text) or (is_declared and self._respells(value)):
            self._put(value, [number])
        if not checksums.is_valid_vat(compact(self._draft.value(value.path))):
            self._draft.flag(value.path, "bad_checksum")

    def _currency(self, value: _Value, text: str) -> None:
        meant, (printed, signs) = codes.currency_of(text), self._currencies
        is_code = meant == {text}
        if not is_code and not self._respells(value):
            return
        is_on_page = is_code or self._draft.mentions.spans(text)
        if not meant and not is_on_page and len(printed) == 1:
            meant = printed  # the model has garbled the code
        usual = {code for code in [codes.usual_currency(text.strip())] if code}
        # "$" is whichever dollar the page names.
        named = {code for code in printed if code in meant or codes.has_sign(code, text.strip())}
        if len(choices := named or usual or meant) != 1:
            if value.format.is_declared or not is_on_page:
                self._draft.flag(value.path, "bad_format", "This is not the code of a currency.")
            return
        (code,) = choices
        is_alone = printed <= {code} and all(codes.has_sign(code, sign) for sign in signs)
        is_shown = printed or any(not codes.is_shared(sign) for sign in signs)
        least = _SURE if is_alone and is_shown else None
        self._put(value, [code], least=least)
        if least:
            self._draft.unflag(value.path, *_NOT_FOUND)
        elif codes.is_shared(text.strip()) and not named:
            self._doubt(value, f"The document has {text}, which several currencies use.")

    def _code(self, value: _Value, text: str, code_of: Callable[[str], str | None]) -> None:
        subject = value.format.subject
        if not value.format.wants_code or not any(map(str.isalpha, text)):  # "+44" is a country's code too
            is_wrong = "@" in text or (text[0].isdigit() and any(map(str.isalpha, text)))
            is_wrong |= value.format.is_declared
        elif code := code_of(text):
            is_wrong = False
            if self._respells(value) and (value.format.is_declared or len(text) > 3):
                self._put(value, [code])
        else:
            is_wrong = True
        if is_wrong:
            self._draft.flag(value.path, "bad_format", f"This is not a {subject} that has an ISO code.")

    def _phone(self, value: _Value, text: str) -> None:
        is_declared = value.format.is_declared
        # A key that says "phone" may also be for a phone's model.
        if (is_declared or "+" in text[:2] or "@" in text) and not codes.is_phone(text):
            self._draft.flag(value.path, "bad_format", "This is not a phone number that can be dialled.")
        elif is_declared and self._respells(value) and (number := codes.international(text)):
            self._put(value, [number])

    def _copy_of(self, value: _Value, number: str, printed: Iterable[Printed]) -> Printed | None:
        """The printed number that the value stands for. A valid one beats a misread one."""
        printed = [*printed]
        is_printed = any(one.number == number for one in printed) or self._draft.field(value.path).span
        reach = _MISREAD if is_printed else _MISCOPIED

        def distance(one: Printed) -> int:
            is_part = len(number) >= 10 and (number in one.number or one.number in number)
            return 0 if one.number == number else 1 if is_part else Levenshtein.distance(number, one.number)

        near = sorted(
            (one for one in printed if distance(one) <= reach),
            key=lambda one: (not one.is_valid, distance(one)),
        )
        rivals = {one.number for one in near if one.is_valid and distance(one) == distance(near[0])}
        return near[0] if near and len(rivals) < 2 else None

    def _put(
        self, value: _Value, spellings: Sequence[str], span: Span | None = None, least: float | None = None
    ) -> None:
        """Writes the first spelling that the schema allows. With a `span`, the value has been found there."""
        draft, path = self._draft, value.path
        if (spelling := next(filter(value.node.takes, spellings), None)) is None:
            return
        if spelling != draft.value(path):
            draft.respell(path, spelling)
        if span:
            draft.place(path, span)
            draft.unflag(path, *_NOT_FOUND)
        if least and (confidence := draft.field(path).confidence) is not None:
            draft.rate(path, max(confidence, least))
            draft.unflag(path, "conflict")

    def _doubt(self, value: _Value, message: str) -> None:
        self._draft.rate(value.path, self._rated(value, _UNSURE))
        self._draft.flag(value.path, "low_confidence", message)

    def _rated(self, value: _Value, confidence: float) -> float | None:
        return None if self._draft.field(value.path).confidence is None else confidence

    def _respells(self, value: _Value) -> bool:
        is_shown = self._keeps_spelling and not value.format.is_declared
        return value.node.mark is not True and not is_shown

    @cached_property
    def _has_one_iban(self) -> bool:
        """Whether the record has one place for an IBAN, which a document's only IBAN will be meant for."""
        places = [value for value in self._values if value.format.subject == "iban"]
        return len(places) == 1 and places[0].format.is_of_issuer

    @cached_property
    def _ibans(self) -> list[Printed]:
        return checksums.ibans_in(self._text)

    @cached_property
    def _numbers(self) -> set[str]:
        """The different IBANs of the document. A misread copy of a valid one is none."""
        valid = {one.number for one in self._ibans if one.is_valid}
        others = (one.number for one in self._ibans if not one.is_valid)
        return valid | {one for one in others if all(Levenshtein.distance(one, v) > _MISREAD for v in valid)}

    @cached_property
    def _vat_numbers(self) -> list[Printed]:
        return checksums.vat_numbers_in(self._text)

    @cached_property
    def _currencies(self) -> tuple[set[str], set[str]]:
        return codes.currencies_in(self._text)
