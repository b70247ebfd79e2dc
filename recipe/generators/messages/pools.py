"""Pools of labelled sentences, read from the notation of the YAML files.

A line "= a=x; b+=y; c~z" labels the lines below it: a is x, the list b holds y, and c is z unless
another sentence says otherwise. With "d==w" they are used only once the text has said that d is w.
Any other line is a language code ("*" for all) and wordings parted by "|".
"""

import re
from dataclasses import dataclass, field

LABEL = re.compile(r"(\w+)(\+=|==|=|~)(.*)")


@dataclass
class Meaning:
    labels: list[tuple[str, str, str]]  # name, operator, value
    wordings: dict[str, list[str]] = field(default_factory=dict)

    def in_language(self, language: str) -> list[str]:
        return self.wordings.get(language, []) + self.wordings.get("*", [])


def read_pool(notation: str) -> list[Meaning]:
    meanings = [Meaning([])]
    for line in notation.splitlines():
        head, _, rest = line.partition(" ")
        if head == "=":
            meanings.append(Meaning([LABEL.match(part).groups() for part in rest.split("; ") if part]))
        else:
            wordings = [wording.strip().replace("\\n", "\n") for wording in rest.split("|")]
            meanings[-1].wordings.setdefault(head, []).extend(wordings)
    return [meaning for meaning in meanings if meaning.wordings]
