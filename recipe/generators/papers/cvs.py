"""CVs: the heading, the short sections, and how all sections are set on the page."""

import textwrap
from random import Random
from typing import Any

from babel import Locale

from ..fields import DocumentKind, Values
from .author import Author
from .careers import duty, jobs, label, some_title, studies
from .filler import phrase, phrases, project
from .wording import LANGUAGES, field_spec, load

SPOKEN = ["en", "fr", "de", "es", "ar", "hi", "it", "pt", "ru", "zh", "ta", "ur", "tr", "nl", "pl"]


def _heading(author: Author, values: dict[str, Any], title: str, year: int) -> tuple[list[str], list[str]]:
    """The lines of the name, and those of the contact details."""
    first, last = author.name_parts()
    if author.maybe(0.25):
        first, last = first.upper(), last.upper()
    name = author.full_name(first, last)
    values |= {"name": name, "first_name": first, "last_name": last}
    lines = [author.word("cv_title")] if author.maybe(0.15) else []
    labelled = author.maybe(0.3)
    lines.append(f"{label(author, 'name')}: {name}" if labelled and author.maybe(0.4) else name)
    if author.maybe(0.55):
        values["headline"] = title
        lines[-1] += author.pick("\n", "\n", "\n", "\n\n", "  ", " | ") + title
    contacts = {}
    if author.maybe(0.8):
        city, region, country = author.place()
        country = country if author.maybe(0.4) else None
        contacts["location"] = author.comma.join(filter(None, [city, region, country]))
        values |= {"city": city, "country": country}
    if author.maybe(0.75):
        contacts["email"] = author.email(name)
    if author.maybe(0.65):
        contacts["phone"] = author.phone()
    values |= contacts
    cells = [f"{label(author, key)}: {text}" if labelled else text for key, text in contacts.items()]
    if author.maybe(0.4):
        author.random.shuffle(cells)
    if author.maybe(0.25):
        site = author.pick("linkedin.com/in/", "www.linkedin.com/in/", "github.com/", "indeed.com/r/")
        cells.append(site + author.fake.user_name() + author.code("", "-##?#?#").lower())
        values["linkedin"] = cells[-1] if "linkedin" in site else None
    if author.maybe(0.15):
        text, values["date_of_birth"] = author.make(f"date {year - 25} {year - 22}")
        cells.append(f"{label(author, 'date_of_birth')}: {text}")
    if author.language == "en" and author.maybe(0.12):
        cells.append(author.pick("Willing to relocate to: ", "Open to roles in ") + author.city())
    return lines, [author.pick("\n", "\n", " | ", "  ", " • ").join(cells)] if cells else []


def _listed(author: Author, items: list[str]) -> list[str]:
    if author.maybe(0.3):
        bullet = author.pick("• ", "- ", "", "▪ ")
        return [bullet + item for item in items]
    return [author.pick(author.comma, author.comma, author.comma, " | ", " • ", "; ", "  ").join(items)]


