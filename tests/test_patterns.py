"""Values behind a pattern."""

import json

import pytest
from pydantic import BaseModel, field_validator

import constrain
from constrain.documents import Source
from constrain.extraction.evidence import Answer
from constrain.extraction.generate.candidates import Candidates
from constrain.extraction.mentions.document import Mentions
from constrain.jobs.answers import checked
from constrain.results import Record, Review
from constrain.schema.verbatim import SchemaNode
from support import extracted, list_of, record_of

MONTH = r"^\d{4}(-\d\d)?$"


def node_of(pattern):
    return SchemaNode.root(constrain.JsonSchema({"type": "string", "pattern": pattern}).normal_form)


@pytest.mark.parametrize(
    ("pattern", "text", "values"),
    [
        (MONTH, "March 2018 - December 2019", {"2018-03", "2019-12"}),
        (MONTH, "Sept. 2012 – Present", {"2012-09"}),
        (MONTH, "2015-2016, 03/2021", {"2015", "2016", "2021-03"}),
        (MONTH, "May to June 2019; Jan '21", {"2019-05", "2019-06", "2021-01"}),
        (MONTH, "enero de 2020, 2019年4月, مارس ٢٠١٦", {"2020-01", "2019-04", "2016-03"}),
        (MONTH, "born 15 April 1990", {"1990-04"}),
        (r"^\d{4}(-\d\d){0,2}$", "15 April 1990, May 1991", {"1990-04-15", "1991-05"}),
        (r"^\d\d\.\d\d\.\d{4}$", "due 5 March 2024", {"05.03.2024", "03.05.2024"}),
        (r"^(0\d|1[0-2])/\d\d$", "valid until December 2027", {"12/27"}),
        (
            r"^\+\d{8,15}$",
            "Tel +44 (0)20 7946-0958, or 0033 1 55 50 12 98",
            {"+442079460958", "+33155501298"},
        ),
        (r"^\d{10}$", "Call (206) 555-0143.", {"2065550143"}),
        (r"^[A-Z]{2}\d{20}$", "IBAN DE89 3704 0044 0532 0130 00", {"DE89370400440532013000"}),
        (r"^[a-z.]+@[a-z]+\.org$", "Write to ann@example.org.", {"ann@example.org"}),
        (r"^[A-Z]+-[0-9-]{7}$", "No. INV-2024-03 of 5 March 2024", {"INV-2024-03"}),
    ],
)
def test_a_pattern_is_offered_what_the_document_prints(pattern, text, values):
    node, mentions = node_of(pattern), Mentions(text)
    offered = Candidates(mentions).of(node, is_string=True).candidates
    assert node.copied
    assert {one.data[one.start : end].decode() for one in offered for end in one.ends} == values
    assert all(any(mentions.spans(value)) for value in values)


@pytest.mark.parametrize("pattern", ["^[A-Z]{3}$", r"^\d\d:\d\d$", r"^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ$"])
def test_codes_and_times_are_left_to_the_model(pattern):
    assert not node_of(pattern).copied


def test_a_month_that_the_document_lacks_is_flagged_without_grounding_too(wanting):
    schema = record_of(end={"type": "string", "pattern": MONTH})
    record = extracted(wanting('{"end": "2020-05"}'), schema, "From spring until now", ground=False)
    assert record.review == [Review("/end", "not_in_document")]


def test_each_month_of_a_list_has_the_place_where_it_is_printed(wanting):
    text = "Editor\nMay 2020 - Present\n\nProofreader\nJune 2017 - December 2019"
    month = {"type": ["string", "null"], "pattern": MONTH}
    jobs = [{"start": "2020-05", "end": None}, {"start": "2017-06", "end": "2019-12"}]
    record = extracted(wanting(json.dumps(jobs), doubt=0.1), list_of(start=month, end=month), text)
    assert (record.data, record.review) == (jobs, [])
    places = [text[slice(*field.span)] for field in record.fields.values() if field.span]
    assert places == ["May 2020", "June 2017", "December 2019"]


class Bill(BaseModel):
    number: str
    note: str

    @field_validator("number", "note")
    @classmethod
    def is_given(cls, value):
        assert value, "it is empty"
        return value


@pytest.mark.parametrize(("number", "code"), [("7", "cut_off"), ("", "validator_failed")])
def test_a_validator_is_not_blamed_for_a_value_that_was_filled_in(number, code):
    answer = Answer(json.dumps({"number": number, "note": ""}), {}, [Review("/note", "filled")], False)
    record = checked(
        constrain.load_schema(Bill),
        answer,
        Record(id="a", status="error", source=Source(0, None, None, None), model="m"),
    )
    assert (record.status, record.error.code) == ("rejected", code)
    assert ("--max-tokens" in record.error.message) == (code == "cut_off")


@pytest.mark.parametrize(
    ("due", "is_flagged"), [("15 April", True), ("April 2025", True), ("on receipt", False)]
)
def test_a_null_is_flagged_if_the_date_may_be_a_partial_one(wanting, due, is_flagged):
    record = extracted(wanting('{"due": null}'), "due date?", f"Issued 20 March 2025\nDue: {due}")
    assert record.review == [Review("/due", "partial_date")] * is_flagged
