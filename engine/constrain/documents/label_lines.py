"""Labels in plain text, as people type them or paste them from a chat, a wiki or a program."""

import re
from collections.abc import Callable, Iterator, Sequence

COMMENT = re.compile(r"\s*(?!# of )#+(\s|$)")  # "#1 priority", "#urgent" and "# of items" are labels
RULE = re.compile(r"[\s|:]*[-=*_]{3}[-=*_\s|:]*$")  # in Markdown, also below a title or a table's header

_FENCED = re.compile(r"^ *(?:```|~~~)+ *(\w*) *\n(.*?)(?:^ *(?:```|~~~)+ *$|\Z)", re.MULTILINE | re.DOTALL)
# Word's lists are pasted with a tab, and with bullets from a font of symbols.
_BULLET = re.compile(r"([-*+–]\s|[•◦▪●○■·‣➢\uf020-\uf0ff](?=\s|\w)|[o§]\t)\s*(\[[ xX]\]\s+)?")
_NUMBER = re.compile(r"(\d{1,4})[.)]\s+|[a-z]\)\s+|[a-z]\.\t\s*")
_QUOTES = [*zip("\"'`“„‘«", "\"'`”“’»", strict=True), ("**", "**")]
_QUOTED = "|".join(f"{re.escape(start)}.*?{re.escape(end)}" for start, end in _QUOTES)
_QUOTED_ENTRY = re.compile(rf"({_QUOTED})(?:\s*(?:[\t,;:|—]|\s[-–]\s|(?<=:\*\*))\s*(.*))?")
_ON_ONE_LINE = re.compile(r'[^\t"\',;|]+([,;|])[^\t",;|]+(?:\1[^\t",;|]+)+')
_HEADING = re.compile(r"labels?|categories", re.IGNORECASE)
_NAMES_A_LIST = re.compile(r"\b(labels|categories|classes|intents|topics|tags|codes|list)\b", re.IGNORECASE)


def unfenced(text: str) -> tuple[str, str]:
    """What is inside Markdown's fences, and the language that they name. Without any, the whole text."""
    blocks = _FENCED.findall(text)
    if not any(inner.strip() for _, inner in blocks):
        return re.sub(r"(?m)^ *(```|~~~)+ *$", "", text), ""
    return "".join(inner for _, inner in blocks), blocks[0][0].lower()


def listed_labels(text: str, warn: Callable[[str], None]) -> Iterator[tuple[str, str]]:
    """Each label with its description. Raises ValueError."""
    lines = [line.strip() for line in text.split("\n") if not COMMENT.match(line)]
    lines = [
        line if line.strip(";, \t") and not re.fullmatch("sep=.", line) else "" for line in lines
    ]  # Excel's
    lines = "\n".join(lines).strip().split("\n")
    if _has_title(lines):
        warn(f"{lines.pop(0)!r} is taken for a title; put it in quotes if it is a label")
    # Beside "+++" or "**", a "---" or "***" is a grade.
    has_grades = any(
        re.fullmatch(r"[-+*]+", line) and not RULE.match(line) for line in lines if len(line) > 1
    )
    lines = _without_markers([line for line in lines if line and (has_grades or not RULE.match(line))], warn)
    if len(lines) == 1 and re.fullmatch(r'"[^"]*"(\s*,\s*"[^"]*")+,?', lines[0]):
        lines = re.findall('"[^"]*"', lines[0])
    elif len(lines) == 1 and (listed := _ON_ONE_LINE.fullmatch(lines[0])):
        lines = [label.strip() for label in lines[0].split(listed[1])]
        warn(f"its one line is taken for {len(lines)} labels; put it in quotes if it is one")
    for end in ",;":
        if len(lines) > 1 and all(line.endswith(end) for line in lines[:-1]):
            lines = [line.removesuffix(end) for line in lines]
    lines = [line[1:-1].strip() if line[0] == line[-1] == "|" else line for line in lines if line]
    separator = _separator(lines)
    for line in lines:
        quoted = _QUOTED_ENTRY.fullmatch(line)
        label, description = quoted.groups("") if quoted else line.partition(separator)[::2]
        if not quoted and not description and re.search(r"\w;\w", label):
            warn(f"{label!r} is taken for one label; put a tab before a description, or the label in quotes")
        yield _unquoted(re.sub(r":\*\*$", "**", label)), _unquoted(description)


def _has_title(lines: Sequence[str]) -> bool:
    first, rest = lines[0].rstrip(";"), [line for line in lines[1:] if line]
    if (
        not rest
        or not re.search(r"\w", first)
        or re.search("[\t;|]", first)
        or _is_item(first)
        or first[0] in "\"'`"
    ):
        return False
    is_apart = not lines[1] and all(lines[2:][lines[2:].index(rest[0]) :])
    if (
        _HEADING.fullmatch(first)
        or RULE.match(lines[1])
        or (_introduces(first) and not any(map(_introduces, rest)))
    ):
        return True
    if not is_apart or " " not in first.strip("*"):
        return is_apart and bool(_NAMES_A_LIST.fullmatch(first.strip("*")))
    is_unlike = all(
        re.search("[\t;|]", line) or " " not in line or _is_item(line) or _QUOTED_ENTRY.fullmatch(line)
        for line in rest
    )
    if is_unlike or _NAMES_A_LIST.search(first):
        return True
    raise ValueError(f"{first!r} may be a title or a label; begin it with '# ', or put it in quotes")


def _introduces(line: str) -> bool:
    return line.rstrip("*").endswith(":")


def _is_item(line: str) -> bool:
    return bool(_BULLET.match(line) or _NUMBER.match(line))


def _without_markers(lines: list[str], warn: Callable[[str], None]) -> list[str]:
    """A list has markers on most lines, so "1. FC Köln" among other labels keeps its number."""
    if not _most([_is_item(line) for line in lines if not _introduces(line)]):
        return lines
    first = next(at for at, line in enumerate(lines) if _is_item(line))
    items = []
    for at, line in enumerate(lines):
        if not _is_item(line) and (at < first or _introduces(line) or line[-1] in ".!?"):
            warn(f"{line!r} is left out, since it is no item of the list")
        else:
            items.append(line[found.end() :] if (found := _BULLET.match(line)) else line)
    numbers = [int(found[1]) for line in items if (found := _NUMBER.match(line)) and found[1]]
    if numbers and numbers[0] > 1:  # as in "10. Klasse"
        return items
    bare = [line[found.end() :] if (found := _NUMBER.match(line)) else line for line in items]
    # Only its number tells "1. Bundesliga" from "2. Bundesliga".
    return bare if len({*bare}) == len({*items}) else items


def _separator(lines: Sequence[str]) -> str:
    """A label may hold any of them, so one counts only if most lines have it and it merges no labels."""
    # Commas are common in labels, but not right before a quote.
    for separator in ["\t", ";", "|", *"," * any(re.search(r',"[^"]*"$', line) for line in lines)]:
        labels = {line.partition(separator)[0].strip() for line in lines}
        if _most([separator in line for line in lines]) and len(labels) == len({*lines}):
            return separator
    return "\t"


def _most(truths: Sequence[bool]) -> bool:
    return 2 * sum(truths) > len(truths)


def _unquoted(text: str) -> str:
    text = text.strip()
    for start, end in _QUOTES:
        if found := re.fullmatch(f"{re.escape(start)}(.*){re.escape(end)}", text):
            inner = found[1]
            if not re.search(f"{re.escape(end)}.* {re.escape(start)}", inner.replace('""', "")):  # "A" or "B"
                return inner.replace('""', '"')
    return text
