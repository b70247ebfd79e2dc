"""Short forms and letters, which often give a detail for one person and leave it out for the other."""

import re
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

from ..fields import DocumentKind, Values
from .author import Author
from .form_fields import form_field, person_fields
from .forms import Form, Pair
from .rosters import LANGUAGES

# Two roles, two fields that are easily confused, a question with boxes, and a list with boxes.
SUBJECTS = """applicant emergency_contact start_date date_signed newsletter services
applicant spouse issue_date expiry_date marital_status enclosures
applicant guarantor loan_amount salary approved enclosures
student guardian fee deposit payment_method services
patient emergency_contact policy_number id_number smoker enclosures
claimant witness amount_claimed deductible police_notified enclosures
sender recipient tracking_number reference fragile services"""
DETAILS = ["phone", "email", "city", "date_of_birth"]


def _detail(author: Author, name: str, person: str) -> tuple[str, Any]:
    if name == "date_of_birth":
        short = "MM/dd/yy" if author.locale == "en_US" else author.pick("dd/MM/yy", "dd.MM.yy", "d MMM yy")
        return author.clear_date(1950, 2009, short if author.maybe(0.7) else "")
    return (author.email(person),) * 2 if name == "email" else author.make(name)


def _people(page: Form, roles: list[str], letter: bool, values: dict[str, Any]) -> list[list[str]]:
    author, blocks = page.author, []
    holders = {name: author.pick(roles[:1], roles[1:], roles[1:], roles, [], []) for name in DETAILS}
    for role in roles if author.maybe(0.75) else roles[::-1]:
        person = values[f"{role}_name"] = author.person()
        heading, pairs = page.label(role), [(page.label("name"), person)]
        for name in DETAILS:
            if role in holders[name]:
                text, values[f"{role}_{name}"] = _detail(author, name, person)
                pairs.append((page.label(name), text))
            elif not letter and author.maybe(0.15):
                pairs.append((page.label(name), page.blank()))
        values[role] = {name: values.get(f"{role}_{name}") for name in ("name", *DETAILS)}
        if letter:
            blocks.append([" ".join(_statement(author, heading, pair) for pair in pairs)])
        elif author.maybe(0.25):
            blocks.append(page.lines([(f"{label} ({heading})", text) for label, text in pairs]))
        else:
            blocks.append([heading, *page.lines(pairs)])
    return blocks


def _statement(author: Author, role: str, pair: Pair) -> str:
    case = str.lower if author.language == "en" else str
    parts = {"@": case(role), "$": case(pair[0]), "%": pair[1]}
    return re.sub("[@$%]", lambda match: parts[match[0]], author.word("statement"))


def _ticked(page: Form, name: str, values: dict[str, Any]) -> list[str]:
    author = page.author
    options = author.random.sample(author.pool(name.removesuffix("s")), author.pick(3, 4))
    values[name] = [option for option in options if author.maybe(0.45)]
    boxes = [f"{page.boxes[option not in values[name]]} {option}" for option in options]
    return [f"{page.label(name)}:", author.pick("\n", "  ").join(boxes)]


def write_slip(names: list[str], random: Random) -> tuple[str, Values]:
    author = Author(random, LANGUAGES)
    page, letter = Form(author), author.maybe(0.35)
    page.boxes = author.pick(("[x]", "[ ]"), ("[X]", "[ ]"), ("☒", "☐"), ("☒", "☐"), ("(x)", "( )"))
    page.numbered = False
    *roles, first, second, question, checklist = names
    values: dict[str, Any] = {checklist: []}
    blocks = _people(page, roles, letter, values)
    twin = author.pick(first, second)
    text, values[twin] = author.clear_date(2022, 2027) if "date" in twin else page.answer(twin)
    blocks.append([f"{page.label(twin)}: {text}"])
    if author.maybe(0.7):
        text, values[question] = page.answer(question, author.maybe(0.85))
        blocks[-1].append(f"{page.label(question)}: {text}")
    if author.maybe(0.6):
        blocks.append(_ticked(page, checklist, values))
    if letter:
        blocks.insert(0, [author.word("greeting"), author.word("letter_opening")])
    return "\n\n".join(map("\n".join, blocks)), values


def _kind(names: list[str], nested: bool) -> DocumentKind:
    fields = []
    for role, chance in zip(names, (0.6, 0.35), strict=False):
        for field in person_fields(role, True, nested):
            if nested:
                members = [member for member in field.fields if member.name in ("name", *DETAILS)]
                fields.append(replace(field, fields=[replace(member, chance=0.7) for member in members]))
            elif field.name.removeprefix(f"{role}_") in ("name", *DETAILS):
                fields.append(replace(field, chance=chance))
    fields += [form_field(name, 0.55) for name in names[2:]]
    descriptions = [f"Details of the {names[0]}.", "A short form or letter."]
    return DocumentKind(
        "_".join(names[:2]) + "_nested" * nested, descriptions, fields, partial(write_slip, names)
    )


SLIPS = [_kind(row.split(), nested) for row in SUBJECTS.splitlines() for nested in (False, True)]
