"""The tasks and the executor of a model behind an endpoint, and the options that it can honour."""

import json
import warnings
from typing import Any

from constrain.endpoints.endpoint import Endpoint
from constrain.endpoints.executor import HttpExecutor
from constrain.errors import InputError
from constrain.jobs.classify.labels import LabelSet
from constrain.jobs.extract.row_schemas import RowSchemas
from constrain.jobs.options import ClassifyOptions, ExtractOptions, GenerateOptions, Support
from constrain.jobs.prompts.instructions import answer_instructions, instructions_for, worked_examples
from constrain.jobs.remote.forms import Form
from constrain.jobs.remote.task import RemoteTask
from constrain.jobs.sources import AnyConstraint
from constrain.schema import JsonSchema
from constrain.schema.verbatim import has_verbatim_marks

# Any option that is not named here is refused, so a new one cannot be ignored in silence.
_SUPPORTED = {"examples", "instructions", "max_tokens", "multi", "other", "repair", "schema_column", "split"}
_SAMPLING = {"temperature", "seed"}


class RemoteBackend:
    sees, is_local = False, False

    def __init__(self, endpoint: Endpoint, concurrency: int) -> None:
        if concurrency < 1:
            raise InputError(f"the concurrency must be at least 1, not {concurrency}")
        self.endpoint, self.concurrency = endpoint, concurrency
        supported = _SUPPORTED | _SAMPLING if endpoint.can_sample else _SUPPORTED
        self.support = Support("this endpoint", supported, defaults={"ground": False, "ranker": "none"})

    def description(self) -> dict[str, Any]:
        own = {"model": self.endpoint.model, "endpoint": self.endpoint.url, "concurrency": self.concurrency}
        return dict.fromkeys(("revision", "dtype", "compile_ms")) | own | {"device": "endpoint"}

    def executor(self) -> HttpExecutor:
        return HttpExecutor(self.endpoint, self.concurrency)

    def extraction(self, schema: JsonSchema | None, options: ExtractOptions) -> RemoteTask:
        def form(schema: JsonSchema) -> Form:
            if has_verbatim_marks(schema.normal_form):
                notice = (
                    "an endpoint cannot be held to x-verbatim; what the document lacks is marked for review"
                )
                warnings.warn(notice, stacklevel=2)
            instructions = instructions_for(schema, options.instructions)
            return Form(schema, instructions, worked_examples(schema, options.examples), self.endpoint)

        column = options.schema_column
        forms = RowSchemas(column, None if schema is None else form(schema), form)
        own = {"schema_sha256": schema and schema.sha256} | ({"schema_column": column} if column else {})
        return RemoteTask(forms.of, options, self.description() | own)

    def answering(self, constraint: AnyConstraint, options: GenerateOptions) -> RemoteTask:
        form = Form(constraint, answer_instructions(constraint, options.instructions), (), self.endpoint)
        return RemoteTask(lambda _: form, options, self.description() | {"schema_sha256": constraint.sha256})

    def classification(self, labels: LabelSet, options: ClassifyOptions) -> RemoteTask:
        is_multi, names = options.multi, labels.names
        pairs = zip(names, labels.descriptions, strict=True)
        lines = [
            f"Give the document {'all the labels that apply' if is_multi else 'one of these labels'}:",
            *(f"- {name}: {description}" if description else f"- {name}" for name, description in pairs),
            None if labels.other is None else f"If no other fits, answer {names[labels.other]}.",
            options.instructions,
        ]
        several = {"type": "array", "items": {"enum": list(names)}, "minItems": 1, "uniqueItems": True}
        answers = [(text, [names[at] for at in chosen]) for text, chosen in labels.examples]
        examples = [
            (text, json.dumps(own if is_multi else own[0], ensure_ascii=False)) for text, own in answers
        ]
        constraint = JsonSchema(several) if is_multi else labels.choices
        form = Form(constraint, "\n".join(filter(None, lines)), examples, self.endpoint)
        own = {"schema_sha256": labels.choices.sha256, "labels": len(labels), "ranker": options.ranker}
        return RemoteTask(lambda _: form, options, self.description() | own)
