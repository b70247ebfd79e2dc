"""A conversation as tokens, in the model's chat template.

A special token's name in a user's text is tokenised as plain text, so a document cannot end its own turn.
"""

import re
from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from jinja2 import TemplateError

from constrain.documents import Problem
from constrain.errors import InputError, ModelError
from constrain.runtime.model.checkpoint import Checkpoint

# The template is rendered with numbered marks in place of the messages. What lies between is its own text.
MARK = re.compile("\ue000(\\d+)\ue001")

_OPEN_THOUGHT, CLOSE_THOUGHT = "<think>", "</think>"
_THINK_FIRST = "Let me think it through first.\n"


def mark(number: int) -> str:
    return f"\ue000{number}\ue001"


class Chat:
    """Prompts that share a prefix: the instructions, then each example as a question and its answer."""

    def __init__(
        self,
        checkpoint: Checkpoint,
        instructions: str,
        examples: Sequence[tuple[str, str]],
        headings: tuple[str, str] = ("Document", "JSON"),
        tools: list[Any] | None = None,
    ) -> None:
        """`headings` stand above each question and each answer if the model has no chat template."""
        self._headings, self._tools = headings, tools
        self._checkpoint, self._tokenizer = checkpoint, checkpoint.tokenizer
        self._texts = [instructions, *(text.strip() for example in examples for text in example)]
        self._templates: dict[tuple[int, bool, int], list[str]] = {}
        self._control_tokens = {
            token
            for token, entry in self._tokenizer.added_tokens_decoder.items()
            # Some control tokens, such as Qwen's <think> and <tool_call>, are not marked as special.
            if entry.special
            or token in self._tokenizer.all_special_ids
            or re.fullmatch("<.+>", entry.content)
        }

    @cached_property
    def prefix(self) -> tuple[int, ...]:
        """The prompt for an empty text. All but its last few tokens begin every other."""
        return tuple(self.tokens(""))

    @property
    def prefix_size(self) -> int:
        return len(self.prefix)

    def check_prefix(self, contents: str) -> None:
        """Raises InputError if the prefix alone fills the context."""
        size, checkpoint = self.prefix_size, self._checkpoint
        if size >= checkpoint.context:
            raise InputError(
                f"{contents} take {size:,} tokens, "
                f"and the context of {checkpoint.name} holds {checkpoint.context:,}"
            )

    @cached_property
    def has_thought_tags(self) -> bool:
        """Whether this is a reasoning model, whose template ends by opening or closing a thought."""
        return self._render(1, thinking=False).rstrip().endswith((_OPEN_THOUGHT, CLOSE_THOUGHT))

    @cached_property
    def after_thought(self) -> list[int]:
        if self.has_thought_tags:
            return list(self._tokenizer.encode(f"\n{CLOSE_THOUGHT}\n\n", add_special_tokens=False))
        return self._checkpoint.encode_in_mid_text([f"\n\n{self._headings[1]}:\n"])[0]

    def prompt(
        self,
        turns: Sequence[str],
        context: int,
        answer_tokens: int = 1,
        lead: str = "",
        thinking: bool = False,
        pictures: Sequence[bytes] = (),
    ) -> list[int] | Problem:
        """Like `tokens`, but a Problem if they leave no room for `answer_tokens` in `context`."""
        # A text that would not fit even if every token were the longest one is not worth tokenising.
        length = sum(map(len, turns))
        hopeless = length > context * self._checkpoint.vocabulary.longest_token
        tokens = [] if hopeless else self.tokens(*turns, lead=lead, thinking=thinking, pictures=pictures)
        if not hopeless and len(tokens) + answer_tokens <= context:
            return tokens
        size = f"{length:,} characters" if hopeless else f"{len(tokens):,} tokens"
        size += f" and its answer needs {answer_tokens:,}" if not hopeless and len(tokens) < context else ""
        limit = "the context" if context == self._checkpoint.context else "the free memory"
        return Problem("too_long", f"the prompt has {size}, and {limit} holds {context:,} tokens")

    def tokens(
        self, *turns: str, lead: str = "", thinking: bool = False, pictures: Sequence[bytes] = ()
    ) -> list[int]:
        """`turns` are a question, then any answers and further questions. `lead` begins the answer.

        `pictures` go with the first question.
        """
        tokens = self._text_tokens(turns, self._template(len(turns), thinking, len(pictures)), lead)
        if not pictures:
            return tokens
        vision = self._checkpoint.vision
        if tokens.count(vision.placeholder) != len(pictures):
            raise ModelError(f"the chat template of {self._checkpoint.name!r} has no place for pictures")
        spelled = map(vision.tokens, pictures)
        return [
            expanded
            for token in tokens
            for expanded in (next(spelled) if token == vision.placeholder else [token])
        ]

    def _text_tokens(self, turns: Sequence[str], template: list[str], lead: str) -> list[int]:
        texts = [*self._texts, *map(str.strip, turns)]
        # The pieces alternate between the template's own text and the user's.
        pieces = [texts[int(piece)] if index % 2 else piece for index, piece in enumerate(template)]
        pieces[-1] += lead
        if not self._tokenizer.is_fast:  # it gives no offsets, so each piece is tokenised by itself
            return [token for index, piece in enumerate(pieces) for token in self._encode_piece(piece, index)]
        ends, whole = [], ""
        for piece in pieces:
            whole += piece
            ends.append(len(whole))
        encoded = self._tokenizer(whole, add_special_tokens=False, return_offsets_mapping=True, verbose=False)
        tokens: list[int] = []
        for token, (start, end) in zip(encoded["input_ids"], encoded["offset_mapping"], strict=True):
            is_users = token in self._control_tokens and bisect_right(ends, (start + end) // 2) % 2
            tokens += self._as_text(whole[start:end]) if is_users else [token]
        return tokens

    def _as_text(self, control: str) -> list[int]:
        tokens = self._checkpoint.encode(control)
        if self._control_tokens.isdisjoint(tokens) or len(control) < 2:
            return tokens
        return self._checkpoint.encode(control[:-1]) + self._checkpoint.encode(control[-1])

    def _encode_piece(self, piece: str, index: int) -> list[int]:
        if index % 2:
            return self._checkpoint.encode(piece)
        return list(self._tokenizer.encode(piece, add_special_tokens=False))

    def _template(self, count: int, thinking: bool, pictures: int) -> list[str]:
        if (count, thinking, pictures) not in self._templates:
            text = self._render(count, thinking, pictures)
            is_open = text.rstrip().endswith(_OPEN_THOUGHT)
            if thinking and not is_open:
                text += f"{_OPEN_THOUGHT}\n" if self.has_thought_tags else _THINK_FIRST
            elif is_open and not thinking:  # some templates cannot turn thinking off
                text += f"\n{CLOSE_THOUGHT}\n\n"
            self._templates[count, thinking, pictures] = MARK.split(text)
        return self._templates[count, thinking, pictures]

    def _render(self, count: int, thinking: bool, pictures: int = 0) -> str:
        marks = [*map(mark, range(len(self._texts) + count))]
        instructions, *turns = marks
        if not self._tokenizer.chat_template:
            question, answer = self._headings
            pairs = (
                mark if i % 2 else f"\n\n{question}:\n{mark}\n\n{answer}:\n" for i, mark in enumerate(turns)
            )
            return (self._tokenizer.bos_token or "") + instructions + "".join(pairs)
        messages: list[dict[str, Any]] = [
            {"role": "assistant" if i % 2 else "user", "content": mark} for i, mark in enumerate(turns)
        ]
        with_system: list[dict[str, Any]] = [{"role": "system", "content": instructions}, *messages]
        without = [{"role": "user", "content": f"{instructions}\n\n{turns[0]}"}, *messages[1:]]
        cause = "it leaves out some of the messages"
        # Some templates refuse or drop a system message.
        for attempt in (with_system, without) if self._texts[0] else (messages,):
            if self._checkpoint.sees:  # a vision model's template takes each message as a list
                attempt = [
                    {**message, "content": [{"type": "text", "text": message["content"]}]}
                    for message in attempt
                ]
                attempt[-count]["content"][:0] = [{"type": "image"}] * pictures
            try:
                text: str = self._tokenizer.apply_chat_template(
                    attempt,
                    tools=self._tools,
                    tokenize=False,
                    add_generation_prompt=True,
                    enable_thinking=thinking,
                )
            except (TemplateError, TypeError) as error:
                cause = str(error)
                continue
            if all(mark in text for mark in (marks if self._texts[0] else turns)):
                return text
        raise ModelError(f"the chat template of {self._checkpoint.name!r} cannot be used: {cause}")
