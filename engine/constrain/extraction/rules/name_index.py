"""Finding a printed name in a long list, through the slips of OCR.

A slip is told from another company's name by what differs. OCR turns "m" into "rn" or "l" into "1". It does
not turn "Studio 21" into "Studio 24", and what it makes of a word is seldom a word that the list has too.
"""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA, Levenshtein

from constrain.extraction.rules.names import (
    Forms,
    Name,
    forms_agree,
    main_forms,
    parsed_name,
    skeleton,
    spellings,
)

_PAIRS = (
    "o0 d0 q0 l1 i1 t1 il ij lj tl ti tf s5 b8 b6 g6 g9 z2 a4 ao ec co do qo gq gc uv vy nh hb "
    "m:rn m:nn m:in m:ni d:cl d:ci w:vv u:ii h:li n:ri"
)
_LOOK_ALIKE = {frozenset(pair.split(":") if ":" in pair else pair) for pair in _PAIRS.split()}
_LOOK_ALIKE_COST = 0.4  # any other slip costs 1
_MARGIN = 0.3  # by which the best name must beat the next
_SHORT_WORD, _LONG_WORD = 3, 8  # letters
_COMMON = 20  # names that share a word, such as "Trading"
_FEW = 5000  # names, among which a short word seldom has a look-alike
_MOST_COMPARED, _MOST_READINGS = 12, 4
_START = 2  # letters
_LONGEST = 300  # characters


class Candidate(NamedTuple):
    cost: float
    has_other_form: bool
    row: int
    is_sure: bool  # if not, it could also be another company's name


class _Slips(NamedTuple):
    alike: int = 0  # characters that OCR confuses
    others: int = 0
    is_sure: bool = True


