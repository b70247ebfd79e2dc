"""Extraction with a learned encoder. The language model is loaded only if something needs it."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, partial
from typing import Any

from constrain.documents import Document, Problem
from constrain.extraction.encoder.extractor import PointingExtractor
from constrain.extraction.encoder.network import Pointer
from constrain.extraction.encoder.stored import StoredEncoder
from constrain.extraction.evidence import Answer, with_evidence
from constrain.extraction.extractor import Extractor
from constrain.extraction.reading import in_chunks
from constrain.jobs.answers import checked, on_its_page, with_doubts
from constrain.jobs.finishing import Finisher
from constrain.jobs.local.extraction import Extraction
from constrain.jobs.options import ExtractOptions, unless_given
from constrain.jobs.task import Task
from constrain.results import Record
from constrain.results.values import parsed
from constrain.runtime.engine import Engine
from constrain.runtime.plans import Plan
from constrain.schema import JsonSchema
from constrain.schema.outline import Outline


class LearnedExtraction(Task):
    options: ExtractOptions

    def __init__(
        self,
        engine: Engine,
        schema: JsonSchema,
        options: ExtractOptions,
        stored: StoredEncoder,
        network: Callable[[], Pointer],
    ) -> None:
        assert engine.learned
        super().__init__(engine.name, schema, options)
        self._engine, self._network = engine, network
        self._blend, self._familiarity = stored.blend, stored.familiarity
        self._outline, self._finisher = (
            Outline(schema.normal_form),
            Finisher(schema, options, engine.learned),
        )
        self._min_confidence = unless_given(options.min_confidence, engine.learned.min_confidence)
        # By a document's hash, what the language model has answered before. It is loaded only for others.
        self.answered: dict[str | None, Answer] | None = None
        self._is_alone = self._blend.in_use == {"encoder"} and not options.allow_none
        steering = {
            "instructions": options.instructions,
            "examples": options.examples,
            "think": options.think,
        }
        if not self._is_alone or any(steering.values()):
            self.notices = self._writing.notices
        if given := [
            f"--{name}" for name, value in (steering | {"temperature": options.temperature}).items() if value
        ]:
            self.notices.append(
                f"the learned encoder takes no {' or '.join(given)}; only the language model does"
            )

    @cached_property
    def _writing(self) -> Extraction:
        return Extraction(self._engine, self.constraint, self.options)

    @cached_property
    def _extractor(self) -> Extractor:
        return PointingExtractor(self._network(), self.constraint, self.options.date_order)

    def share_writing(self, other: Task) -> None:
        """Asks the other task's language model, so that one driver can run both and no second is loaded."""
        assert isinstance(other, Extraction | LearnedExtraction)
        self._writing = other if isinstance(other, Extraction) else other._writing

    def prepare(self) -> None:
        if self._extractor and not self._is_alone and self.answered is None:
            self._writing.prepare()

    def description(self) -> dict[str, Any]:
        own = (
            self._engine.description() | super().description()
            if self._is_alone
            else self._writing.description()
        )
        return own | {"encoder": True}

    def plan(self, document: Document, blank: Record) -> Plan[Record | Problem]:
        if not document.text.strip():  # it has only pictures
            return (yield from self._writing.plan(document, blank))
        if self.options.allow_none and not (
            yield from self._writing.relevance.fits(self.constraint, document)
        ):
            return replace(blank, status="no_match")
        answer = yield from pointed(self._extractor, self.constraint, document)
        if isinstance(answer, Problem):
            return answer
        answer = self._blend.calibrated(answer, self._blend.encoder)
        earlier = self.answered.get(document.sha256) if self.answered else None
        if earlier or self._blend.needs_more(answer):
            theirs = earlier or (yield from self._writing.answer(document, blank.source.index))
            if isinstance(theirs, Problem):
                return theirs
            answer = self._blend.joined(answer, self._blend.calibrated(theirs, self._blend.language_model))
            answer = answer._replace(text=self._outline.answer(parsed(answer.text)))
        if not self.constraint.objection(answer.text):
            answer = self._familiarity.judged(answer, document.text)
            record = checked(self.constraint, self._finisher.finish(answer, document), blank)
            if record.status != "rejected" or not self.options.repair:
                return with_doubts(on_its_page(record, document), self._min_confidence)
        # The values do not fit together, or a required one is not printed. The mask always finds a record.
        return (yield from self._writing.plan(document, blank))


def pointed(extractor: Extractor, schema: JsonSchema, document: Document) -> Plan[Answer | Problem]:
    """The encoder's answer. Its confidences have weighed how a number or a date may be read."""
    return in_chunks(partial(_answer, extractor), schema, document, extractor.chunks(document), at_once=4)


def _answer(extractor: Extractor, document: Document) -> Plan[Answer | Problem]:
    found = yield from extractor.extract(document, seed=0)
    return found if isinstance(found, Problem) else with_evidence(found)
