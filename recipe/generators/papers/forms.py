"""Filled forms: labels and values, tick boxes, blanks and small tables."""

from functools import partial
from random import Random
from typing import Any

from ..fields import DocumentKind, Values
from .author import Author
from .form_fields import MAKERS, TABLES, form_field, labels, person_fields
from .wording import by_language, load

Pair = tuple[str, str]  # a label and what is printed for it


class Form:
    def __init__(self, author: Author) -> None:
        self.author = author
        self.joint = author.pick(
            ": ", ": ", ": ", ":  ", "  ", " : ", "\n", ":\n", " ....... ", " - ", "grid"
        )
        self.columns = 1 if "\n" in self.joint else author.pick(1, 1, 2, 2, 3)
        self.case = author.pick(str, str, str, str.upper)
        self.boxes = author.pick(("[x]", "[ ]"), ("☒", "☐"), ("☑", "☐"), ("(X)", "( )"), None, None, None)
        self.filled = author.pick(0.65, 0.8, 0.95)
        self.numbered, self.count = author.maybe(0.1), 0

    def label(self, name: str) -> str:
        return self.case(self.author.pick(*labels(name, self.author.language)))

    def blank(self) -> str:
        # An empty cell beside others would leave it unclear whose value follows.
        alone = self.columns == 1 and ":" in self.joint
        return self.author.pick("________", "—", self.author.word("blank"), "" if alone else "-")

    def options(self, words: list[str], chosen: int | None) -> str:
        if not self.boxes:
            return self.blank() if chosen is None else words[chosen]
        return " ".join(f"{self.boxes[index != chosen]} {word}" for index, word in enumerate(words))

    def answer(self, name: str, given: bool = True) -> tuple[str, Any]:
        author, maker = self.author, MAKERS.get(name, "code")
        if maker == "bool" or maker.startswith("choice"):
            values: list[Any] = [choice.split("/")[0] for choice in maker.split()[1:]] or [True, False]
            words = [author.word("yes"), author.word("no")] if maker == "bool" else [*map(self.label, values)]
            chosen = author.random.randrange(len(values)) if given else None
            return self.options(words, chosen), None if chosen is None else values[chosen]
        if not given:
            return self.blank(), None
        if maker == "people":
            names = [author.person() for _ in range(author.random.randint(1, 4))]
            return author.comma.join(names), names
        text, value = author.make(maker)
        return (text.replace("mg", " mg"),) * 2 if name == "dose" else (text, value)

    def pairs(self, names: list[str], values: dict[str, Any]) -> list[Pair]:
        pairs = []
        for name in names:
            if labels(name, self.author.language) and self.author.maybe(self.filled):
                text, values[name] = self.answer(name, self.author.maybe(0.85))
                pairs.append((self.label(name), text))
        return pairs

    def person(self, role: str, whole: bool) -> tuple[list[Pair], dict[str, Any]]:
        author = self.author
        first, last = map(author.pick(str, str, str, str.upper), author.name_parts())
        values = {"first_name": first, "last_name": last, "name": author.full_name(first, last)}
        names = ["name"] if whole else author.random.sample(["first_name", "last_name"], 2)
        if author.maybe(0.6):
            street, city, code = author.street(), author.city(), author.postal_code()
            town = f"{city} {code}" if author.language in ("en", "ar", "id") else f"{code} {city}"
            address = (
                street + author.pick(author.comma, author.comma, "\n" if self.columns == 1 else ", ") + town
            )
            values |= {"street": street, "city": city, "postal_code": code, "address": address}
            names += ["address"] if whole or author.maybe(0.4) else ["street", "city", "postal_code"]
        pairs = [(self.label(name), values[name]) for name in names]
        values = {name: " ".join(text.split()) for name, text in values.items()}
        extras = ["phone", "email"] + ["date_of_birth"] * (role not in ("sender", "recipient"))
        return pairs + self.pairs([name for name in extras if author.maybe(0.6)], values), values

    def lines(self, pairs: list[Pair]) -> list[str]:
        if self.numbered:
            pairs = [(f"{self.count + n}. {label}", text) for n, (label, text) in enumerate(pairs, 1)]
            self.count += len(pairs)
        rows = [pairs[index : index + self.columns] for index in range(0, len(pairs), self.columns)]
        if self.joint == "grid":
            return ["  ".join(cells) for row in rows for cells in zip(*row, strict=True)]
        return ["  ".join(map(self.joint.join, row)).rstrip() for row in rows]

    def table(self, name: str, values: dict[str, Any]) -> list[str]:
        author, columns = self.author, TABLES[name]
        rows = [
            [self.answer(column, column != columns[-1] or author.maybe(0.8)) for column in columns]
            for _ in range(author.random.randint(1, 4))
        ]
        rows = list({row[0]: row for row in rows}.values())
        values[name] = [dict(zip(columns, [value for _, value in row], strict=True)) for row in rows]
        if author.maybe(0.6):
            cells = [[*map(self.label, columns)], *[[text for text, _ in row] for row in rows]]
            return [self.label(name), *map("  ".join, cells)]
        last = self.label(columns[-1])
        items = [f"- {a} – {b}" + (f" ({last}: {c})" if value else "") for (a, _), (b, _), (c, value) in rows]
        return [f"{self.label(name)}:", *items]


