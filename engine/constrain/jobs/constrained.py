"""What extraction and generation share: from a document to a request, and from its output to a record."""

import json
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from time import perf_counter
from typing import Any, NamedTuple

from constrain.automaton import Vocabulary
from constrain.documents import Document, Problem
from constrain.errors import ConstrainError, InputError
from constrain.grounding.cells import Look, with_soft_wraps
from constrain.grounding.evidence import Output, evidence, text_evidence
from constrain.grounding.guide import FieldPath, Guide
from constrain.grounding.mentions import Mentions
from constrain.jobs.chat import Chat
from constrain.jobs.errands import Errand, ErrandLoop, Plan
from constrain.jobs.job import blank_record, checked, with_error
from constrain.jobs.options import Options
from constrain.jobs.sources import AnyConstraint
from constrain.jobs.stream import Work
from constrain.jobs.thinking import think
from constrain.results import Record
from constrain.results.merge import Answer
from constrain.runtime.decoding.generation import Decoding, Generation
from constrain.runtime.decoding.jump_forward import JumpForward
from constrain.runtime.engine import Engine
from constrain.schema import JsonSchema
from constrain.schema.verbatim import Site

_DEFAULT_MAX_TOKENS = 8192


class Setup(NamedTuple):
    """All that the documents with one constraint have in common."""

    constraint: AnyConstraint
    jump_forward: JumpForward
    chat: Chat
    root: Site | None = None  # if values are to be looked for in the document
    is_grounded: bool = False
    example_values: Collection[object] = ()
    example_looks: Mapping[FieldPath, Sequence[Look]] | None = None


class ConstrainedTask:
    """Whatever can be refused is refused on creation, which needs no weights."""

    def __init__(self, engine: Engine, constraint: AnyConstraint | None, options: Options) -> None:
        self.engine, self.options = engine, options
        self._compile_seconds = 0.0
        self.default = None if constraint is None else self.set_up(constraint)

    def chat_for(self, constraint: Any) -> Chat:
        raise NotImplementedError

    def setup_for(self, document: Document) -> Setup:
        """Raises ConstrainError if the document brings a schema that cannot be used."""
        assert self.default
        return self.default

    def set_up(self, constraint: AnyConstraint) -> Setup:
        if isinstance(constraint, JsonSchema) and constraint.layout != "fixed":
            raise InputError('records are generated in the "fixed" layout')
        start = perf_counter()
        jump_forward = self.engine.jump_forward(constraint.sha256, constraint)
        self._compile_seconds += perf_counter() - start
        chat = self.chat_for(constraint)
        chat.check_opening("the field list, instructions and examples")
        return Setup(constraint, jump_forward, chat)

    @property
    def vocabulary(self) -> Vocabulary:
        return self.engine.checkpoint.vocabulary

    def loop(self) -> ErrandLoop[Record]:
        return ErrandLoop(self.engine.loop())

    def description(self) -> dict[str, Any]:
        digest = self.default and self.default.constraint.sha256
        own = {"compile_ms": round(1e3 * self._compile_seconds, 1), "schema_sha256": digest}
        return self.engine.description() | own

    def start(self, position: int, document: Document) -> Errand[Record] | Problem:
        if problem := document.check():
            return problem
        if document.pictures and not self.engine.checkpoint.sees:
            return Problem(
                "no_text", f"it is given as pictures, which {self.engine.checkpoint.name} cannot see"
            )
        try:
            setup = self.setup_for(document)
        except ConstrainError as error:
            return Problem("bad_schema", str(error))
        return Errand(
            self.plan(setup, document, blank_record(position, document, self.engine.checkpoint.name))
        )

    def record(self, work: Work[Errand[Record]]) -> Record:
        position, document, errand = work
        record = errand if isinstance(errand, Problem) else errand.result
        if isinstance(record, Problem):
            record = replace(blank_record(position, document, self.engine.checkpoint.name), error=record)
        if not isinstance(errand, Problem):
            record = replace(
                record, tokens=errand.tokens, latency_ms=round(1e3 * (errand.stopped - errand.started))
            )
        return with_error(record, document, record.error) if record.error else record

    def plan(self, setup: Setup, document: Document, blank: Record) -> Plan[Record]:
        """Where the user's validators turn an answer down, the model is told why and may try again."""
        turns, record = [document.text], blank
        for _ in range(1 + self.options.repair):
            draft = yield from self.answer(setup, turns, blank.source.index, document.pictures)
            if isinstance(draft, Problem) and record.status == "rejected":
                break  # there was no room for another try
            record = checked(setup.constraint, draft, blank)
            if record.status != "rejected" or not record.text or not record.error:
                break
            turns += [record.text, f"That is wrong: {record.error.message}\nReply with the corrected JSON."]
        return record

    def answer(
        self, setup: Setup, turns: Sequence[str], position: int, pictures: Sequence[bytes] = ()
    ) -> Plan[Answer | Problem]:
        """The first of `turns` is the document."""
        options, context, constraint = self.options, self.engine.loop().context, setup.constraint
        shown = [with_soft_wraps(turns[0]), *turns[1:]] if setup.is_grounded else turns
        prompt = setup.chat.prompt(shown, context, thinking=bool(options.think), pictures=pictures)
        if isinstance(prompt, Problem):
            return prompt
        is_json, seed = isinstance(constraint, JsonSchema), (options.seed % 2**64, position)
        decoding, thought = Decoding(0, options.temperature, seed, is_json, options.explain), None
        if options.think:
            most = min(options.think, (context - len(prompt) + 1) // 2)
            free = replace(decoding, max_tokens=most, is_json=False, explain=False)
            thought, prompt = yield from think(self.engine, setup.chat, prompt, free, pictures)
            if len(prompt) >= context:
                return Problem(
                    "too_long", f"the prompt and the thinking fill the context of {context:,} tokens"
                )
        mentions, guide = Mentions(turns[0], options.date_order), None
        root = setup.root if turns[0].strip() else None  # a picture alone has nothing to look values up in
        if root and setup.is_grounded:
            guide = Guide(root, mentions, self.vocabulary, options.ground, setup.example_looks)
        most = min(options.max_tokens or _DEFAULT_MAX_TOKENS, context - len(prompt))
        generation = Generation(
            prompt, setup.jump_forward, replace(decoding, max_tokens=most), turns[0], guide, pictures
        )
        yield [generation]
        output = Output(bytes(generation.text), generation.offsets, generation.log_probs, generation.cut_at)
        text = output.text.decode()
        if objection := constraint.objection(text):
            return Problem("invalid_output", f"the validator objects: {objection}")
        if is_json:
            fields, review = evidence(output, mentions, root, setup.example_values)
        else:
            (fields, review), text = text_evidence(output, mentions), json.dumps(text, ensure_ascii=False)
        return Answer(text, fields, review, generation.stop == "finished", thought, tuple(generation.steps))
