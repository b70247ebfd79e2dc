"""The jobs and studies of a CV. Each function returns the lines of every entry, and their values."""

import re
from datetime import date
from typing import Any

from babel.dates import format_date

from .author import Author
from .filler import job_text
from .wording import by_language, load

# T is the title or degree, E the employer or school, P the place and D the dates. "/" breaks the line.
LAYOUTS = """T/E - P/D;T/E - P/D;T/E  -  P/D;T/E, P/D;T, E, P  D;T  D/E  P;E  P/T  D;E, P/T/D;E/T/D/P
D  T/E, P;D/T/E, P;D  E, P/T;T | E | P | D;E | T | D;T @ E, P (D);T @ E/D | P;D: T, E (P);E — T/P · D
T – E, P/D;E (P)  D/T;T/E/D/P;T/D/E, P;D  T  E  P;E – P/T (D);T/E · P/D;D – T @ E;E  T  D;T (D)/E - P
T/E | D;T, E/P  D;D | T/E | P;E, P  D/T;T - E (D);D/E/T"""
PROSE = """I worked as T at E in P (D).;D: employed by E, P, as T.;At E my role was T (D).
Joined E in P as T, D.;My time as T with E (D) taught me a lot."""
Entries = tuple[list[list[str]], list[dict[str, Any]]]


def fill(author: Author, layout: str, parts: dict[str, str | None]) -> list[str]:
    """A missing part takes its separator with it."""
    lines = []
    for line in layout.split("/"):
        for letter in "TEPD":
            if not parts.get(letter):
                line = re.sub(rf" ?\({letter}\)|( in |[ ,|·—–:@-]*)\b{letter}\b", "", line)
        line = line.lstrip(" ,|·—–:@-").replace("@", author.word("at") if author.maybe(0.9) else "@")
        lines.append(re.sub(r"\b[TEPD]\b", lambda match: parts[match[0]] or "", line))
    return [line for line in lines if line]


def some_layout(author: Author) -> str:
    layouts = re.split("[;\n]", LAYOUTS)
    if author.language in ("tr", "id", "zh"):
        layouts = [layout for layout in layouts if "@" not in layout]
    return author.pick(*layouts)


def label(author: Author, key: str) -> str:
    row = by_language(load("labels")[key])
    return author.pick(*(row.get(author.language) or row["en"]))


def some_place(author: Author) -> str:
    city, region, country = author.place()
    return author.comma.join(filter(None, [city, author.pick(region, region, region, country, "")]))


def duty(author: Author, year: int) -> str:
    parts = {"@": author.company(), "$": author.word("tool"), "%": author.random.randint(3, 25), "^": year}
    return re.sub(r"[@$%^]", lambda match: str(parts[match[0]]), author.word("duty"))


def some_title(author: Author) -> str:
    title = author.job()
    return author.word("rank").replace("@", title) if author.language == "en" and author.maybe(0.3) else title


def job_dates(author: Author, start: date, end: date | None, pattern: str, dash: str) -> dict[str, Any]:
    values: dict[str, Any] = {"is_current": end is None}
    for side, day in (("start", start), ("end", end)):
        if day:
            values[f"{side}_year"] = day.year
            values[f"{side}_date"] = format_date(day, pattern, author.locale)
            values[f"{side}_month"] = f"{day:%Y-%m}" if "M" in pattern else str(day.year)
    first = values["start_date"]
    values["period"] = first + dash + (values.get("end_date") or author.word("present"))
    if end is None and author.maybe(0.15):
        values["period"] = author.word("since").replace("@", first)
    elif values.get("end_date") == first:
        values["period"] = first
    return values