class NameIndex:
    def __init__(self, names: Iterable[str]) -> None:
        self._entries, self._words = defaultdict[str, list[tuple[int, Name]]](list), Counter[str]()
        for row, text in enumerate(names):
            for name in map(parsed_name, spellings(text)):
                self._entries[skeleton(name.key)].append((row, name))
                self._words.update(name.words)
        # In order of length, so that a search passes over those that are too short or too long.
        self._keys = sorted(filter(None, self._entries), key=len)
        self._by_start = defaultdict[str, list[str]](list)
        for key in self._keys:
            self._by_start[key[:_START]].append(key)

    def candidates(self, text: str) -> list[Candidate]:
        """The rows that the name may be, best first."""
        names = [name for name in map(parsed_name, spellings(text[:_LONGEST])) if name.words]
        if names and "8" in names[0].words[1:-1]:  # OCR's reading of "&"
            names.append(parsed_name(text[:_LONGEST].replace(" 8 ", " & ")))
        found = [one for name in names for one in self._near(name, 0)]
        if not any(one.is_sure and one.cost < 1 and not one.has_other_form for one in found):
            mended = [pair for name in names[:1] for pair in self._with_mended_form(name)]
            # "HaustechnikAG" is no slip for the "Haustechnik" of a GmbH.
            if any(not cost and name.words[-1] in self._words for name, cost in mended):
                found = [one for one in found if one.cost < 1]
            found += (one for name, cost in mended for one in self._near(name, cost, is_guess=True))
        return sorted({one.row: one for one in sorted(found, reverse=True)}.values())

    def _near(self, name: Name, cost: float, is_guess: bool = False) -> Iterator[Candidate]:
        """A guess at its form is tried only on the names that begin like it, which is far quicker."""
        key = skeleton(name.key)
        reach = min(2 + len(key) // 12, 4)
        keys = self._by_start.get(key[:_START], []) if is_guess else self._keys
        keys = keys[bisect_left(keys, len(key) - 2, key=len) : bisect_right(keys, len(key) + 2, key=len)]
        near = process.extract(
            key, keys, scorer=Levenshtein.distance, score_cutoff=reach, limit=_MOST_COMPARED
        )
        for row, listed in (entry for other, *_ in near for entry in self._entries[other]):
            if forms_agree(name.forms, listed.forms) and (slips := self._slips(name.words, listed.words)):
                own = cost + slips.others + _LOOK_ALIKE_COST * slips.alike
                # Only the list's form can confirm one that is misread.
                if not cost or listed.forms or len(name.whole[-1]) > _SHORT_WORD:
                    yield Candidate(own, name.forms != listed.forms, row, slips.is_sure)

    def _with_mended_form(self, name: Name) -> list[tuple[Name, float]]:
        """Its readings, each with a cost, if its legal form is misread or has lost the space before it."""
        whole = "".join(name.whole)
        ends = {*accumulate(map(len, name.whole))}
        found = dict[tuple[int, Forms], int]()
        for form, forms in main_forms().items():
            for cut in range(max(len(whole) - len(form) - 2, 2), min(len(whole) - len(form) + 3, len(whole))):
                slips = OSA.distance(skeleton(whole[cut:]), form)
                # A short form has to stand apart, or else be read as it is.
                if slips <= min(len(form) // 4 + (cut in ends), 2) and cut < len(name.key):
                    found[cut, forms] = min(slips, found.get((cut, forms), slips))
        readings = []
        for (cut, forms), slips in sorted(found.items(), key=lambda pair: (pair[1], pair[0][0] not in ends)):
            words = _first_letters(name.whole, cut)
            last = name.whole[len(words) - (cut not in ends)]
            is_word = self._words[last] > (1 if cut in ends else 0) and len(last) > 2
            adds_nothing = cut in ends and name.forms and not forms > name.forms
            takes_more = cut in ends and any(
                at > cut and at in ends and other == forms and fewer <= slips
                for (at, other), fewer in found.items()
            )
            if not (is_word or adds_nothing or takes_more):
                readings.append((name._replace(words=words, forms=forms), slips * _LOOK_ALIKE_COST))
        return readings[:_MOST_READINGS]

    def _slips(self, printed: Sequence[str], listed: Sequence[str]) -> _Slips | None:
        """None if they are different names."""
        total, length = _Slips(), len("".join(listed))
        for start, end, listed_start, listed_end in _differences(printed, listed):
            meant = listed[listed_start:listed_end]
            if not (own := _parted_like(printed[start:end], meant)):
                return None
            for pair in zip(own, meant, strict=True):
                # With other spaces and other letters too, "Joubert" would be "J. Aubert".
                if not (slips := self._in_word(*pair)) or (slips.others and end - start != len(meant)):
                    return None
                total = _Slips(total[0] + slips[0], total[1] + slips[1], total.is_sure and slips.is_sure)
        allowed = (length >= 5) + (length >= 12) + (length >= 30)
        return (
            total if total.others <= allowed and total.others + total.alike <= max(length // 3, 1) else None
        )

    def _in_word(self, word: str, meant: str) -> _Slips | None:
        alike = others = figures = 0
        for start, end, meant_start, meant_end in _differences(word, meant):
            own, other = word[start:end], meant[meant_start:meant_end]
            if _look_alike(own, other):
                alike += min(len(own), len(other))
                figures += sum(a.isdigit() != b.isdigit() for a, b in zip(own, other, strict=False))
            elif _has_digits(other) or (own.isdigit() and not other):
                return None
            else:
                others += OSA.distance(own, other)
        if not others and (alike == figures or _has_digits(word) != _has_digits(meant)):
            return _Slips(alike)
        is_known, is_common = word in self._words, self._words[meant] >= _COMMON * (1 + self._words[word])
        if len(meant) <= _SHORT_WORD:  # initials tell many companies apart
            is_lone = len(self._keys) < _FEW and not (others or is_known)
            is_slip = alike + others == 1 and max(len(word), len(meant)) > 2 and (is_common or is_lone)
            return _Slips(alike, others, False) if is_slip else None
        if is_known and not is_common and (others or alike > 1):
            return None
        if others and others + alike > 1 + (len(meant) >= _LONG_WORD):
            return None
        is_sure = not others or (others + alike == 1 and (is_common or len(meant) >= _LONG_WORD))
        return _Slips(alike, others, is_sure and not is_known)


def best_of(candidates: Sequence[Candidate]) -> list[Candidate]:
    """The first, and those that fit about as well."""
    return [
        one
        for one in candidates
        if one.cost < candidates[0].cost + _MARGIN and one.has_other_form <= candidates[0].has_other_form
    ]


def _differences(one: Sequence[str], other: Sequence[str]) -> list[tuple[int, int, int, int]]:
    """Where each lies in the one and in the other. Two neighbours that have changed places are one."""
    merged: list[tuple[int, int, int, int]] = []
    for is_equal, steps in groupby(Levenshtein.opcodes(one, other), lambda step: step.tag == "equal"):
        if not is_equal:
            run = [*steps]
            found = run[0].src_start, run[-1].src_end, run[0].dest_start, run[-1].dest_end
            if merged and found[1] - merged[-1][0] == found[3] - merged[-1][2] == 2:
                found = merged[-1][0], found[1], merged.pop()[2], found[3]
            merged.append(found)
    return merged


def _parted_like(words: Sequence[str], model: Sequence[str]) -> Sequence[str]:
    """With the spaces where the model has its own. Empty if a whole word is lost or gained."""
    text, other = "".join(words), "".join(model)
    if len(words) == len(model) and text != other:
        return words
    differences = _differences(text, other)
    if any(
        (text[start:end] in words or other[own_start:own_end] in model)
        and not _look_alike(text[start:end], other[own_start:own_end])
        for start, end, own_start, own_end in differences
    ):
        return []
    cuts = [
        at
        + sum(
            end - start - (own_end - own_start)
            for start, end, own_start, own_end in differences
            if own_start < at
        )
        for at in accumulate(map(len, model[:-1]))
    ]
    return [text[start:end] for start, end in pairwise([0, *cuts, len(text)])] if model else []


def _look_alike(one: str, other: str) -> bool:
    if frozenset((one, other)) in _LOOK_ALIKE or skeleton(one) == skeleton(other):
        return True
    pairs = zip(one, other, strict=False)
    return len(one) == len(other) and all(a == b or frozenset((a, b)) in _LOOK_ALIKE for a, b in pairs)


def _first_letters(words: Sequence[str], count: int) -> list[str]:
    starts = accumulate(map(len, words), initial=0)
    return [word[: count - start] for word, start in zip(words, starts, strict=False) if start < count]


def _has_digits(text: str) -> bool:
    return any(map(str.isdigit, text))
