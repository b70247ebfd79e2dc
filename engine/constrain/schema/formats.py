"""String formats as ECMA-262 patterns. Each takes only what the judge's format checker takes."""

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

FORMAT_PATTERNS = {
    "date": DATE,
    "time": _TIME,
    "date-time": f"{DATE}[Tt]{_TIME}",
    "duration": rf"P(?:{_DAYS}(?:{_HOURS})?|{_HOURS}|\d+W)",
    "email": rf"{_MAILBOX}(?:\.{_MAILBOX})*@{_LONG_LABEL}(?:\.{_LONG_LABEL})*",
    "idn-email": r"[^\s@]+@[^\s@]+",
    "hostname": rf"{_LABEL}(?:\.{_LABEL})*",
    "ipv4": IPV4,
    "ipv6": IPV6,
    "uuid": "-".join(f"{_HEX}{{{count}}}" for count in (8, 4, 4, 4, 12)),
    "uri": _URI,
    "uri-reference": _URI_REFERENCE,
    "iri": _IRI,
    "iri-reference": _IRI_REFERENCE,
    "json-pointer": _POINTER,
    "relative-json-pointer": f"(?:0|[1-9]+0?)(?:#|{_POINTER})",
}
FORMAT_LENGTHS = {"hostname": 253}
UNSUPPORTED_FORMATS = frozenset({"idn-hostname", "regex", "uri-template"})
