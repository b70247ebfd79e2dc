"""English text around the values: duties, summaries, sales talk and boilerplate."""

import re

from .author import Author
from .draft import Draft
from .wording import load, split


def phrase(author: Author, pool: str) -> str:
    template = author.pick(*split(load("filler")[pool]))
    return Draft(author, {}).expand(re.sub(r"\[(\w+)\]", lambda match: phrase(author, match[1]), template))


def phrases(author: Author, pool: str, least: int, most: int) -> list[str]:
    return list(dict.fromkeys(phrase(author, pool) for _ in range(author.random.randint(least, most))))


def project(author: Author) -> list[str]:
    """Looks like a job, but is part of one."""
    colon = author.pick(": ", ": ", " : ", " - ")
    rows = {
        author.pick("Client", "Customer"): author.company(),
        "Role": author.pick("Team Member", "Developer", "Module Lead", "Tester", author.job()),
        author.pick("Tools used", "Environment", "Technologies"): ", ".join(author.some("tool")),
        author.pick("Duration", "Team size"): str(author.random.randint(3, 11)),
        "Description": phrase(author, "duty"),
    }
    lines = [key + colon + text + " months" * (key == "Duration") for key, text in rows.items()]
    name = author.pick("Project", "Project", "Project Name", "Project #1") + colon + phrase(author, "project")
    return [name, *[line for line in lines if author.maybe(0.6)]]


def job_text(author: Author, bullet: str, most: int) -> list[str]:
    lines = [bullet + text + author.pick("", ".") for text in phrases(author, "duty", min(2, most - 1), most)]
    if author.maybe(0.3):
        lines = author.pick(lines + phrases(author, "short", 1, 3), phrases(author, "short", 1, 2) + lines)
    if lines and author.maybe(0.15):
        lines.insert(0, author.pick("Responsibilities:", "Roles and Responsibilities", "Job Profile"))
    return author.pick(project(author) + lines, lines + project(author)) if author.maybe(0.18) else lines
