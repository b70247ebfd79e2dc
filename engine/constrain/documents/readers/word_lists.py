"""The numbers of Word's lists and headings. The file holds only the rules that they are counted by."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from constrain.documents.readers.word_xml import W, is_on, setting

_LEVELS = 9
_HIGHEST_SPELLED = 3999
_ROMAN = {"m": 1000, "cm": 900, "d": 500, "cd": 400, "c": 100, "xc": 90, "l": 50, "xl": 40}
_ROMAN |= {"x": 10, "ix": 9, "v": 5, "iv": 4, "i": 1}


def list_numbers(body: Any, numbering: Any, styles: Any) -> Iterator[tuple[Any, str]]:
    """Each numbered paragraph, with its number as it is shown."""
    lists, looks = _by(numbering, "num", "numId"), _by(styles, "style", "styleId")
    shared = _by(numbering, "abstractNum", "abstractNumId")
    by_style = {setting(one, "styleLink"): one for one in shared.values() if setting(one, "styleLink")}
    counts: dict[Any, dict[int, int]] = defaultdict(dict)  # lists with the same rules go on from one another
    begun = set()
    for paragraph in filter(_is_shown, body.iter(f"{W}p")):
        own = lists.get(_inherited(paragraph, looks, "numId"))
        if own is None or (rules := shared.get(setting(own, "abstractNumId"))) is None:
            continue
        rules = by_style.get(setting(rules, "numStyleLink"), rules)
        changes = _by(own, "lvlOverride", "ilvl")
        levels = _by(rules, "lvl", "ilvl")
        for change in changes.values():
            levels |= _by(change, "lvl", "ilvl")
        if (name := _inherited(paragraph, looks, "ilvl") or "0") not in levels:
            continue
        count, depth = counts[rules], int(name)
        restart = setting(changes[name], "startOverride") if name in changes else None
        if restart is not None and (own, name) not in begun:
            count[depth] = int(restart) - 1
        begun.add((own, name))
        count[depth] = count.get(depth, _start(levels[name]) - 1) + 1
        for other in range(_LEVELS):
            if other > depth:
                count.pop(other, None)
            elif str(other) in levels:
                count.setdefault(other, _start(levels[str(other)]))
        if setting(levels[name], "numFmt") != "bullet" and (label := _label(levels, name, count)):
            yield paragraph, label


def _by(parent: Any, tag: str, key: str) -> dict[str | None, Any]:
    return {one.get(W + key): one for one in parent.findall(W + tag)}


def _is_shown(paragraph: Any) -> bool:
    """Not deleted, nor in the second copy of a text box."""
    is_gone = any(setting(paragraph, "pPr", "rPr", mark) for mark in ("del", "moveFrom"))
    return not is_gone and next(paragraph.iterancestors("{*}Fallback"), None) is None


def _inherited(paragraph: Any, looks: dict[str | None, Any], name: str) -> str | None:
    holders, style = [paragraph], looks.get(setting(paragraph, "pPr", "pStyle"))
    while style is not None and style not in holders:
        holders.append(style)
        style = looks.get(setting(style, "basedOn"))
    return next(filter(None, (setting(one, "pPr", "numPr", name) for one in holders)), None)


def _start(level: Any) -> int:
    return int(setting(level, "start") or 0)


def _label(levels: dict[str | None, Any], name: str, count: dict[int, int]) -> str:
    """A level's text is a pattern such as `%1.%2)`."""

    def number(found: re.Match[str]) -> str:
        depth = int(found[1]) - 1
        if depth not in count:
            return ""
        style = "decimal" if is_on(levels[name], "isLgl") else setting(levels[str(depth)], "numFmt")
        return _spelled(count[depth], style or "decimal")

    return re.sub(r"%(\d)", number, setting(levels[name], "lvlText") or "").strip()


def _spelled(number: int, style: str) -> str:
    """Styles of other scripts, and those in words, come as digits."""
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
