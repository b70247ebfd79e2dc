"""Agreements, listings and notices, from templates. A field has a value only once it is printed.

<a|b> is one of its alternatives, {field} prints a value, {field=x} notes one without printing it, and
{~maker} prints a distractor. The first line and those that start with "!" are always there, the others
about half the time. "a ~ b" is a terse form and a sentence.
"""

import re
from datetime import date
from functools import partial
from random import Random
from typing import Any

from ..fields import DocumentKind, Values
from .author import Author
from .cvs import wrapped
from .wording import field_spec, load, split

SPELLED = {1: "one", 2: "two", 3: "three", 4: "four", 5: "five", 6: "six", 7: "seven", 8: "eight", 9: "nine"}
SPELLED |= {10: "ten", 12: "twelve", 14: "fourteen", 18: "eighteen", 24: "twenty-four", 30: "thirty"}
SPELLED |= {36: "thirty-six", 45: "forty-five", 60: "sixty", 90: "ninety"}


def legal_date(author: Author, day: date) -> str:
    suffix = "th" if 10 < day.day < 14 else {1: "st", 2: "nd", 3: "rd"}.get(day.day % 10, "th")
    forms = ["this {0}{1} day of {2}, {3}", "the {0}{1} day of {2} {3}", "{2} {0}, {3}", "{0}{1} {2} {3}"]
    return author.pick(*forms).format(day.day, suffix, f"{day:%B}", day.year)


class Draft:
    def __init__(self, author: Author, rows: dict[str, str]) -> None:
        self.author = author
        self.makers = {name: row.split("|")[0].strip() for name, row in rows.items()}
        self.printed: dict[str, str] = {}
        self.values: dict[str, Any] = {}

    def expand(self, template: str) -> str:
        while match := re.search(r"<([^<>]*)>", template):
            template = (
                template[: match.start()] + self.author.pick(*match[1].split("|")) + template[match.end() :]
            )
        return re.sub(r"\{(.*?)\}", lambda match: self.slot(match[1]), template).replace("\\n", "\n").strip()

    def slot(self, slot: str) -> str:
        name, _, style = slot.partition(":")
        if name.startswith("~"):
            return self.make(name[1:], style)[0]
        if "=" in name:
            name, value = name.split("=")
            self.values[name] = (
                int(value) if value.isdigit() else {"yes": True, "no": False}.get(value, value)
            )
            return ""
        if name not in self.printed:
            self.printed[name], self.values[name] = self.make(self.makers[name], style)
        return self.printed[name]

    def make(self, maker: str, style: str) -> tuple[str, Any]:
        author = self.author
        text, value = author.make(maker)
        if maker.startswith("money"):
            self.values["currency"] = author.currency
        if maker == "word jurisdiction":  # its title is printed but is no part of the name
            title, _, name = text.rpartition("/")
            return f"{title} {name}".strip() if author.maybe(0.85) else name, name
        if style == "upper" and author.language == "en" and author.maybe(0.3):
            return text.upper(), text.upper()
        if style == "legal" and isinstance(value, date):
            return legal_date(author, value) if author.maybe(0.8) else text, value
        if style in ("legal", "spelled") and value in SPELLED:
            both = f"{SPELLED[value]} ({value})"
            return author.pick(text, SPELLED[value], *[both] * (2 * (style == "legal"))), value
        return text, value

    def finished(self) -> Values:
        for name, maker in self.makers.items():
            kind, *members = maker.split()
            if kind == "all":
                self.values[name] = [value for key, value in self.values.items() if key in members]
            elif kind == "some":
                self.values.setdefault(name, [])
        return self.values


def _lines(kind: dict[str, Any], random: Random) -> tuple[Draft, str, list[str]]:
    author = Author(random, set(kind["text"]))
    head, *lines = split(kind["text"][author.language], "\n")
    share = author.pick(0.45, 0.6, 0.75)
    kept = [line.lstrip("!") for line in lines if line.startswith("!") or author.maybe(share)]
    return Draft(author, kind["fields"]), head, kept


def write_agreement(kind: dict[str, Any], random: Random) -> tuple[str, Values]:
    draft, head, lines = _lines(kind, random)
    author, opening = draft.author, draft.expand(head)
    if "letter" not in kind:
        common = split(load("agreements")["clauses"][author.language], "\n")
        lines += [line for line in common if author.maybe(0.5)]
        if author.maybe(0.4):
            random.shuffle(lines)
    form = (
        "{1}" if "letter" in kind else author.pick("{0}. {1}", "{0}.  {1}", "({0}) {1}", "{0}.1 {1}", "{1}")
    )
    clauses = [form.format(number, draft.expand(line)) for number, line in enumerate(lines, 1)]
    text = author.pick("\n", "\n\n").join([opening, *clauses]).replace("..", ".")
    return wrapped(text, author.pick(72, 90, 110, 900)), draft.finished()


def write_listing(kind: dict[str, Any], random: Random) -> tuple[str, Values]:
    draft, head, lines = _lines(kind, random)
    author = draft.author
    random.shuffle(lines)
    running = author.maybe(0.5)
    title, *facts = [draft.expand(line.split(" ~ ")[-running]) for line in [head, *lines]]
    if running:
        # A copied value keeps its case, even at the start of a sentence.
        copied = tuple(draft.printed.values())
        facts = [fact if fact.startswith(copied) else fact[0].upper() + fact[1:] for fact in facts]
        body = " ".join(fact if fact.endswith((".", "!")) else f"{fact}." for fact in facts)
        gap = author.pick(" " if title.endswith(".") else ". ", "\n", "\n\n")
        text = wrapped(title + gap + body, author.pick(80, 900))
    else:
        text = author.pick(author.comma, author.comma, " | ", " - ", "\n• ", "\n", "  ").join([title, *facts])
    return text.strip(), draft.finished()


def _kinds(file: str, write: Any) -> list[DocumentKind]:
    kinds = []
    for name, kind in load(file)["kinds"].items():
        shared = {key: load(file)["fields"][key] for key in kind["shared"].split()}
        rows = kind["fields"] | shared
        fields = [field_spec(key, row, {}, min(0.7, 6.5 / len(rows))) for key, row in rows.items()]
        document = partial(write, kind | {"fields": rows})
        kinds.append(DocumentKind(name, split(kind["about"]), fields, document, kind.get("weight", 1)))
    return kinds


AGREEMENTS = _kinds("agreements", write_agreement)
LISTINGS = [*_kinds("notices", write_listing), *_kinds("goods", write_listing)]
