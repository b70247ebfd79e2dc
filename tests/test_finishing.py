"""The steps that follow any extractor, and the draft through which they change an answer."""

from decimal import Decimal

from constrain.documents import Document
from constrain.documents.chunks import Chunk
from constrain.extraction.draft import Draft
from constrain.extraction.evidence import Answer
from constrain.extraction.merge import joined
from constrain.jobs.finishing import Finisher
from constrain.jobs.options import ExtractOptions
from constrain.results import Field, Review
from constrain.schema import JsonSchema

SCHEMA = JsonSchema({"properties": {"name": {"type": "string"}, "size": {"type": "number", "maximum": 9}}})


def setting(path, value):
    def step(answer, document):
        draft = Draft(answer, document)
        draft.set(path, value, 0.5, (0, 3))
        return draft.answer()

    return step


def test_a_step_that_breaks_the_schema_is_left_out_and_the_others_stand():
    finisher = Finisher(SCHEMA, ExtractOptions())
    finisher._steps = [setting(("size",), Decimal(10)), setting(("name",), "Zoë")]
    review = [Review("/size", "conflict"), Review("/name", "not_in_document")]

    answer = finisher.finish(Answer('{"size": 1.50}', {}, review, True), Document("a", "Zoë"))

    assert answer.text == '{"name": "Zoë", "size": 1.50}'
    assert (answer.fields, answer.review) == ({"/name": Field(0.5, (0, 3))}, review[:1])


def test_merging_keeps_alternatives_and_adds_what_other_chunks_gave():
    answers = [
        Answer('{"size": 1}', {"/size": Field(0.9, (0, 1))}, [], True, alternatives={"/size": [("7", 0.1)]}),
        Answer('{"size": 2}', {"/size": Field(0.3, (0, 1))}, [], True),
    ]

    merged = joined(SCHEMA, "1 2", [Chunk((0, 1)), Chunk((2, 3))], answers)

    assert Draft(merged, Document("a", "1 2")).alternatives(("size",)) == [(2, 0.3), (7, 0.1)]
