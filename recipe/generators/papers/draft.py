"""Fills the templates that prose.py describes."""

import re
from datetime import date
from typing import Any

from ..fields import Values
from .author import Author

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
        if style == "upper" and author.language == "en" and author.maybe(0.5):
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
