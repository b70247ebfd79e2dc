"""A company's name, parted from its legal form and from what printers and OCR vary."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple
from unicodedata import decimal, normalize

import regex

Forms = frozenset[str]

_LETTERS = {"ø": "o", "æ": "ae", "œ": "oe", "ł": "l", "đ": "d", "ı": "i", "ة": "ه", "ى": "ي", "|": "l"}
_FOLDED = str.maketrans(_LETTERS | dict.fromkeys("'’`´ـ", ""))
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "Ä": "Ae", "Ö": "Oe", "Ü": "Ue"})
_ACCENTS = re.compile("[\u0300-\u036f\u064b-\u065f]")
_WORD = regex.compile(r"[\p{L}\p{M}\p{N}]+")
_UNSPACED_FORM = re.compile("(株式会社|有限会社|合同会社|股份有限公司|有限责任公司|有限公司|주식회사)")
_FILLERS = {"and", "und", "et", "the"}
_LOOK_ALIKES = str.maketrans("01i58", "ollsb")
_MOST_FORM_WORDS = 6

# Each line has the spellings of one form. The library knows many more forms, but not which are the same.
_SAME_FORMS = (
    "ltd, limited",
    "inc, incorporated, corp, corporation",
    "llc, limited liability company, ذ م م, ذات مسؤولية محدودة, المحدودة",
    "llp, limited liability partnership",
    "plc, public limited company",
    "pvt, private, pte, pty, proprietary",
    "gmbh, mbh, gesmbh, gesellschaft mit beschränkter haftung",
    "ag, aktiengesellschaft",
    "kg, kommanditgesellschaft",
    "ug, ug haftungsbeschränkt",
    "sa, société anonyme, sociedad anónima",
    "sarl, société à responsabilité limitée",
    "sl, sociedad limitada",
    "ltda, lda, limitada",
    "bv, besloten vennootschap",
    "sae, ش م م",
    "有限公司, 有限责任公司",
    "ek",
    "股份有限公司",
    "株式会社",
    "有限会社",
    "合同会社",
    "주식회사",
)
_OTHER_MAIN_FORMS = "gmbh co kg, pvt ltd, sas, srl, spa, nv, vof, company"
_ANY_FORM = "co, company, cie, شركة, مؤسسة"  # these say nothing about which form it is
_NO_FORMS = ("uk", "nl", "vat", "ok", "et", "at", "ad", "ent", "etat")  # more often part of the name
_LEADING = (
    "pt, cv, sarl, sas, eurl, uab, sia, ooo, ооо, оао, пао, شركة, مؤسسة, "
    "株式会社, 有限会社, 合同会社, 주식회사"
)


class Name(NamedTuple):
    words: Sequence[str]  # without the legal form
    forms: Forms
    whole: Sequence[str]  # with it

    @property
    def key(self) -> str:
        return "".join(self.words)


def parsed_name(text: str) -> Name:
    whole = words_in(text)
    start, end, forms = 0, len(whole), frozenset[str]()
    while found := _last_form(whole[:end]):
        end, forms = end - found[0], forms | found[1]
    if end > 1 and (first := skeleton(whole[0])) in _leading():
        start, forms = 1, forms | _forms()[first]
    return Name(whole[start:end], forms, whole)


def spellings(text: str) -> Iterator[str]:
    """Itself, and how else it may be written: "Müller" as "Mueller", and "Smith, Jo" as "Jo Smith"."""
    yield text
    if not text.isascii() and (spelled := normalize("NFC", text).translate(_UMLAUTS)) != text:
        yield spelled
    last, comma, first = text.partition(",")
    if comma and "," not in first and len(parsed_name(text).words) > len(words_in(last)) == 1:
        yield f"{first} {last}"


def words_in(text: str) -> list[str]:
    """In lower case, and without accents."""
    if not text.isascii():
        text = _UNSPACED_FORM.sub(r" \1 ", _ACCENTS.sub("", normalize("NFKD", text)))
        text = re.sub(r"\d", lambda digit: str(decimal(digit[0])), normalize("NFC", text))
    words = _WORD.findall(text.casefold().translate(_FOLDED))
    return [word for word in words if word not in _FILLERS] or words


def skeleton(text: str) -> str:
    """The same for texts that differ only in the characters that OCR confuses most."""
    return text.replace("rn", "m").replace("vv", "w").translate(_LOOK_ALIKES).replace("cl", "d")


def forms_agree(one: Forms, other: Forms) -> bool:
    """A form may be left out. A GmbH is neither the AG nor the GmbH & Co. KG of the same name."""
    return not one or not other or one ^ other <= {"pvt"}


@cache
def main_forms() -> dict[str, Forms]:
    """By skeleton, those that are common enough to be sought in a misread name."""
    return {key: _forms()[key] for key in _keys(",".join([*_SAME_FORMS, _OTHER_MAIN_FORMS]))}


def _last_form(words: Sequence[str]) -> tuple[int, Forms] | None:
    """How many of the last words make a form. "S.A.R.L." is four."""
    for count in range(min(len(words) - 1, _MOST_FORM_WORDS), 0, -1):
        if (
            not (tail := "".join(words[-count:])).isdigit()
            and (forms := _forms().get(skeleton(tail))) is not None
        ):
            return count, forms
    return None


@cache
def _forms() -> dict[str, Forms]:
    """By skeleton."""
    from cleanco.termdata import terms_by_country, terms_by_type

    forms = {key: frozenset[str]() for key in _keys(_ANY_FORM)}
    forms |= {key: frozenset(keys[:1]) for keys in map(_keys, _SAME_FORMS) for key in keys}
    forms[_keys("gmbh u co kg")[0]] = forms["gmbh"] | forms["kg"]
    terms = {term for group in (*terms_by_type.values(), *terms_by_country.values()) for term in group}
    for term in sorted(terms - {*_NO_FORMS}, key=lambda term: (len(term), term)):
        parts = [forms.get(key) for key in _keys(",".join(term.split())) if key]
        key = _keys(term)[0]
        own = frozenset([key]) if None in parts else frozenset[str]().union(*filter(None, parts))
        forms.setdefault(key, own)
    return {key: frozenset([key]) for key in _leading()} | forms


@cache
def _leading() -> set[str]:
    return {*_keys(_LEADING)}


def _keys(listed: str) -> list[str]:
    return [skeleton("".join(words_in(term))) for term in listed.split(",")]
