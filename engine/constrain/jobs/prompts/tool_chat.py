"""A conversation with tool calls and their results, as tokens."""

import json
from collections.abc import Sequence
from itertools import groupby
from typing import Any, NamedTuple

from jinja2 import TemplateError

from constrain.documents import Problem
from constrain.jobs.prompts.chat import MARK, Chat, mark
from constrain.runtime.model.checkpoint import Checkpoint
from constrain.schema.subschema import json_text

CALL_TAG = "<tool_call>"


class Said(NamedTuple):
    role: str
    text: str


class Called(NamedTuple):
    id: str
    name: str
    arguments: str


class Returned(NamedTuple):
    id: str  # of the call
    text: str


Entry = Said | Called | Returned


def call_opening(name: str) -> str:
    """How a call begins, up to its arguments."""
    return f'{{"name": {json.dumps(name, ensure_ascii=False)}, "arguments": '


def side(entry: Entry) -> str:
    if isinstance(entry, Said):
        return entry.role
    return "assistant" if isinstance(entry, Called) else "user"


def native_tools(checkpoint: Checkpoint, functions: Sequence[dict[str, Any]]) -> list[Any] | None:
    """The tools for the chat template, if it shows them and asks for JSON calls in tags, as Qwen's does.

    A model chooses its tool far better in the words that it was trained on. What the template writes counts
    as its own text, though, so definitions that hold a control token have to go into the instructions.
    """
    tokenizer = checkpoint.tokenizer
    tools = json.loads(json_text([{"type": "function", "function": function} for function in functions]))
    text = json.dumps(tools, ensure_ascii=False)
    if not tokenizer.chat_template or MARK.search(text):
        return None
    if any(
        token.content in text for token in tokenizer.added_tokens_decoder.values() if token.content.strip()
    ):
        return None
    try:
        shown = tokenizer.apply_chat_template(
            [{"role": "user", "content": "Hi"}], tools=tools, tokenize=False
        )
    except (TemplateError, TypeError):
        return None
    return tools if f'{CALL_TAG}\n{{"name":' in shown else None


class ToolChat(Chat):
    """Calls and results are written into the assistant's and the user's turns, which every template takes."""

    def __init__(
        self, checkpoint: Checkpoint, instructions: str, history: Sequence[Entry], tools: list[Any] | None
    ) -> None:
        """`history` begins and ends on the user's side. `tools` are from `native_tools`."""
        super().__init__(checkpoint, instructions, (), ("Prompt", "Answer"), tools)
        self.before_call = f"{CALL_TAG}\n" if tools else ""
        self.messages: list[str] = []  # the client's own texts
        self._names = {entry.id: entry.name for entry in history if isinstance(entry, Called)}
        self._turns = [
            "\n\n".join(self._marked(entry) for entry in same if not isinstance(entry, Said) or entry.text)
            for _, same in groupby(history, side)
        ]

    def whole(self, context: int, lead: str = "") -> list[int] | Problem:
        return self.prompt(self.messages, context, lead=lead)

    def _marked(self, entry: Entry) -> str:
        """Our own tags around the mark that stands for the entry's text."""
        if isinstance(entry, Called):
            tag, text = "tool_call", f"{call_opening(entry.name)}{entry.arguments or '{}'}}}"
        elif isinstance(entry, Returned):
            lead = "" if self._tools else f"The tool {self._names[entry.id]} returned: "
            tag, text = "tool_response", lead + entry.text
        else:
            tag, text = "", entry.text
        self.messages.append(text)
        marked = mark(len(self.messages))
        return f"<{tag}>\n{marked}\n</{tag}>" if tag and self._tools else marked

    def _render(self, count: int, thinking: bool, pictures: int = 0) -> str:
        texts = [mark(0), *self._turns]
        return MARK.sub(lambda found: texts[int(found[1])], super()._render(len(self._turns), thinking))
