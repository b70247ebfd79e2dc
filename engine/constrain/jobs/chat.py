"""A conversation as tokens, in the model's chat template. Users' text stays text."""

import re
from bisect import bisect_right
from collections.abc import Sequence

from jinja2 import TemplateError

from constrain.documents import Problem
from constrain.errors import InputError, ModelError
from constrain.runtime.checkpoint import Checkpoint

# The template is rendered around marks, so that we know which characters are its own.
_MARK = re.compile("\ue000(\\d+)\ue001")


class Chat:
    """A fixed opening (instructions, and questions with their answers), and then one more question."""

    def __init__(
        self,
        checkpoint: Checkpoint,
        instructions: str,
        turns: Sequence[tuple[str, str]],
        labels: tuple[str, str] = ("Document", "JSON"),
        lead: str = "",
    ) -> None:
        """`labels` head a question and its answer if there is no chat template. `lead` begins the answer."""
        self._labels = labels
        self._checkpoint, self._tokenizer = checkpoint, checkpoint.tokenizer
        self._texts = [instructions, *(text.strip() for turn in turns for text in turn)]
        self._pieces = _MARK.split(
            self._render([f"\ue000{i}\ue001" for i in range(len(self._texts) + 1)]) + lead
        )
        self._control_tokens = {
            token
            for token, entry in self._tokenizer.added_tokens_decoder.items()
            # Not all are marked special: Qwen's <think> and <tool_call> are not.
            if entry.special
            or token in self._tokenizer.all_special_ids
            or re.fullmatch("<.+>", entry.content)
        }

    def check_opening(self, contents: str) -> None:
        size, checkpoint = len(self.tokens("")), self._checkpoint
        if size >= checkpoint.context:
            raise InputError(
                f"{contents} take {size:,} tokens, "
                f"and the context of {checkpoint.name} holds {checkpoint.context:,}"
            )

    def prompt(self, question: str, context: int, answer_tokens: int = 1) -> list[int] | Problem:
        """The tokens, if they leave room for the answer in a loop with this context."""
        # No need to tokenise a text that even the longest tokens could not fit in.
        hopeless = len(question) > context * self._checkpoint.vocabulary.longest_token
        tokens = [] if hopeless else self.tokens(question)
        if not hopeless and len(tokens) + answer_tokens <= context:
            return tokens
        size = f"{len(question):,} characters" if hopeless else f"{len(tokens):,} tokens"
        size += f" and a label up to {answer_tokens:,}" if not hopeless and len(tokens) < context else ""
        limit = "the context" if context == self._checkpoint.context else "the free memory"
        return Problem("too_long", f"the prompt has {size}, and {limit} holds {context:,} tokens")

    def tokens(self, question: str) -> list[int]:
        texts = [*self._texts, question.strip()]
        # Even pieces are the template's, odd ones are the users'.
        pieces = [texts[int(piece)] if index % 2 else piece for index, piece in enumerate(self._pieces)]
        if not self._tokenizer.is_fast:  # no offsets, so each piece goes alone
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

    def _render(self, marks: list[str]) -> str:
        instructions, *turns = marks
        if not self._tokenizer.chat_template:
            question, answer = self._labels
            pairs = (
                mark if i % 2 else f"\n\n{question}:\n{mark}\n\n{answer}:\n" for i, mark in enumerate(turns)
            )
            return (self._tokenizer.bos_token or "") + instructions + "".join(pairs)
        messages = [
            {"role": "assistant" if i % 2 else "user", "content": mark} for i, mark in enumerate(turns)
        ]
        with_system = [{"role": "system", "content": instructions}, *messages]
        without = [{"role": "user", "content": f"{instructions}\n\n{turns[0]}"}, *messages[1:]]
        cause = "it leaves out some of the messages"
        # Some templates refuse or drop a system message.
        for attempt in (with_system, without) if self._texts[0] else (messages,):
            try:
                text: str = self._tokenizer.apply_chat_template(
                    attempt, tokenize=False, add_generation_prompt=True, enable_thinking=False
                )
            except (TemplateError, TypeError) as error:
                cause = str(error)
                continue
            if all(mark in text for mark in (marks if self._texts[0] else turns)):
                return text
        raise ModelError(f"the chat template of {self._checkpoint.name!r} cannot be used: {cause}")
