"""Letting the model write free text before its constrained answer."""

from collections.abc import Sequence

from constrain.grammar.text import Regex
from constrain.jobs.prompts.chat import CLOSE_THOUGHT, Chat
from constrain.runtime.decoding.generation import Decoding, Generation
from constrain.runtime.engine import Engine
from constrain.runtime.plans import Plan

# A reasoning model ends its thought with a closing tag. Any other model is done when it begins the JSON.
_UP_TO_TAG = Regex(rf"(?![\s\S]*{CLOSE_THOUGHT}[\s\S])[\s\S]*")
_UP_TO_JSON = Regex(r'[^{]*(?:\{"?)?')


def think(
    engine: Engine, chat: Chat, prompt: list[int], decoding: Decoding, pictures: Sequence[bytes]
) -> Plan[tuple[str, list[int]]]:
    """Returns the thought, and the prompt for the answer, which is `prompt` followed by the thought."""
    form, end = (_UP_TO_TAG, CLOSE_THOUGHT) if chat.has_thought_tags else (_UP_TO_JSON, "{")
    generation = Generation(prompt, engine.jump_forward(form.sha256, form), decoding, pictures=pictures)
    yield [generation]
    thought = generation.text.decode().partition(end)[0].rstrip().removesuffix("```json").rstrip()
    (tokens,) = engine.checkpoint.encode_in_mid_text([thought])
    return thought.strip(), prompt + tokens + chat.after_thought