def _skills(author: Author, values: dict[str, Any]) -> list[str]:
    skills = author.pick(
        author.some("tool", 11), author.some("skill", 7), author.some("tool") + author.some("skill", 3)
    )
    values["skills"] = shown = skills
    if author.language == "en" and author.maybe(0.25):
        spans = ["Less than 1 year", "1 year", "2 years", "3 years", "5 years", "10+ years", "advanced"]
        shown = [f"{skill} ({author.pick(*spans)})" if author.maybe(0.8) else skill for skill in skills]
    if len(skills) > 3 and author.maybe(0.3):
        names, colon = author.random.sample(author.pool("skill_group"), 2), author.pick(": ", ":\n", " - ")
        halves = shown[: len(shown) // 2], shown[len(shown) // 2 :]
        return [name + colon + author.comma.join(half) for name, half in zip(names, halves, strict=True)]
    return _listed(author, shown)


def _short_sections(author: Author, values: dict[str, Any], year: int) -> dict[str, list[str]]:
    sections = {}
    if author.maybe(0.8):
        sections["skills"] = _skills(author, values)
    if author.maybe(0.4):
        codes = dict.fromkeys([author.language, *author.random.sample(SPOKEN, author.random.randint(1, 2))])
        values["languages"] = [Locale(author.language).languages[code].capitalize() for code in codes]
        form = author.pick("{0}", "{0} ({1})", "{0} ({1})", "{0}: {1}", "{0} – {1}")
        pairs = [(name, author.word("level") if "1" in form else None) for name in values["languages"]]
        values["language_skills"] = [{"language": name, "level": level} for name, level in pairs]
        sections["languages"] = _listed(author, [form.format(*pair) for pair in pairs])
    if author.maybe(0.25):
        values["certifications"] = names = author.some("certificate", 3)
        form = author.pick("{0}", "{0} ({1})", "{1}  {0}", "{0}, {1}")
        sections["certifications"] = [form.format(name, year - author.random.randrange(6)) for name in names]
    if author.maybe(0.15):
        sections["projects"] = project(author) if author.language == "en" else [duty(author, year - 1)]
    if author.maybe(0.12):
        sections["hobbies"] = _listed(author, author.some("hobby", 3))
    if author.maybe(0.08):
        sections["references"] = [f"{author.person()}, {author.job()}, {author.company()}", author.phone()]
    return sections


def _career(author: Author, values: dict[str, Any], year: int, gap: str) -> dict[str, list[str]]:
    long = author.maybe(0.15)
    count = author.pick(3, 4, 5, 6, 7) if long else author.pick(0, 1, 1, 2, 2, 2, 2, 3, 3, 3, 4, 4)
    blocks, held = jobs(author, count, year, 0.6 if long else author.pick(0, 0.3, 0.4, 0.55, 0.55, 0.7))
    values["first_year"] = min(job.get("start_year", year - 2 * count) for job in held) if held else year
    if held:
        values |= {"latest_employer": held[0].get("employer"), "latest_title": held[0]["title"]}
    if author.maybe(0.12) and all("period" in job and not job["grouped"] for job in held):
        blocks.reverse()
        held.reverse()
    courses, studied = studies(author, author.pick(0, 1, 1, 1, 1, 2, 2, 2, 3), values["first_year"])
    values |= dict.fromkeys(("work_experience", "experience", "employment_history", "jobs"), held)
    values |= {"education": studied, "degrees": studied, "job_count": count}
    values["job_titles"] = [job["title"] for job in held if job["title"]]
    values["employers"] = list(dict.fromkeys(job["employer"] for job in held if "employer" in job))
    values["schools"] = list(dict.fromkeys(entry["school"] for entry in studied if "school" in entry))
    between = author.pick(gap, "\n\n")
    sections = {"jobs": blocks, "education": courses}
    return {key: [between.join(map(gap.join, entries))] for key, entries in sections.items() if entries}


def write_cv(random: Random) -> tuple[str, Values]:
    author = Author(random, {"en"} if random.random() < 0.7 else set(LANGUAGES) - {"en"})
    english = author.language == "en"
    values: dict[str, Any] = {key: [] for key in ("skills", "languages", "language_skills", "certifications")}
    year, gap = random.randint(2012, 2026), author.pick("\n", "\n\n")
    sections = list((_career(author, values, year, gap) | _short_sections(author, values, year)).items())
    if author.maybe(0.35):
        random.shuffle(sections)
    if english and author.maybe(0.6):
        sections.insert(0, ("summary", [". ".join(phrases(author, "summary", 1, 3)) + "."]))
    elif author.maybe(0.25):
        sections.insert(0, ("summary", [author.word("summary").replace("%", str(random.randint(2, 12)))]))
    title = values.get("latest_title") if author.maybe(0.65) else None
    top, contacts = _heading(author, values, title or some_title(author), values.pop("first_year"))
    form = author.pick("{}", "{}", "{}", "{}", "{}:", "{}:", "— {} —", "{}\n________")
    case = author.pick(str, str.upper, str.upper)
    blocks = [gap.join([form.format(case(author.word(f"{key}_heading"))), *lines]) for key, lines in sections]
    if english and sections and sections[0][0] == "summary" and author.maybe(0.4):
        blocks[0] = sections[0][1][0]
    if english and author.maybe(0.4):
        extra = [form.format(case(phrase(author, "heading"))), *phrases(author, "extra", 1, 2)]
        blocks.insert(random.randint(min(1, len(blocks)), len(blocks)), gap.join(extra))
    # A side column comes out before the name or after the body.
    if contacts and author.maybe(0.1) and "references" not in dict(sections):
        blocks = author.pick([*contacts, gap.join(top), *blocks], [gap.join(top), *blocks, *contacts])
    else:
        blocks.insert(0, gap.join(top + contacts))
    if author.language == "en" and author.maybe(0.1):
        blocks.insert(random.randint(min(2, len(blocks)), len(blocks)), "Page 1 of 2")
    text = author.pick(gap, "\n\n", "\n\n").join(blocks)
    return wrapped(text, author.pick(70, 85, 100, 500)), values


def wrapped(text: str, width: int) -> str:
    lines = text.split("\n")
    return "\n".join(
        textwrap.fill(line, width, break_long_words=False, break_on_hyphens=False) for line in lines
    )


_ROWS = load("cv_fields")
_FIELDS = [field_spec(name, row, _ROWS["members"], 0.3) for name, row in _ROWS["cv"].items()]
_DESCRIPTIONS = ["A CV.", "A candidate's résumé.", "Profile of a job applicant", "Details from a resume"]
CVS = [DocumentKind("cv", _DESCRIPTIONS, _FIELDS, write_cv)]