def jobs(author: Author, count: int, year: int, wordiness: float) -> Entries:
    """The latest comes first."""
    random, layout = author.random, some_layout(author)
    pattern = author.pick(
        "yyyy", "yyyy", "MMM yyyy", "MMM yyyy", "MMMM yyyy", "MMMM yyyy", "MM/yyyy", "MM.yyyy"
    )
    if author.language == "zh":
        pattern = author.pick("yyyy.MM", "yyyy年M月")
    elif author.language == "en" and author.maybe(0.1):
        pattern = author.pick("MMM ’yy", "MMM-yyyy", "yyyy-MM", "d MMM yyyy")
    word = f" {author.word('to')} " if author.language not in ("tr", "id", "zh") else " ~ "
    dash = author.pick(" - ", " – ", " – ", word, word, "–")
    if author.language == "en" and author.maybe(0.4):
        pattern, dash = "MMMM yyyy", " to "
        layout = author.pick("T/E - P/D", "T/E  -  P/D", "T/E/D", "T/E, P/D", "E - P/T/D")
    bullet, upper = author.pick("• ", "- ", "", "", "* ", "➢ ", "● "), author.pick(*"TE........")
    style = random.choices(["plain", "grouped", "labelled", "prose"], [80, 8, 7, 5])[0]
    if style == "labelled":
        order = random.sample([("T", "job_title"), ("E", "employer"), ("D", "period")], 3)
        labels = {letter: label(author, key) for letter, key in order}
    timed = author.language == "en" and author.maybe(0.1)
    month = year * 12 + random.randrange(12)
    blocks, entries = [], []
    for index in range(count):
        end = None if index == 0 and author.maybe(0.6) else date(month // 12, month % 12 + 1, 15)
        month -= random.randint(4, 55)
        start = date(month // 12, month % 12 + 1, 1)
        month -= random.randint(0, 5)
        last = entries[-1] if entries else {}
        stays = bool(last.get("employer")) and author.maybe(0.55 if style == "grouped" else 0.08)
        title = (
            last["title"] if last.get("title") and not stays and author.maybe(0.15) else some_title(author)
        )
        job = {"title": title.upper() if upper == "T" else title}
        if stays:
            job |= {"employer": last["employer"], "job_location": last.get("job_location")}
        elif style in ("grouped", "prose") or author.maybe(0.94):
            job["employer"] = author.company().upper() if upper == "E" else author.company()
            if style != "labelled" and "P" in layout and author.maybe(0.7):
                job["job_location"] = some_place(author)
        if author.maybe(0.92):
            job |= job_dates(author, start, end, pattern, dash)
        if style == "plain" and job.get("employer") and "period" in job and author.maybe(0.05):
            job["title"] = None
        if place := job.get("job_location"):
            job["job_city"] = place.split(author.comma)[0]
        parts = dict(zip("TEPD", map(job.get, ("title", "employer", "job_location", "period")), strict=True))
        if timed and end and parts["D"]:
            years, months = divmod((end - start).days // 30, 12)
            parts["D"] += f" · {years} yrs {months} mos" if years else f" · {months} mos"
        if style == "labelled":
            lines = [f"{text}: {parts[letter]}" for letter, text in labels.items() if parts[letter]]
        elif style == "grouped":
            lines = fill(author, ("" if stays else "E, P/") + ("T  D" if count % 2 else "T/D"), parts)
        elif style == "prose" and author.language == "en" and parts["D"]:
            sentence = author.pick(*[s for s in re.split("[;\n]", PROSE) if "P" in s or not parts["P"]])
            lines = fill(author, sentence.replace("I worked", "I worked" if end else "I work"), parts)
        else:
            lines = fill(author, layout, parts)
        duties = list(dict.fromkeys(duty(author, start.year) for _ in range(3) if author.maybe(wordiness)))
        if author.language == "en" and wordiness and author.maybe(0.85):
            lines += job_text(author, bullet, author.pick(3, 4, 5, 8) if count < 4 else 3)
        elif bullet or not duties:
            lines += [bullet + text for text in duties]
        else:
            lines.append(". ".join(duties) + ".")
        blocks.append(lines)
        entries.append(job | {"grouped": style == "grouped"})
    return blocks, entries


def studies(author: Author, count: int, year: int) -> Entries:
    random, layout = author.random, some_layout(author).replace(" @ ", ", ")
    joint = author.pick(" ", *[f" {author.word('in')} "] * 3, " - ", ", ")
    if author.language in ("pl", "tr", "id", "zh"):
        joint = " "
    spans, graded = author.maybe(), author.maybe(0.3)
    blocks, entries = [], []
    for index in range(count):
        early = index == count - 1 and author.maybe(0.45 if index else 0.1)
        entry: dict[str, Any] = {}
        if author.maybe(0.88):
            entry["degree"] = entry["degree_type"] = author.word("school_degree" if early else "degree")
            if not early and author.maybe(0.85):
                entry["field_of_study"] = author.word("subject")
                subject = entry["field_of_study"]
                entry["degree"] += f" ({subject})" if author.maybe(0.18) else joint + subject
                if author.language == "en" and ")" not in entry["degree"] and author.maybe(0.12):
                    entry["degree"] += author.pick(" (Honours)", " (Part-time)", " (Distance Learning)")
        if not entry or author.maybe(0.94):
            name = author.city() if author.maybe() else author.brand()
            entry["school"] = author.word("high_school" if early else "school").replace("@", name)
        length, dates = random.randint(1, 4), None
        if author.maybe(0.85):
            entry["graduation_year"], dates = year, str(year)
            if spans:
                entry["study_start"] = year - length
                dates = f"{year - length}{author.pick(' - ', ' – ', '-')}{year}"
                if author.language == "en" and author.maybe(0.2):
                    first, last = author.pick(("August", "May"), ("Sep", "Jun"), ("July", "April"))
                    dates = f"{first} {year - length} to {last} {year}"
            elif author.language == "en":
                dates = author.pick("", "", "", "May ", "Graduated ", "Class of ") + dates
        place = some_place(author) if "school" in entry and author.maybe(0.45) else None
        lines = fill(
            author, layout, {"T": entry.get("degree"), "E": entry.get("school"), "P": place, "D": dates}
        )
        if graded and author.maybe(0.7):
            scale = author.pick((25, 40, ""), (25, 40, "/4.0"), (60, 98, "/10"), (550, 950, "%"))
            entry["grade"] = f"{random.randint(*scale[:2]) / 10}{scale[2]}"
            name = "" if scale[2] == "%" else f"{author.word('grade')}: "
            lines[-1] += author.pick("\n", ", ", "  ") + name + entry["grade"]
        year -= length
        blocks.append(lines)
        entries.append(entry)
    return blocks, entries
