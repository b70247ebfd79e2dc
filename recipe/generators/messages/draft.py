"""Writes one text from pools of sentences, and collects what the chosen sentences say.

In a wording, "[a/b]" is either a or b, and "{name}" is drawn from a pool or is a method of `Slots`.
"{name:field}" is also the value of a field. After a pool's name, "?" means sometimes, "??" seldom,
"+" one to three meanings, "#" an enumeration and "^" counted lines.
"@" is a wording that the text has not used yet, and "{name:field@}" adds it to a list.
The parts of "{a b c}" come in any order.
"""

import re
from collections.abc import Mapping
from decimal import Decimal
from random import Random
from typing import Any

from .pools import Meaning
from .slots import Slots

ALTERNATIVES = re.compile(r"\[([^\[\]]*)\]")
SLOT = re.compile(r"\{([^{}]*)\}")
PART = re.compile(r"(\w+)(?::(\w+))?([?+#^@]*)")
ARABIC_INDIC = str.maketrans("0123456789", "٠١٢٣٤٥٦٧٨٩")
AND = {"en": " and ", "ar": " و", "de": " und ", "fr": " et ", "es": " y "}


class Draft:
    def __init__(self, random: Random, locale: str, pools: Mapping[str, list[Meaning]]) -> None:
        self.random, self.language, self.pools = random, locale[:2], pools
        self.slots = Slots(random, locale)
        self.facts: dict[str, Any] = {"language": self.language}
        self.presumed: dict[str, str] = {}
        self.printed: dict[str, str] = {}
        self.used: list[Meaning] = []
        self.made_up: list[Any] = []
        self.is_sloppy = self.language == "en" and random.random() < 0.2
        self.digits = ARABIC_INDIC if self.language == "ar" and random.random() < 0.4 else {}

    def expand(self, wording: str) -> str:
        wording = self.chosen(wording)
        return SLOT.sub(lambda match: self._parts(match[1]), wording)

    def chosen(self, wording: str) -> str:
        while ALTERNATIVES.search(wording):
            wording = ALTERNATIVES.sub(lambda match: self.random.choice(match[1].split("/")), wording)
        return wording

    def _parts(self, slot: str) -> str:
        parts = [self._part(*PART.fullmatch(part).groups()) for part in slot.split()]
        self.random.shuffle(parts)
        return " ".join(part for part in parts if part)

    def _part(self, name: str, field: str | None, mark: str) -> str:
        if mark.startswith("?") and self.random.random() > (0.5 if mark == "?" else 0.22):
            return ""
        if field in self.printed:
            return self.printed[field]
        if mark == "#":
            return self._enumeration(name)
        if mark == "^":
            return self._lines(name)
        if mark == "@":
            return self._item(name, field)
        if mark == "+":
            return " ".join(self._draw(name) for _ in range(self.random.choice([1, 2, 2, 3])))
        text, value = (self._draw(name),) * 2 if name in self.pools else self._fresh(name)
        if field and text:
            self.printed[field], self.facts[field] = text, value
            if name == "money":
                self.facts["currency"] = self.slots.currency
        return text

    def _fresh(self, name: str) -> tuple[str, Any]:
        """A distractor or a corrected value must differ from the right one."""
        for _ in range(5):
            text, value = getattr(self.slots, name)()
            if value not in self.made_up:
                break
        self.made_up.append(value)
        return text if isinstance(value, str) else text.translate(self.digits), value

    def _item(self, name: str, field: str | None) -> str:
        wordings = [w for meaning in self.pools[name] for w in meaning.in_language(self.language)]
        item = self.random.choice([wording for wording in wordings if wording not in self.made_up])
        self.made_up.append(item)
        if field:
            self.facts.setdefault(field, []).append(item)
        return item

    def _enumeration(self, name: str) -> str:
        if name in self.pools:
            wordings = [w for meaning in self.pools[name] for w in meaning.in_language(self.language)]
        else:
            wordings = list(dict.fromkeys(getattr(self.slots, name)()[0] for _ in range(8)))
        items = self.random.sample(wordings, min(len(wordings), self.random.randint(1, 8)))
        self.facts.update(listed=items, count=len(items))
        comma = "، " if self.language == "ar" else ", "
        if len(items) == 1 or self.random.random() < 0.3:
            return self.random.choice([comma, comma, "; "]).join(items)
        return comma.join(items[:-1]) + AND[self.language] + items[-1]

    def _lines(self, name: str) -> str:
        """One to eight lines. Where they have prices, "{money:total}" is their sum."""
        wordings = [w for meaning in self.pools[name] for w in meaning.in_language(self.language)]
        chosen = self.random.sample(wordings, self.random.randint(1, min(8, len(wordings))))
        start, bullet = len(self.made_up), self.random.choice(["", "", "- ", "* "])
        lines = [bullet + self.expand(wording) for wording in chosen]
        self.facts["count"] = len(lines)
        if prices := [value for value in self.made_up[start:] if isinstance(value, Decimal)]:
            self.printed["total"], total = self.slots.priced(sum(prices, Decimal(0)))
            self.facts.update(total=total, currency=self.slots.currency)
        return "\n".join(lines)

    def _draw(self, name: str) -> str:
        meanings = [m for m in self.pools[name] if m.in_language(self.language) and self._fits(m)]
        if not meanings:
            return ""
        meaning = self.random.choices(meanings, [len(m.in_language(self.language)) for m in meanings])[0]
        if meaning.labels:
            self.used.append(meaning)
        for field, operator, value in meaning.labels:
            if operator == "=":
                self.facts[field] = value
            elif operator == "~":
                self.presumed[field] = value
            elif operator == "+=" and value not in self.facts.setdefault(field, []):
                self.facts[field].append(value)
        wording = self.chosen(self.random.choice(meaning.in_language(self.language)))
        return self.expand(self._mistyped(wording) if self.is_sloppy else wording)

    def _fits(self, meaning: Meaning) -> bool:
        """A text neither repeats nor contradicts itself."""
        stated = [(field, value) for field, operator, value in meaning.labels if operator == "="]
        needed = [(field, value) for field, operator, value in meaning.labels if operator == "=="]
        return (
            not any(meaning is used for used in self.used)
            and all(self.facts.get(field, value) == value for field, value in stated)
            and all(self.facts.get(field) == value for field, value in needed)
        )

    def _mistyped(self, wording: str) -> str:
        words = wording.split(" ")
        index = self.random.randrange(len(words))
        word = words[index]
        if len(words) > 5 and len(word) > 5 and word.isalpha() and not SLOT.search(wording):
            at = self.random.randrange(2, len(word) - 1)
            words[index] = word[:at] + word[at + 1 :]
        return " ".join(words).replace("n't", "nt")
