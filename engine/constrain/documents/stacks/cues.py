"""What one page shows of where a document begins and ends."""

import re
from collections import Counter
from functools import cached_property
from itertools import chain, islice, pairwise, takewhile
from typing import NamedTuple

from constrain.documents.stacks import wording

_FORM, _HEAD, _EDGE, _TOP = 80, 25, 6, 4  # lines
_SHORT, _PROSE = 50, 65  # characters of a line
_YEAR = r"(?:19|20)\d\d"
_DATE = (
    r"(?<![\w/.-])(?:\d\d?([./-]) ?\d\d?\1 ?(?:\d{4}|\d\d)|\d{4}([./-])\d\d?\2\d\d?)(?![\w/-]|[.,]\d)"
    rf"|\b\d\d?(?:st|nd|rd|th|er)?[ ./-]{{0,2}}(?:de )?[^\W\d]{{3,12}}[ .,/-]{{0,2}}(?:de )?{_YEAR}\b(?![/-])"
    rf"|\b[^\W\d]{{3,9}}\.? \d\d?(?:st|nd|rd|th)?(?:, ?| ){_YEAR}\b|\b\d\d-[^\W\d]{{3}}-\d\d\b"
    r"|\d{1,4} ?[年년] ?\d\d? ?[月월] ?\d\d?"
)
_TIME = r"\b\d\d?:\d\d(?::\d\d)?"
_SIGN = r"[$€£¥₹₩₺₽₫円元원]|\b(?:rp|rs|usd|eur|gbp|jpy|idr|huf|ft|kr|kc)\b\.?"
_AMOUNT = (
    r"(?<![\d.,/])(?:(?:\d{1,3}(?:[.,'’٬]\d{3}){1,4}|\d{1,3}(?: \d{3}){1,3}(?=,)|\d{1,12})[.,٫]\d\d"
    r"|\d{1,3}(?:[.,٬]\d{3}){1,4})(?![\d/]|[.,-]\d| ?%)"
    rf"|(?:{_SIGN}) ?\d{{1,12}}(?![\d]|[.,'’]\d| \d{{3}})|(?<![\d.,])\d{{1,12}} ?(?:{_SIGN})(?! ?\d)"
)
_CODE = r"(?<![a-z\d_/.-])(?=[a-z_/.-]{0,20}\d)[a-z\d][a-z\d_/.-]{0,40}"
_EMAIL = r"[\w.-]{1,40}@[\w-]+\.\w+"
_CONTACT = _EMAIL + r"|www\.[\w.-]+|(?:\+|\b0|\()\d[\d ()./-]{6,16}\d|\b\d{3}[ .-]\d{3}[ .-]\d{4}\b"
_POSTCODE = (
    r"\b\d{4,5},? [^\W\d]{2}|[^\W\d]{2},? \d{5,6}\b|\b[a-z]{1,2}\d\w? \d[a-z]{2}\b|\b\d{2,3}-\d{3,4} ?[^\W\d]"
)
_OF = r"(?: ?[/|] ?| ?[^\W\d]{1,5}\.? ?)"
_FOLIO = rf"{wording.PAGE}(?: no)?[ .:]{{0,3}}(\d{{1,3}})(?:{_OF}(\d{{1,3}}))?(?![\d/]|[.,:-]\d)"
_BARE_FOLIO = (
    r"(?:[^\W\d]{2,12}:? (?=\d{1,3}\D{1,6}\d))?"
    r"[-–(\[]? ?(\d{1,3})(?:(?: ?/ ?| [^\W\d]{1,4} )(\d{1,3}))? ?[-–)\]]?"
)
_OWN_NUMBER = (
    rf"(?:{wording.BILL}s?(?:[ .:#°(),-]{{0,4}}(?:\(\d+\) )?{wording.NUMBER}){{0,2}})[ .:#°-]{{0,5}}"
    rf"(?:[a-z]{{1,3}} (?=\d{{4}}))?({_CODE})"
)
_NUMBERED = rf"{wording.BILL}s?[ .:-]{{0,2}}(?:{wording.NUMBER}|#|n°)"
# Not a longer word that only begins so, nor the end of a sentence.
_TITLE = (
    r"^(?!(?:\S+ ){3,}[a-z]{4,}\.$)"
    rf".*{wording.BILL}(?:s?-?(?:{wording.NUMBER}|dat[aeu]m?))?(?![a-z]{{2}})"
)
_LOOKALIKES = str.maketrans("oil", "011", "_/.-")


