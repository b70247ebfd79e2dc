"""What a server is told for one constraint, and how its reply becomes an answer."""

import json
import re
from collections.abc import Sequence
from decimal import Decimal
from itertools import accumulate
from typing import Any

from constrain.endpoints.endpoint import EndpointReply
from constrain.errors import InputError
from constrain.extraction.evidence import example_values
from constrain.extraction.generate.output import Output, TokenEvidence
from constrain.grammar.text import Choices, Regex
from constrain.jobs.finishing import Finisher
from constrain.jobs.sources import AnyConstraint
from constrain.results.values import Path
from constrain.schema import JsonSchema
from constrain.schema.files import unique_members
from constrain.schema.outbound import Outbound
from constrain.schema.subschema import json_text

_LARGEST_EXPONENT = 400  # table outputs write a number with all its digits
# A server that ignores the schema may put a thought before the JSON, or a code fence around it.
_DRESSING = re.compile(r"\s*(?:<think>.*?</think>\s*)?(?:```\w*(.*)```\s*|(.*))", re.DOTALL)


class Form:
    def __init__(
        self,
        constraint: AnyConstraint,
        instructions: str,
        examples: Sequence[tuple[str, str]],
        finisher: Finisher | None = None,
    ) -> None:
        """Each example is a text, and its answer as JSON. Only extraction has a `finisher`."""
        self.constraint, self.instructions, self.finisher = constraint, instructions, finisher
        self.schema = _as_schema(constraint)
        with self.schema.named_errors():
            self.schema.lower()
            ways = [
                Outbound(self.schema.normal_form, *how)
                for how in ((True, True), (True, False), (False, False))
            ]
        # If the server turns one down, the next has no patterns or bounds, and the last is not strict.
        self.ways = [*{(json_text(way.schema), way.is_strict): way for way in ways}.values()]
        self.example_values = example_values(answer for _, answer in examples)
        self.examples = [turn for text, answer in examples for turn in (text, self.outbound.wrapped(answer))]

    @property
    def outbound(self) -> Outbound:
        return self.ways[0]

    def read(self, reply: str) -> tuple[str, str | None]:
        """The answer as one line of JSON, and the validator's objection. Other text becomes a JSON string."""
        try:
            data = json.loads(
                _undressed(reply),
                parse_float=_number,
                parse_constant=_no_constant,
                object_pairs_hook=unique_members,
            )
            text = json_text(self.outbound.restored(data))
            return text, self.schema.objection(text)
        except (ValueError, ArithmeticError, RecursionError) as error:
            return json.dumps(reply), f"it is not JSON: {error}"

    def token_evidence(self, reply: EndpointReply, answer: str) -> dict[Path, TokenEvidence]:
        """For each value of the reply's `answer`. It has probabilities if the server gave them."""
        spelled, own = (
            b"".join(data for data, _ in reply.tokens),
            _undressed(reply.text).strip().encode(errors="replace"),
        )
        found = Output(answer.encode()).by_value()
        if (start := spelled.rfind(own)) >= 0:
            offsets = accumulate((len(data) for data, _ in reply.tokens), initial=-start)
            rated = Output(own, [*offsets], [log_prob for _, log_prob in reply.tokens]).by_value()
            found |= {self.outbound.unwrapped(path): field for path, field in reversed(rated.items())}
        return found


def _undressed(reply: str) -> str:
    found = _DRESSING.fullmatch(reply)
    assert found
    return found[1] or found[2] or ""


def _as_schema(constraint: AnyConstraint) -> JsonSchema:
    if isinstance(constraint, Choices):
        return JsonSchema({"enum": list(constraint.labels)})
    if isinstance(constraint, Regex):
        return JsonSchema({"type": "string", "pattern": f"^(?:{constraint.pattern})$"})
    if not isinstance(constraint, JsonSchema):
        raise InputError("an endpoint cannot be held to a grammar; use a schema or a pattern")
    return constraint


def _number(text: str) -> Decimal:
    if abs(Decimal(text).adjusted()) > _LARGEST_EXPONENT:
        raise ValueError(f"{text[:40]} is out of range")
    return Decimal(text)


def _no_constant(name: str) -> Any:
    raise ValueError(f"{name} is not a JSON number")
