"""The jobs that a server can do, and the options that it cannot honour."""

import json
import warnings
from collections.abc import Callable
from typing import Any

from constrain.documents import Document
from constrain.endpoints.endpoint import Endpoint
from constrain.errors import InputError
from constrain.jobs.classify.labels import LabelSet
from constrain.jobs.options import Options
from constrain.jobs.prompt import answer_instructions, instructions_for, worked_examples
from constrain.jobs.remote.forms import Form
from constrain.jobs.remote.task import RemoteTask
from constrain.jobs.row_schemas import RowSchemas
from constrain.jobs.sources import AnyConstraint
from constrain.schema import JsonSchema
from constrain.schema.verbatim import has_verbatim_marks


class Server:
    sees, is_local = False, False

    def __init__(self, endpoint: Endpoint, concurrency: int) -> None:
        if concurrency < 1:
            raise InputError(f"the concurrency must be at least 1, not {concurrency}")
        self.endpoint, self.concurrency = endpoint, concurrency

    def description(self) -> dict[str, Any]:
        own = {"model": self.endpoint.model, "endpoint": self.endpoint.url, "concurrency": self.concurrency}
        return dict.fromkeys(("revision", "dtype", "compile_ms")) | own | {"device": "endpoint"}

    def extraction(self, schema: JsonSchema | None, options: Options, column: str | None) -> RemoteTask:
        def form(schema: JsonSchema) -> Form:
            if has_verbatim_marks(schema.normal_form):
                notice = (
                    "an endpoint cannot be held to x-verbatim; what the document lacks is marked for review"
                )
                warnings.warn(notice, stacklevel=2)
            return self.extraction_form(schema, options)

        forms = RowSchemas(column, None if schema is None else form(schema), form)
        about = {"schema_sha256": schema and schema.sha256} | ({"schema_column": column} if column else {})
        return self._task(forms.of, options, about, extracts=True)

    def extraction_form(self, schema: JsonSchema, options: Options) -> Form:
        instructions, examples = (
            instructions_for(schema, options.instructions),
            worked_examples(schema, options.examples),
        )
        return Form(schema, instructions, examples, self.endpoint.can_be_strict)

    def answering(self, constraint: AnyConstraint, options: Options) -> RemoteTask:
        instructions = answer_instructions(constraint, options.instructions)
        form = Form(constraint, instructions, (), self.endpoint.can_be_strict)
        return self._task(lambda _: form, options, {"schema_sha256": constraint.sha256})

    def classification(self, labels: LabelSet) -> RemoteTask:
        given = labels.options
        refuse_options(
            ranker=given.ranker != "none",
            embedding_model=given.embedding_models,
            top=given.top,
            min_confidence=given.min_confidence,
        )
        form = self.label_form(labels)
        about = {"schema_sha256": labels.choices.sha256, "labels": len(labels), "ranker": given.ranker}
        return self._task(lambda _: form, Options(), about)

    def label_form(self, labels: LabelSet) -> Form:
        is_multi, names = labels.options.multi, labels.names
        pairs = zip(names, labels.descriptions, strict=True)
        lines = [
            f"Give the document {'all the labels that apply' if is_multi else 'one of these labels'}:",
            *(f"- {name}: {description}" if description else f"- {name}" for name, description in pairs),
            None if labels.other is None else f"If no other fits, answer {names[labels.other]}.",
            labels.options.instructions,
        ]
        several = {"type": "array", "items": {"enum": list(names)}, "minItems": 1, "uniqueItems": True}
        answers = [(text, [names[at] for at in chosen]) for text, chosen in labels.examples]
        examples = [
            (text, json.dumps(own if is_multi else own[0], ensure_ascii=False)) for text, own in answers
        ]
        constraint = JsonSchema(several) if is_multi else labels.choices
        return Form(constraint, "\n".join(filter(None, lines)), examples, self.endpoint.can_be_strict)

    def _task(
        self,
        form_for: Callable[[Document], Form],
        options: Options,
        about: dict[str, Any],
        extracts: bool = False,
    ) -> RemoteTask:
        refuse_options(
            **{
                name: getattr(options, name)
                for name in ("ground", "think", "allow_none", "explain", "date_order")
            },
            **{
                name: getattr(options, name)
                for name in ("temperature", "seed")
                if not self.endpoint.can_sample
            },
        )
        return RemoteTask(
            self.endpoint, self.concurrency, form_for, options, self.description() | about, extracts
        )


def refuse_options(**given: object) -> None:
    for name in filter(given.get, given):
        raise InputError(f"this endpoint cannot honour --{name.replace('_', '-')}")
