"""What a key, a description or a printed label says that a value is: a tax, a total, a quantity."""

import re
import tomllib
import unicodedata
from collections import defaultdict
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path

CHARGES = ("shipping", "service", "tip", "rounding", "fee")
ADJUSTMENTS = ("discount", "tax", *CHARGES)  # what may lie between two amounts
DEDUCTIONS = ("discount", "fee", "paid", "card", "change")  # these mean the same with either sign
TOTALS = ("net", "total", "due", "tax", "paid", "card", "change")  # what comes below a table

_CAMEL_CASE_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z])")
_NO_LETTERS = re.compile(r"[\W\d_]+")
_CLAUSE_END = re.compile(r"[,;(]|\. ")
_MAY_BE_PART = re.compile("[*\u0600-\u06ff\u0e00-\uffff]")


def plain(text: str) -> str:
    apart = unicodedata.normalize("NFKD", _CAMEL_CASE_BREAK.sub(" ", text).casefold())
    if not apart.isascii():
        letters = "".join(char for char in apart if not unicodedata.category(char).startswith("M"))
        apart = letters.translate(str.maketrans("łıøđ", "liod"))
    return _NO_LETTERS.sub(" ", apart).strip()


@cache
def vocabulary(is_key: bool, is_term: bool = False) -> tuple[dict[str, set[str]], re.Pattern[str]]:
    """The tags of each word, and a pattern for the words that may be part of a longer one."""
    tags, parts = defaultdict(set), []
    listed = tomllib.loads(Path(__file__).with_name("roles.toml").read_text("utf-8"))
    of_keys, of_terms = listed.pop("keys"), listed.pop("terms")
    more = of_keys | of_terms if is_term else of_keys if is_key else {}
    for tag, words in (*listed.items(), *more.items()):
        for word in words.split():
            tags[spelled := plain(word)].add(tag)
            parts += [spelled] * bool(_MAY_BE_PART.search(word))
    return dict(tags), re.compile("|".join(sorted(parts, key=lambda part: -len(part))))


@lru_cache(8192)
def _tags_of_word(word: str, is_key: bool) -> frozenset[str]:
    tags, parts = vocabulary(is_key)
    return frozenset(tags.get(word) or (tag for part in parts.findall(word) for tag in tags[part]))


@lru_cache(4096)
def tags_of(text: str, is_key: bool = False) -> frozenset[str]:
    words = plain(text).split()
    phrases = (vocabulary(is_key)[0].get(" ".join(pair), ()) for pair in pairwise(words))
    return frozenset().union(*(_tags_of_word(word, is_key) for word in words), *phrases)


def key_tags(text: str) -> frozenset[str]:
    """With those for what is no amount, such as an invoice's number or an IBAN."""
    return tags_of(text, is_key=True)


def word_tags(text: str) -> list[frozenset[str]]:
    """The `key_tags` of each word on its own."""
    return [_tags_of_word(word, True) for word in plain(text).split()]


def amount_role(tags: frozenset[str]) -> str | None:
    """One of `TOTALS` and `ADJUSTMENTS`, or "amount" for one that says no more, or None."""
    if "before" in tags and tags & {"tax", "discount", *CHARGES}:
        return "net"
    if "with" in tags and "tax" in tags:
        return "total" if tags & {"total", "gross", "amount", "price", "due"} else "tax"
    if "net" in tags or {"with", "discount", "total"} <= tags:
        return "due" if "due" in tags else "net"
    for role in (*ADJUSTMENTS, "change", "card", "paid", "due"):
        if role in tags and not (role == "paid" and "due" in tags):
            return role
    if tags & {"total", "gross"}:
        return None if tags & {"quantity", "items"} and not tags & {"amount", "price"} else "total"
    return "amount" if tags & {"amount", "price"} else None


def tags_of_field(key: str, description: str) -> list[frozenset[str]]:
    """Those of its key, and then those of the start of its description."""
    return [tags_of(key), tags_of(_CLAUSE_END.split(description, 1)[0])]


@lru_cache(4096)
def role_of_field(key: str, description: str) -> str | None:
    """The role of an amount that is not in a table."""
    roles: list[str | None] = []
    for tags in tags_of_field(key, description):
        if "other" in tags and not any(roles):
            return None
        roles.append(amount_role(tags))
    return next((role for role in roles if role not in (None, "amount")), roles[0] or roles[1])
