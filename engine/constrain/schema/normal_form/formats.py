"""String formats as pairs of ECMA-262 patterns: one stricter than the validator, and one looser.

The strict pattern is used for generating. The loose one is used where a string must fail the format.
"""

from math import inf
from typing import NamedTuple

_YEAR = r"(?:[1-9]\d{3}|0[1-9]\d\d|00[1-9]\d|000[1-9])"
_FOURS = r"(?:0[48]|[2468][048]|[13579][26])"
_MONTH_AND_DAY = (
    r"(?:(?:0[1-9]|1[0-2])-(?:0[1-9]|1\d|2[0-8])|(?:0[13-9]|1[0-2])-(?:29|30)|(?:0[13578]|1[02])-31)"
)
DATE = rf"(?:{_YEAR}-{_MONTH_AND_DAY}|(?:\d\d{_FOURS}|{_FOURS}00)-02-29)"
_MINUTE = r"(?:[01]\d|2[0-3]):[0-5]\d"
CLOCK = rf"{_MINUTE}:[0-5]\d(?:\.\d{{1,9}})?"
_TIME = rf"{CLOCK}(?:[Zz]|[+-]{_MINUTE})"

_HOURS = r"T(?:\d+H(?:\d+M)?(?:\d+S)?|\d+M(?:\d+S)?|\d+S)"
_DAYS = r"(?:\d+Y(?:\d+M)?(?:\d+D)?|\d+M(?:\d+D)?|\d+D)"

_OCTET = r"(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)"
IPV4 = rf"{_OCTET}(?:\.{_OCTET}){{3}}"
_HEX = "[0-9A-Fa-f]"
_GROUP = f"{_HEX}{{1,4}}"
_LAST_TWO = f"(?:{_GROUP}:{_GROUP}|{IPV4})"


def _around_gap(before: int) -> str:
    """IPv6 addresses with up to `before` groups ahead of the `::`, as RFC 3986 lists them."""
    left = f"(?:(?:{_GROUP}:){{0,{before - 1}}}{_GROUP})?" if before else ""
    right = f"(?:{_GROUP}:){{{5 - before}}}{_LAST_TWO}" if before < 6 else _GROUP * (7 - before)
    return f"{left}::{right}"


IPV6 = f"(?:(?:{_GROUP}:){{6}}{_LAST_TWO}|{'|'.join(map(_around_gap, range(8)))})"

_LABEL = "[A-Za-z0-9](?:[A-Za-z0-9-]{0,61}[A-Za-z0-9])?"
_MAILBOX = "[A-Za-z0-9!#$%&'*+/=?^_`{|}~-]+"
_LONG_LABEL = "[A-Za-z0-9]+(?:-+[A-Za-z0-9]+)*"


def _references(letters: str) -> tuple[str, str]:
    """RFC 3986's URI and URI-reference, with `letters` among the unreserved characters."""

    def character(more: str) -> str:
        return f"(?:[A-Za-z0-9._~!$&'()*+,;={letters}{more}-]|%{_HEX}{_HEX})"

    segments = f"(?:/{character(':@')}*)*"
    authority = rf"//(?:{character(':')}*@)?(?:\[{IPV6}\]|{character('')}*)(?::\d*)?{segments}"
    rooted = f"/(?:{character(':@')}+{segments})?"
    tail = rf"(?:\?{character(':@/?')}*)?(?:#{character(':@/?')}*)?"
    absolute = f"[A-Za-z][A-Za-z0-9+.-]*:(?:{authority}|{rooted}|{character(':@')}+{segments})?{tail}"
    relative = f"(?:{authority}|{rooted}|{character('@')}+{segments})?{tail}"
    return absolute, f"{absolute}|{relative}"


_URI, _URI_REFERENCE = _references("")
_IRI, _IRI_REFERENCE = _references(r"\xa0-\ud7ff\uf900-\ufdcf\ufdf0-\uffef")
_POINTER = "(?:/(?:[^~/]|~[01])*)*"

_VARIABLE = rf"(?:\w|%{_HEX}{_HEX})+"
_VARIABLES = rf"{_VARIABLE}(?:\.{_VARIABLE})*(?:\*|:[1-9]\d{{0,2}})?"
_EXPANSION = rf"\{{[+#./;?&]?{_VARIABLES}(?:,{_VARIABLES})*\}}"
_TEMPLATE = rf"(?:[!#$&(-;=?-\[\]_a-z~\xa0-\ud7ff]|%{_HEX}{_HEX}|{_EXPANSION})*"

