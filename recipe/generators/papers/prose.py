"""Agreements, listings and notices, from templates. A field has a value only once it is printed.

<a|b> is one of its alternatives, {field} prints a value, {field=x} notes one without printing it, and
{~maker} prints a distractor. The first line and those that start with "!" are always there, the others
about half the time. "a ~ b" is a terse form and a sentence.
"""

from functools import partial
from random import Random
from typing import Any

from ..fields import DocumentKind, Values
from .author import Author
from .cvs import wrapped
from .draft import Draft
from .filler import phrases
from .wording import field_spec, load, split


def _lines(kind: dict[str, Any], random: Random) -> tuple[Draft, str, list[str]]:
    author = Author(random, set(kind["text"]))
    head, *lines = split(kind["text"][author.language], "\n")
    share = author.pick(0.45, 0.6, 0.75)
    kept = [line.lstrip("!") for line in lines if line.startswith("!") or author.maybe(share)]
    return Draft(author, kind["fields"]), head, kept


def _signature(draft: Draft, party: str) -> str:
    role = party.replace("_", " ").upper()
    agent = "<\nBy: /s/ {~person}\nTitle: {~job}|\nBy: ________>" if draft.makers[party] == "company" else ""
    return draft.expand(f"{role}:<\n| >{{{party}:upper}}{agent}")


def write_record(kind: dict[str, Any], random: Random) -> tuple[str, Values]:
    draft = Draft(Author(random, {"en"}), kind["fields"])
    return draft.expand(kind["text"]), draft.finished()


def write_agreement(kind: dict[str, Any], random: Random) -> tuple[str, Values]:
    draft, head, lines = _lines(kind, random)
    author = draft.author
    maker, *parties = draft.makers.get("parties", "none").split()
    signed = author.language == "en" and "letter" not in kind and maker == "all"
    if signed and author.maybe(0.25):  # only the signatures name the parties
        dated = "< as of {effective_date:legal}|>" if "effective_date" in draft.makers else ""
        head = f"AGREEMENT\nThis Agreement is made{dated} between the undersigned parties."
    else:
        signed = signed and author.maybe(0.3)
    opening = draft.expand(head)
    legal = author.language == "en" and "letter" not in kind
    for clause in phrases(author, "boilerplate", 0, 4) if legal else ():
        lines.insert(random.randint(0, len(lines)), f"{clause}.")
    if "letter" not in kind:
        common = split(load("agreements")["clauses"][author.language], "\n")
        lines += [line for line in common if author.maybe(0.5)]
        if author.maybe(0.4):
            random.shuffle(lines)
    form = (
        "{1}" if "letter" in kind else author.pick("{0}. {1}", "{0}.  {1}", "({0}) {1}", "{0}.1 {1}", "{1}")
    )
    clauses = [form.format(number, draft.expand(line)) for number, line in enumerate(lines, 1)]
    if signed:
        clauses.append("IN WITNESS WHEREOF, the parties have executed this Agreement.")
        clauses += [_signature(draft, party) for party in parties]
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
RECORDS = _kinds("records", write_record)
LISTINGS = [*_kinds("notices", write_listing), *_kinds("goods", write_listing)]
