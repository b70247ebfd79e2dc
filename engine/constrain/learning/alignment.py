"""Finding the values of a known answer in its document."""

import re
from decimal import Decimal
from typing import Any

from constrain.extraction.mentions.document import Mentions
from constrain.schema.normal_form.shapes import Number, String
from constrain.schema.verbatim import SchemaNode

_LONGEST_SOUGHT = 500  # letters


def printed(value: Any, document: Mentions) -> Any:
    """The value as the document spells it, or None. A text may differ in letter case, spaces and marks."""
    if type(value) in (int, Decimal):
        return next((number for number, _ in document.number_readings if number == value), None)
    if not isinstance(value, str):
        return None
    if value in " ".join(document.text.split()):
        return value
    letters = re.sub(r"[\W_]", "", value)
    if 0 < len(letters) <= _LONGEST_SOUGHT:
        ending = f"{re.escape(value[-1])}?" if not value[-1].isalnum() else ""
        pattern = r"(?<!\w)" + r"[\W_]{0,4}".join(map(re.escape, letters)) + rf"(?!\w){ending}"
        if not value[0].isdigit() and (found := re.search(pattern, document.text, re.IGNORECASE)):
            return " ".join(found[0].split())
    return value if any(document.spans(value)) else None


def as_printed(data: Any, node: SchemaNode, document: Mentions) -> Any:
    """The answer with the document's spellings, so that the model learns to copy and not to tidy up."""
    if isinstance(data, dict):
        return {key: as_printed(inner, node.child(key), document) for key, inner in data.items()}
    if isinstance(data, list):
        return [as_printed(inner, node.child(at), document) for at, inner in enumerate(data)]
    is_free = (
        String() in node.shapes
        if isinstance(data, str)
        else any(isinstance(shape, Number) and shape.step is None for shape in node.shapes)
    )
    found = printed(data, document) if is_free and node.mark is not False else None
    return data if found is None else found
