"""The constraint that a vLLM request brings in its extra arguments."""

import logging
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

from constrain.automaton import Automaton, Vocabulary, compile
from constrain.errors import ConstraintError
from constrain.grammar.gbnf import Grammar
from constrain.grammar.text import Choices, Regex
from constrain.integrations.masking import MaskCursor
from constrain.jobs.sources import AnyConstraint
from constrain.schema import JsonSchema
from constrain.schema.files import parse_json
from constrain.schema.load import checked_schema
from constrain.schema.subschema import exact, json_text

_PREFIX = "constrain_"
_MOST_KEPT = 64
PROMPT_END = 8  # tokens; a thought that was closed before them belongs to an earlier turn


def _choices(text: str) -> Choices:
    if not isinstance(labels := parse_json(text), list):
        raise ConstraintError("the choices are a JSON list of labels")
    return Choices(labels)


# Requests are not trusted, so each reader takes the constraint's text, and never a file or class name.
_READERS: dict[str, Callable[[str], AnyConstraint]] = {
    "constrain_schema": lambda text: JsonSchema(checked_schema(parse_json(text))),
    "constrain_regex": Regex,
    "constrain_grammar": Grammar,
    "constrain_choices": _choices,
}


def _asked(params: Any) -> tuple[str, str] | None:
    given = {name: value for name, value in (params.extra_args or {}).items() if name.startswith(_PREFIX)}
    if len(given) > 1 or given.keys() - _READERS.keys():
        raise ConstraintError(f"give one of {', '.join(_READERS)}, not {' and '.join(given)}")
    for name, value in given.items():
        return name, value if isinstance(value, str) else json_text(exact(value))
    return None


@lru_cache(maxsize=_MOST_KEPT)
def _constraint(name: str, text: str) -> AnyConstraint:
    constraint = _READERS[name](text)
    constraint.lower()
    return constraint


def check_request(params: Any) -> None:
    """Raises ValueError, which vLLM's server answers with a 400."""
    if asked := _asked(params):
        _constraint(*asked)


class Constraints:
    """Automata for the served model, shared by the requests that bring the same constraint."""

    def __init__(self, vllm_config: Any) -> None:
        from vllm.tokenizers import cached_tokenizer_from_config

        model = vllm_config.model_config
        ends = model.try_get_generation_config().get("eos_token_id") or []
        tokenizer = cached_tokenizer_from_config(model)
        self._vocabulary = Vocabulary.from_tokenizer(tokenizer, ends if isinstance(ends, list) else [ends])
        # Without a reasoning parser, a thought would be a part of the reply, so the model may have none.
        reasoning = getattr(vllm_config, "reasoning_config", None)
        has_parser = reasoning and reasoning.reasoning_parser and reasoning.enabled
        self._thought_end = (
            tuple(reasoning.natural_reasoning_end_token_ids) if reasoning and has_parser else ()
        )
        self._automaton = lru_cache(maxsize=_MOST_KEPT)(self._compile)

    def start(self, params: Any) -> MaskCursor | None:
        try:
            asked = _asked(params)
            automaton = self._automaton(*asked) if asked else None
        except ConstraintError as error:
            # Raising here would stop vLLM's engine. The empty pattern ends only this request.
            logging.getLogger(__name__).error("a request gets an empty reply: %s", error)
            automaton = self._automaton("constrain_regex", "")
        return MaskCursor(automaton, automaton.start) if automaton else None

    def after_prompt(self, cursor: MaskCursor, last_tokens: Sequence[int]) -> MaskCursor:
        """The mask waits for the end of the model's thought, unless the prompt has just closed that."""
        end, last = self._thought_end, tuple(last_tokens[-PROMPT_END:])
        is_closed = any(last[at : at + len(end)] == end for at in range(len(last)))
        return cursor if is_closed else cursor._replace(thought_end=end)

    def _compile(self, name: str, text: str) -> Automaton:
        return compile(_constraint(name, text), self._vocabulary)