def write_form(form: dict[str, str], whole: bool, random: Random) -> tuple[str, Values]:
    titles = by_language(form["title"])
    author = Author(random, set(titles))
    page, names = Form(author), form["fields"].split()
    values: dict[str, Any] = {}
    blocks = []
    for index, role in enumerate(roles := form.get("people", "").split()):
        if index and (author.maybe(0.2) or not labels(role, author.language)):
            continue
        pairs, person = page.person(role, whole)
        if role == "holder":
            values |= person
            blocks.append(page.lines(pairs))
            continue
        values |= {role: person} | {f"{role}_{name}": value for name, value in person.items()}
        heading = page.label(role)
        if author.language == "en" and author.maybe(0.3):
            blocks.append(page.lines([(f"{heading} {label}", text) for label, text in pairs]))
        else:
            blocks.append([author.pick(heading, heading.upper()), *page.lines(pairs)])
    if author.maybe():
        random.shuffle(names)
    pairs = page.pairs([name for name in names if name not in TABLES], values)
    blocks.insert(author.pick(0, len(blocks)) if len(roles) < 2 else 0, page.lines(pairs))
    blocks += [page.table(name, values) for name in names if name in TABLES]
    top = [page.case(author.pick(*titles[author.language]))]
    if "issuer" not in names and author.maybe():
        top.insert(author.pick(0, 1), author.company())
    blocks = [top, *blocks, [author.word("form_note")] if author.maybe(0.35) else []]
    for name in names:
        if MAKERS.get(name, "").startswith(("some", "people")):
            values[name] = values.get(name) or []
    return author.pick("\n", "\n\n").join("\n".join(block) for block in blocks if block), values


def _kinds(name: str, form: dict[str, str]) -> list[DocumentKind]:
    roles, names = form.get("people", "").split(), form["fields"].split()
    variants = [(True, False)]
    if roles:
        variants.append((False, False))
    if len(roles) > 1:
        variants += [(True, True), (False, True)]
    titles = by_language(form["title"])
    return [
        DocumentKind(
            f"{name}{'' if whole else '_in_parts'}{'_nested' * nested}",
            [*titles["en"], f"Details from the {name.replace('_', ' ')} document."],
            [
                *[field for role in roles for field in person_fields(role, whole, nested)],
                *[form_field(field, 0.5 if roles else 0.7) for field in names],
            ],
            partial(write_form, form, whole),
            weight=(1.6 if len(titles) > 5 else 1) / len(variants),
        )
        for whole, nested in variants
    ]


FORMS = [kind for name, form in load("forms")["forms"].items() for kind in _kinds(name, form)]
