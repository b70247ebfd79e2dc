"""The ECMA-262 engine that checks our own reading of patterns."""

import re
from functools import lru_cache

import regress


@lru_cache(maxsize=1024)
def ecma_regex(pattern: str) -> regress.Regex:
    """Raises ValueError for a pattern that the validator cannot read."""
    # Unicode mode rejects needless escapes such as `\-`, which real schemas are full of.
    strict = re.sub(r"\\([^A-Za-z0-9])", lambda escaped: f"\\u{{{ord(escaped[1]):x}}}", pattern)
    # The older syntax also takes [\w-.] and a lone {, but reads \p{L} as four letters.
    readings = [(strict, "u")] + ([] if re.search(r"\\[pPu]\{", pattern) else [(pattern, "")])
    for text, flags in readings:
        try:
            return regress.Regex(text, flags)
        except regress.RegressError as error:
            cause = error
    raise ValueError(f"/{pattern}/ is not an ECMA-262 pattern: {cause}")
