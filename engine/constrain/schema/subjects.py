"""The formats that JSON Schema lacks, and that `extract` checks once a value is read.

A mask cannot hold a value to them: a misprinted IBAN has to be written as it is, and then flagged.
"""

from constrain.schema.json_schema import JsonSchema

# By format, what becomes of a value.
SUBJECTS = {
    "iban": "written without spaces, and flagged if it is no IBAN or its checksum fails",
    "vat": "flagged if it is no number, or has a European country's code and its checksum fails",
    "currency": "written as its ISO 4217 code, and flagged if it has none",
    "country": "written as its two-letter ISO 3166 code, and flagged if it has none",
    "language": "written as its ISO 639 code, and flagged if it has none",
    "phone": "written as in E.164 if it has its country's code, and flagged if it cannot be dialled",
}


def declared_subjects(schema: JsonSchema) -> list[str]:
    contents = (part.contents for part in schema.normal_form.children if isinstance(part.contents, dict))
    formats = [own.get("format") for own in contents]
    return [subject for subject in SUBJECTS if subject in formats]
