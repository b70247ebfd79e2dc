"""CVs of a few lines, in which several jobs often stand under one employer."""

from dataclasses import replace
from datetime import date
from random import Random
from typing import Any

from ..fields import DocumentKind, Values
from .author import Author
from .careers import fill, job_dates, some_title
from .cvs import CVS
from .wording import LANGUAGES

JOBS_PER_EMPLOYER = [(2, 1)] * 4 + [(3, 1), (3, 1), (1, 2), (2, 2), (2, 1, 1), (1, 2, 1), (2,), (3,), (1, 1)]
JOB_LISTS = {"work_experience": 0.4, "experience": 0.2, "employment_history": 0.9, "jobs": 0.1}
CHANCES = JOB_LISTS | {"name": 0.8, "email": 0.3, "phone": 0.15, "skills": 0.5, "job_count": 0.25}
CHANCES |= {"employers": 0.1, "latest_employer": 0.15, "latest_title": 0.1}


def _history(author: Author) -> tuple[list[str], list[dict[str, Any]]]:
    """A block of text for each employer, and every job. The latest comes first."""
    random = author.random
    pattern = author.pick("MMM yyyy", "MMM yyyy", "MMM yyyy", "MMMM yyyy", "MM/yyyy")
    dash, case = author.pick(" - ", " – ", "–"), author.pick(str, str, str, str.upper)
    heading = author.pick("E", "E", "E, P", "E — P", "E (P)", "E | P", "E  P")
    layout = author.pick("T, D", "T (D)", "T  D", "D  T", "D: T", "T | D", "T/D")
    alone = author.pick("", "", "", "T, E (D)", "E — T, D", "T | E | D")
    bullet, spans = author.pick("", "", "  ", "- ", "• ", "  - "), author.maybe(0.2)
    month = random.randint(2016 * 12, 2026 * 12)
    blocks, held = [], []
    for count in random.choice(JOBS_PER_EMPLOYER):
        employer, lines, terms = case(author.company()), [], []
        inline = count == 1 and alone
        city = author.city() if "P" in heading and not inline else None
        for _ in range(count):
            end = None if not held and author.maybe(0.7) else date(month // 12, month % 12 + 1, 1)
            month -= random.randint(6, 45)
            terms.append((date(month // 12, month % 12 + 1, 1), end))
            month -= random.randint(0, 2)
            job = {"title": some_title(author), "employer": employer, "job_location": city, "job_city": city}
            held.append(job := job | job_dates(author, *terms[-1], pattern, dash))
            first, *rest = fill(
                author, inline or layout, {"T": job["title"], "E": employer, "D": job["period"]}
            )
            lines += [first] if inline else [bullet + first, *(" " * len(bullet) + line for line in rest)]
        if not inline:
            lines.insert(0, fill(author, heading, {"E": employer, "P": city})[0])
        if spans and count > 1:
            lines[0] += "  " + job_dates(author, terms[-1][0], terms[0][1], "yyyy", dash)["period"]
        blocks.append("\n".join(lines))
    return blocks, held


def write_short_cv(random: Random) -> tuple[str, Values]:
    author = Author(random, {"en"} if random.random() < 0.5 else set(LANGUAGES) - {"zh"})
    name, skills = author.person(), author.some(author.pick("tool", "skill"), 5)
    contacts = {"email": author.email(name), "phone": author.phone()}
    contacts = {key: text for key, text in contacts.items() if author.maybe(0.4)}
    blocks, held = _history(author)
    case = author.pick(str, str.upper)
    sections = [
        case(author.word("jobs_heading")) + "\n" + author.pick("\n", "\n\n").join(blocks),
        case(author.word("skills_heading")) + author.pick(": ", "\n") + author.comma.join(skills),
    ]
    if author.maybe(0.2):
        sections.reverse()
    values = dict.fromkeys(JOB_LISTS, held) | contacts | {"name": name, "skills": skills}
    values |= {"job_count": len(held), "employers": list(dict.fromkeys(job["employer"] for job in held))}
    values |= {"latest_employer": held[0]["employer"], "latest_title": held[0]["title"]}
    return "\n\n".join([author.pick("\n", " | ").join([name, *contacts.values()]), *sections]), values


_FIELDS = [replace(field, chance=CHANCES[field.name]) for field in CVS[0].fields if field.name in CHANCES]
SHORT_CVS = [DocumentKind("short_cv", CVS[0].descriptions, _FIELDS, write_short_cv)]
