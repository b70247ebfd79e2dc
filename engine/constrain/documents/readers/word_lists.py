"""The numbers of Word's lists and headings. The file holds only the rules that they are counted by."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from constrain.documents.readers.word_xml import W, is_on, setting

_HIGHEST_SPELLED = 3999
_ROMAN = {"m": 1000, "cm": 900, "d": 500, "cd": 400, "c": 100, "xc": 90, "l": 50, "xl": 40}
_ROMAN |= {"x": 10, "ix": 9, "v": 5, "iv": 4, "i": 1}


_Levels = dict[int, Any]


class _List(NamedTuple):
    levels: _Levels
    counts: dict[int, int]  # shared by lists with the same rules, which continue one another's numbers
    restarts: dict[int, int]  # for each level, the number that its first paragraph gets


def list_numbers(body: Any, numbering: Any, styles: Any) -> Iterator[tuple[Any, str]]:
    """Each numbered paragraph, with its number as it is shown."""
    lists, looks = dict(_lists(numbering)), _by(styles, "style", "styleId")
    for paragraph in body.iter(f"{W}p"):
        holders = _with_styles(paragraph, looks)
        if (own := lists.get(_inherited(holders, "numId"))) is None or not _is_shown(paragraph):
            continue
        levels, counts, restarts = own
        if (depth := _depth(holders, levels)) not in levels:
            continue
        counts[depth] = restarts.pop(depth, counts.get(depth, _start(levels[depth]) - 1) + 1)
        for other, level in levels.items():
            if other < depth:
                counts.setdefault(other, _start(level))
            elif depth < min(other, _integer(setting(level, "lvlRestart"), other)):
                counts.pop(other, None)
        if setting(levels[depth], "numFmt") != "bullet" and (label := _label(levels, depth, counts)):
            yield paragraph, label


def _lists(numbering: Any) -> Iterator[tuple[str | None, _List]]:
    shared = _by(numbering, "abstractNum", "abstractNumId")
    by_style = {
        setting(definition, "styleLink"): definition
        for definition in shared.values()
        if setting(definition, "styleLink")
    }
    counts: dict[Any, dict[int, int]] = defaultdict(dict)
    for name, own in _by(numbering, "num", "numId").items():
        if (rules := shared.get(setting(own, "abstractNumId"))) is not None:
            rules = by_style.get(setting(rules, "numStyleLink"), rules)
            levels = [*rules.findall(f"{W}lvl"), *own.findall(f"{W}lvlOverride/{W}lvl")]
            restarts = {
                _integer(depth): _integer(start)
                for depth, change in _by(own, "lvlOverride", "ilvl").items()
                if (start := setting(change, "startOverride"))
            }
            yield (
                name,
                _List({_integer(level.get(f"{W}ilvl")): level for level in levels}, counts[rules], restarts),
            )


def _by(parent: Any, tag: str, key: str) -> dict[str | None, Any]:
    return {element.get(W + key): element for element in parent.findall(W + tag)}


def _is_shown(paragraph: Any) -> bool:
    """False for a paragraph that is hidden, deleted, a text box's second copy, or only a section end."""
    return not (
        any(is_on(paragraph, "pPr", "rPr", mark) for mark in ("del", "moveFrom", "vanish"))
        or any(setting(row, "trPr", "del") for row in paragraph.iterancestors(f"{W}tr"))
        or list(paragraph.iterancestors("{*}Fallback"))
        or (setting(paragraph, "pPr", "sectPr") and paragraph.find(f".//{W}t") is None)
    )


def _with_styles(paragraph: Any, looks: dict[str | None, Any]) -> list[Any]:
    holders, style = [paragraph], looks.get(setting(paragraph, "pPr", "pStyle"))
    while style is not None and style not in holders:
        holders.append(style)
        style = looks.get(setting(style, "basedOn"))
    return holders


def _inherited(holders: list[Any], name: str) -> str | None:
    return next(filter(None, (setting(holder, "pPr", "numPr", name) for holder in holders)), None)


def _depth(holders: list[Any], levels: _Levels) -> int:
    """The list level of a paragraph. The paragraph or its style names it, or a level names the style."""
    if named := _inherited(holders, "ilvl"):
        return _integer(named)
    tied = {setting(level, "pStyle"): depth for depth, level in levels.items()}
    return next((tied[name] for style in holders[1:] if (name := style.get(f"{W}styleId")) in tied), 0)


def _start(level: Any) -> int:
    return _integer(setting(level, "start"))


def _integer(text: str | None, default: int = 0) -> int:
    found = re.match(r"\d{1,10}", text or "")
    return int(found[0]) if found else default


def _label(levels: _Levels, depth: int, counts: dict[int, int]) -> str:
    """A paragraph's number, filled into its level's pattern, such as `%1.%2)`."""

    def number(found: re.Match[str]) -> str:
        if (shown := int(found[1]) - 1) not in counts or shown not in levels:
            return ""
        style: Any = next(levels[shown].iter(f"{W}numFmt"), {})
        if is_on(levels[depth], "isLgl"):
            return str(counts[shown])
        if padded := re.match("0+1", style.get(f"{W}format", "")):  # given by example: 001, 002, ...
            return str(counts[shown]).zfill(len(padded[0]))
        return _spelled(counts[shown], style.get(f"{W}val", "decimal"))

    return re.sub(r"%(\d)", number, setting(levels[depth], "lvlText") or "").strip()


def _spelled(number: int, style: str) -> str:
    """A number in a list style. Styles in words or in other scripts are given as digits."""
    if not 0 < number <= _HIGHEST_SPELLED or not style.endswith(("Letter", "Roman")):
        return "" if style == "none" else str(number).zfill(2 if style == "decimalZero" else 1)
    if style.endswith("Letter"):  # z is followed by aa and bb
        text = chr(ord("a") + (number - 1) % 26) * ((number - 1) // 26 + 1)
    else:
        text = ""
        for numeral, value in _ROMAN.items():
            times, number = divmod(number, value)
            text += numeral * times
    return text.upper() if style.startswith("upper") else text