class Folio(NamedTuple):
    """A printed page number."""

    number: int
    of: int | None


class Line(NamedTuple):
    text: str
    rest: str  # without its dates, times and amounts
    dates: list[str]
    amounts: list[int]  # in hundredths

    @classmethod
    def of(cls, text: str) -> "Line":
        if not re.search(r"\d", text):
            return cls(text, text, [], [])
        dates = [found[0] for found in re.finditer(_DATE, text)]
        rest = re.sub(_TIME, "~", re.sub(_DATE, "~", text))
        return cls(text, re.sub(_AMOUNT, "~", rest), dates, [*map(_hundredths, re.findall(_AMOUNT, rest))])

    @property
    def codes(self) -> list[str]:
        """Whatever may be a number that names something."""
        return [*map(_plain, re.findall(_CODE, self.rest))]

    @property
    def label(self) -> str:
        return " ".join(re.findall(r"[^\W\d_]+", re.sub(_CODE, "", self.rest)))


class Cues:
    """Each is worked out when it is first asked for."""

    def __init__(self, text: str) -> None:
        self._printed = [line.strip() for line in text.splitlines() if line.strip()]
        self.lines = [Line.of(wording.folded(line)) for line in self._printed]

    @cached_property
    def head(self) -> list[Line]:
        """The lines above the table. A few amounts may stand among them, as in a box with the sum to pay."""
        head, rows = [], 0
        for line in self.lines[:_HEAD]:
            if (rows := rows + bool(line.amounts)) > 2:
                break
            head += [line] if not line.amounts or re.search(wording.BILL, line.text) or line.dates else []
        return [line for line in head if not _is_prose(line)]

    def top_words(self, lines: int) -> set[str]:
        texts = (re.sub(f"{_EMAIL}|{_FOLIO}", "", line.rest) for line in self.head[:lines])
        return {word for text in texts for word in Line(text, text, [], []).label.split()}

    @cached_property
    def folios(self) -> list[Folio]:
        found = []
        for at, line in enumerate(self.lines):
            distance = min(at, len(self.lines) - 1 - at)
            named = re.search(_FOLIO, line.rest)
            if named and (
                named[2] or (distance < _EDGE and re.search(rf"(?:^|  |[|–-] ){_FOLIO}$", line.rest))
            ):
                found.append(named)
            elif distance < 2 and (bare := re.fullmatch(_BARE_FOLIO, line.text)):
                # Further in, a word before the numbers makes them those of a house.
                found += [bare] if not distance or (bare[2] and not line.text[0].isalpha()) else []
        folios = (Folio(int(one[1]), int(one[2]) if one[2] else None) for one in found)
        return [folio for folio in folios if 0 < folio.number <= (folio.of or folio.number)]

    @cached_property
    def number(self) -> str | None:
        """The one that it gives a bill, as in "Invoice No. 17"."""
        lines = [*self.head, *(line for line in self.lines if not line.amounts and not _is_prose(line))]
        wrapped = (
            f"{above.rest} {line.rest}" for above, line in pairwise(self.head) if "  " not in above.rest
        )
        texts = chain((line.rest for line in lines), (text for text in wrapped if re.search(_NUMBERED, text)))
        found = (re.search(_OWN_NUMBER, text) for text in texts)
        return next((_plain(number[1]) for number in found if number), None)

    @cached_property
    def codes(self) -> set[str]:
        return {code for line in self.lines for code in line.codes}

    @cached_property
    def amounts(self) -> list[int]:
        return [amount for line in self.lines for amount in line.amounts if amount]

    @cached_property
    def contacts(self) -> set[str]:
        """The addresses and telephone numbers at its top."""
        above = self.head if self.has_title else takewhile(lambda line: not line.amounts, self.lines)
        text = "\n".join(line.rest for line in islice(above, 2 * _EDGE) if not _is_prose(line))
        return {re.sub(r"\W", "", found) for found in re.findall(f"{_CONTACT}|{_POSTCODE}", text)}

    @cached_property
    def has_title(self) -> bool:
        return any(re.search(_TITLE, heading) for heading in self._headings)

    @cached_property
    def dates(self) -> list[str]:
        return [date for line in self.lines if not _is_prose(line) for date in line.dates]

    @cached_property
    def sender(self) -> str | None:
        """The e-mail address at its very top."""
        found = re.search(_EMAIL, "\n".join(line.text for line in self.lines[:_EDGE]))
        return found[0] if found else None

    @cached_property
    def entries(self) -> dict[str, Line]:
        """Its numbers and dates, by label. A label that recurs belongs to a table's rows, and is left out."""
        labelled = [
            (line.label if len(line.label) > 1 else f"{above.label} /", line)
            for above, line in pairwise([Line.of(""), *self.lines[:_FORM]])
            if not line.amounts and (line.codes or line.dates) and not _is_prose(line)
        ]
        counts = Counter(label for label, _ in labelled)
        return {label: line for label, line in labelled if counts[label] == 1}

    @cached_property
    def total(self) -> int | None:
        """The amount that closes a bill: by its label, or because two others add up to it."""
        rows = [line for line in self.lines if line.amounts and not _is_prose(line)]
        if rows and re.search(wording.CARRIED, rows[-1].text):
            return None
        totals, below = [], len(rows)
        for at, line in enumerate(self.lines):
            below -= bool(line.amounts and not _is_prose(line))
            if _is_prose(line) or not re.search(wording.TOTAL, re.sub(wording.SUBTOTAL, "", line.text)):
                continue
            # Above many rows, the word heads a column.
            under = self.lines[at + 1 : at + 3] if below <= 3 else []
            totals += line.amounts or [amount for other in under for amount in other.amounts]
            totals += [] if line.amounts else map(_hundredths, re.findall(r"  (\d{1,12})$", line.rest))
        if any(totals):
            return max(totals)
        # A till receipt may go straight from its subtotal to the payment.
        if subtotals := [line for line in rows[-_EDGE:-1] if re.search(wording.SUBTOTAL, line.text)]:
            return subtotals[-1].amounts[-1] or None
        last = [line.amounts[-1] for line in rows[-_EDGE:] if line.amounts[-1]]
        sums = (
            whole for at, whole in enumerate(last) for start in range(at - 1) if sum(last[start:at]) == whole
        )
        return max(sums, default=None)

    @cached_property
    def begins_with_rows(self) -> bool:
        return any(line.amounts for line in self.lines[:2]) and not (self.has_title and self.contacts)

    @cached_property
    def is_annex(self) -> bool:
        pattern = rf"\W*{wording.ANNEX}(?!: \S+\.\w+$)"  # an e-mail's attachment is a document of its own
        return any(len(line.text) < _PROSE and re.match(pattern, line.text) for line in self.lines[:_TOP])

    @cached_property
    def is_companion(self) -> bool:
        before_title = takewhile(lambda heading: not re.search(wording.BILL, heading), self._headings)
        return any(re.search(wording.COMPANION, heading) for heading in islice(before_title, _HEAD // 2))

    @cached_property
    def _headings(self) -> list[str]:
        """The short cells of its head, with the gaps of s p a c e d letters closed."""
        cells = (cell for line in self.head for cell in re.split(r"  |\t", line.text) if len(cell) < _SHORT)
        return [re.sub(r"(?<=\b\w) (?=\w\b)", "", cell) for cell in cells if not Line.of(cell).amounts]

    @cached_property
    def is_prose(self) -> bool:
        return 2 * sum(map(_is_prose, self.lines)) > len(self.lines)

    @cached_property
    def is_note(self) -> bool:
        """Whether it is a letter or a message, without a table."""
        return len(self.amounts) < 2 and (
            self.lines[0].text.startswith("from: ") or any(map(_is_prose, self.lines))
        )

    def runs_on_from(self, before: "Cues") -> bool:
        """Whether a sentence goes on."""
        is_cut = any(_is_prose(line) and line.text[-1] not in ".!?。" for line in before.lines[-2:])
        return is_cut and self._printed[0][0].islower() and " " in self._printed[0]


def _is_prose(line: Line) -> bool:
    return (
        len(line.rest) > _PROSE and "  " not in line.rest and len(re.findall(r"[^\W\d]", line.rest)) > _SHORT
    )


def _plain(code: str) -> str:
    return code.translate(_LOOKALIKES)


def _hundredths(amount: str) -> int:
    return int(re.sub(r"\D", "", amount)) * (1 if re.search(r"\d[.,٫]\d\d$", amount) else 100)
