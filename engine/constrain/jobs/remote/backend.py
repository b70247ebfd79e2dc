"""The tasks and the executor of a model behind an endpoint, and the options that it can honour."""

import json
import warnings
from functools import partial
from typing import Any

from constrain.endpoints.endpoint import Endpoint
from constrain.endpoints.executor import HttpExecutor
from constrain.errors import InputError
from constrain.extraction.row_schemas import RowSchemas
from constrain.jobs.classify.labels import LabelSet
from constrain.jobs.finishing import Finisher
from constrain.jobs.options import (
    ClassifyOptions,
    ExtractOptions,
    GenerateOptions,
    JobOptions,
    SoftDefault,
    Support,
)
from constrain.jobs.prompts.instructions import answer_instructions, instructions_for, worked_examples
from constrain.jobs.remote.forms import Form
from constrain.jobs.remote.task import RemoteTask
from constrain.schema import JsonSchema
from constrain.schema.verbatim import has_verbatim_marks

# Any option that is not named here is refused, so a new one cannot be ignored in silence.
_SUPPORTED = {
    "adapter",
    "examples",
    "instructions",
    "match",
    "max_tokens",
    "multi",
    "other",
    "repair",
    "rule",
    "rules",
    "schema_column",
    "split",
}
_SAMPLING = {"temperature", "seed"}


class RemoteBackend:
    sees, is_local = False, False

    def __init__(self, endpoint: Endpoint, concurrency: int) -> None:
        if concurrency < 1:
            raise InputError(f"the concurrency must be at least 1, not {concurrency}")
        self.endpoint, self.concurrency = endpoint, concurrency
        supported = _SUPPORTED | _SAMPLING if endpoint.can_sample else _SUPPORTED
        supported = supported | {"min_confidence"} if endpoint.can_rate else supported
        self.support = Support("this endpoint", supported, defaults={"ground": False, "ranker": "none"})

    def description(self) -> dict[str, Any]:
        own = {"model": self.endpoint.model, "endpoint": self.endpoint.url, "concurrency": self.concurrency}
        return dict.fromkeys(("revision", "dtype", "compile_ms")) | own | {"device": "endpoint"}

    def executor(self) -> HttpExecutor:
        return HttpExecutor(self.endpoint, self.concurrency)

    def task(self, constraint: Any, options: JobOptions) -> RemoteTask:
        if isinstance(options, ExtractOptions):
            set_up = partial(self._extraction_form, options)
            forms = RowSchemas(options.schema_column, constraint and set_up(constraint), set_up)
            return RemoteTask(constraint, options, forms.of, self.description())
        if isinstance(options, GenerateOptions):
            form = Form(constraint, answer_instructions(constraint, options.instructions), ())
        else:
            # Only extracted values get a confidence.
            if options.min_confidence and not isinstance(options.min_confidence, SoftDefault):
                raise InputError("this endpoint cannot honour --min-confidence")
            form = self._label_form(options, constraint)
        return RemoteTask(constraint, options, lambda _: form, self.description())

    def _extraction_form(self, options: ExtractOptions, schema: JsonSchema) -> Form:
        if has_verbatim_marks(schema.normal_form):
            notice = "an endpoint cannot be held to x-verbatim; what the document lacks is marked for review"
            warnings.warn(notice, stacklevel=2)
        instructions = instructions_for(schema, options.instructions)
        return Form(
            schema, instructions, worked_examples(schema, options.examples), Finisher(schema, options)
        )

    def _label_form(self, options: ClassifyOptions, labels: LabelSet) -> Form:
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
        return Form(constraint, "\n".join(filter(None, lines)), examples)