# Labels of lower-case ASCII or Latin-1 letters. Short enough that their Punycode fits as well.
_IDN_LABEL = r"[a-z0-9\xe0-\xf6\xf8-\xff](?:-?[a-z0-9\xe0-\xf6\xf8-\xff]){0,9}"
_ASCII_LABEL = "[A-Za-z0-9](?:-?[A-Za-z0-9]){0,30}"

_REGEX_ESCAPE = r"\\[^A-Za-z0-9]|\\[dDsSwWfnrtv]"
_REGEX_CLASS = rf"\[\^?-?(?:[^\\\[\]^&~|-]|{_REGEX_ESCAPE}|a-[f-z]|A-[F-Z]|[01]-[1-9])+-?\]"
_REGEX_COUNT = r"(?:[*+?]|\{\d{1,3},?\}|\{[01],[1-9]\d{0,2}\}|\{\d,[1-9]\d{1,2}\})\??"


def _regular_expression(depth: int) -> str:
    """The syntax that Python and ECMA-262 share, with groups nested up to `depth` deep."""
    group = rf"|\((?:\?[:=!])?{_regular_expression(depth - 1)}\)" if depth else ""
    atom = rf"(?:[^\\\[\](){{}}^$|*+?]|{_REGEX_ESCAPE}|{_REGEX_CLASS}{group})"
    return rf"(?:[|^$]|\\[bB]|{atom}(?:{_REGEX_COUNT})?)*"


class Format(NamedTuple):
    narrow: str  # the validator accepts every string that matches this from end to end
    wide: str = ""  # this is found in every string that the validator accepts
    longest: float = inf


_SCHEME = "^[A-Za-z][A-Za-z0-9+.-]*:"
# These are loose because the validator uses Python's `re`, where a newline may follow `$` and `\d` matches
# the digits of any script.
_ANY_DATE = r"^[^-]{4}-[^-]{2}-[^-]{2}"
_NOT_IN_A_URI = r'^[^ "<>\\^`{|}]*$'

FORMATS = {
    "date": Format(DATE, rf"{_ANY_DATE}$"),
    "time": Format(_TIME, "^[^:]{2}:[^:]{2}:"),
    "date-time": Format(f"{DATE}[Tt]{_TIME}", f"{_ANY_DATE}[Tt]"),
    "duration": Format(rf"P(?:{_DAYS}(?:{_HOURS})?|{_HOURS}|\d+W)", "P"),
    "email": Format(rf"{_MAILBOX}(?:\.{_MAILBOX})*@{_LONG_LABEL}(?:\.{_LONG_LABEL})*", "@"),
    "idn-email": Format(r"[^\s@]+@[^\s@]+", "@"),
    "hostname": Format(rf"{_LABEL}(?:\.{_LABEL})*", "^[^:/@ ]+$", 253),
    "idn-hostname": Format(
        rf"{_ASCII_LABEL}(?:\.{_ASCII_LABEL}){{0,3}}|{_IDN_LABEL}(?:\.{_IDN_LABEL}){{0,3}}", "^[^:/@ ]+$"
    ),
    "ipv4": Format(IPV4, f"^{IPV4}$"),
    "ipv6": Format(IPV6, "^[0-9A-Fa-f.]*:[0-9A-Fa-f.]*:[0-9A-Fa-f:.]*$"),
    "uuid": Format("-".join(f"{_HEX}{{{n}}}" for n in (8, 4, 4, 4, 12)), "^[^]{8}-[^]{4}-[^]{4}-[^]{4}-"),
    "uri": Format(_URI, _SCHEME),
    "uri-reference": Format(_URI_REFERENCE, _NOT_IN_A_URI),
    "iri": Format(_IRI),
    "iri-reference": Format(_IRI_REFERENCE),
    "uri-template": Format(_TEMPLATE),
    "json-pointer": Format(_POINTER, "^$|^/"),
    "relative-json-pointer": Format(f"(?:0|[1-9]+0?)(?:#|{_POINTER})"),
    "regex": Format(_regular_expression(3)),
}
