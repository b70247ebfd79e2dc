"""One request's output as it grows: its automaton state, its seed, and when it stops. No tensors."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from time import perf_counter
from typing import Any, Literal, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from constrain.automaton.explanation import ExplainedStep, candidates
from constrain.automaton.scanner import Mask, allows
from constrain.grammar.numbers import FLOAT_DIGITS
from constrain.runtime.decoding.jump_forward import JumpForward
from constrain.runtime.decoding.prompt_lookup import PromptLookup
from constrain.runtime.decoding.repetition import repeating_tail, times_in_document
from constrain.runtime.decoding.request import NOT_NUMBERS, BaseRequest, Stop
from constrain.runtime.decoding.steering import Choice, Steering
from constrain.runtime.scheduling.kv_pool import Slots
from constrain.runtime.scheduling.prefixes import common_length
from constrain.runtime.scheduling.scheduler import Segment

_LONG_NUMBER = re.compile(rb"[\d.]{%d}" % FLOAT_DIGITS)
_ESCAPE = re.compile(rb"\\.")
_ROUNDS_FOR_STEERING = 3  # of a loop. It can end one list, where closing would lose all that follows

_T = TypeVar("_T")


class SampledToken(NamedTuple):
    choice: Choice | None  # None if the mask was empty
    rivals: Sequence[Choice]  # the likeliest tokens of the mask. Empty if the model is certain
    favourite: int  # what the model would have taken without a mask
    is_nan: bool
    log_probs: Callable[[], NDArray[np.float32]]  # of every token. On a GPU, calling it waits for the device


@dataclass(frozen=True)
class Decoding:
    max_tokens: int
    temperature: float = 0.0
    seed: tuple[int, int] = (0, 0)  # the run's, and the request's index in it
    is_json: bool = True
    explain: bool = False
    is_adapted: bool = False


class Generation(BaseRequest):
    """Once `stop` is set, `text` is complete and valid, unless the generation failed or was cancelled."""

    def __init__(
        self,
        prompt: list[int],
        jump_forward: JumpForward,
        decoding: Decoding,
        document: str = "",
        steering: Steering | None = None,
        pictures: Sequence[bytes] = (),
    ) -> None:
        self.pictures, self.is_adapted = pictures, decoding.is_adapted
        self.tokens, self.prompt_length = list(prompt), len(prompt)
        self.temperature, self.explain = decoding.temperature, decoding.explain
        self.steps: list[ExplainedStep] = []  # only if `explain` is set
        self.text = bytearray()
        self.offsets = [0]  # output token i spells text[offsets[i] : offsets[i + 1]]
        self.log_probs: list[float] = []  # by output token; 0 where it was forced
        self.rivals: dict[
            int, Sequence[Choice]
        ] = {}  # for the output tokens that the model was not certain of
        self.cut_at: int | None = None  # where the text that was made up to close it begins
        self.streamed = 0  # how many output tokens a client has already, so that a cut must keep them
        self.mask_seconds = 0.0
        self._jumps, self._automaton = jump_forward, jump_forward.automaton
        self._decoding, self._document, self._steering = decoding, document, steering
        self._states = [self._automaton.start]
        self.settled = len(prompt)  # how many tokens of the last step, draft included, were right
        self._lookup = PromptLookup(document)
        self._draft: list[int] = []
        self._draft_masks: list[Mask] = []
        self._take_forced()

    @property
    def first_output(self) -> int:
        return len(self.tokens) - 1

    def draft(self, most: int) -> int:
        self._draft, self._draft_masks = [], []
        if self.explain:
            return 0
        most = min(most, self._decoding.max_tokens - len(self.log_probs) - 1)
        guessed = self._jumps.tokenise(self._lookup.guess(self.text))[: max(most, 0)]
        if guessed:
            self._timed(self._look_ahead, guessed)
        return len(self._draft)

    def _look_ahead(self, guessed: list[int]) -> None:
        """Keep as much of the guess as is allowed, with the mask at each of its positions."""
        state = self._states[-1]
        self._draft_masks = [self._automaton.mask(state)]
        for token in guessed:
            if not allows(self._draft_masks[-1], token):
                break
            state = self._automaton.advance(state, token)
            self._draft.append(token)
            self._draft_masks.append(self._automaton.mask(state))

    def segments(self, slots: Slots, start: int) -> list[Segment]:
        tokens = (self.tokens[start:] + self._draft)[: len(slots) - start]
        return [Segment(tokens, slots, max(len(slots) - self.first_output, 0))]

    def mask(self) -> Mask:
        return self._timed(self._automaton.mask, self._states[-1])

    def masks(self) -> list[Mask]:
        """For the next token, and for the one after each token of the draft."""
        return self._draft_masks or [self.mask()]

    def step_seed(self, ahead: int = 0) -> int:
        """For a coming token. It depends on the request's seed and position, and not on the batch."""
        position = len(self.log_probs) + ahead
        return int(np.random.SeedSequence([*self._decoding.seed, position]).generate_state(1)[0])

    def verify(self, samples: Sequence[SampledToken]) -> None:
        """Take a sample for each of `masks`, for as long as the output follows the draft."""
        start, draft = len(self.tokens), self._draft
        while not self.stop and (taken := self.tokens[start:]) == draft[: len(taken)]:
            self.accept(samples[len(taken)])
        self.settled = start + common_length(draft, self.tokens[start:])
        self._draft, self._draft_masks = [], []

    def accept(self, sample: SampledToken) -> None:
        if sample.is_nan:
            self.fail(NOT_NUMBERS)
        elif sample.choice:
            self._take(sample.choice, sample)
        else:
            self._close("no_token")

    def _take(self, choice: Choice, sample: SampledToken) -> None:
        if self._steering:
            choice = self._timed(self._steering.choose, choice, sample.rivals, partial(self._ranked, sample))
        token, vocabulary = choice.token, self._automaton.vocabulary
        if self.explain:
            weighed = candidates(sample.log_probs(), self._automaton.allowed(self._states[-1]), chosen=token)
            self.steps.append(ExplainedStep("chosen", vocabulary.token_bytes[token], token, weighed))
        if self._in_long_number() and self._is_digit(sample.favourite) and not self._is_digit(token):
            self._close("loop")  # the number is as long as numbers get, and the model wants more
        elif token in vocabulary.end_tokens:
            self._close("finished")
        else:
            if sample.rivals:
                self.rivals[len(self.log_probs)] = sample.rivals
            self._append(*choice)
            if (keep := self._length_before_loop()) is not None:
                self._close("loop", keep)
            else:
                self._take_forced()

    def _ranked(self, sample: SampledToken) -> Iterator[Choice]:
        log_probs, allowed = sample.log_probs(), self._automaton.allowed(self._states[-1])
        allowed = allowed[allowed < len(log_probs)]
        return (
            Choice(int(token), float(log_probs[token])) for token in allowed[np.argsort(-log_probs[allowed])]
        )

    def _timed(self, work: Callable[..., _T], *arguments: Any) -> _T:
        start = perf_counter()
        result = work(*arguments)
        self.mask_seconds += perf_counter() - start
        return result

    def _append(self, token: int, log_prob: float) -> None:
        self._states.append(self._timed(self._automaton.advance, self._states[-1], token))
        if self._steering:
            self._timed(self._steering.advance, self._automaton.vocabulary.token_bytes[token])
        self.tokens.append(token)
        self.text += self._automaton.vocabulary.token_bytes[token]
        self.offsets.append(len(self.text))
        self.log_probs.append(log_prob)

    def _take_forced(self) -> None:
        # After a long number the model is asked anyway, to learn whether it was done with it.
        is_open = self._in_long_number()
        tokens, completes = ((), False) if is_open else self._timed(self._jumps.forced, self._states[-1])
        room = self._decoding.max_tokens - len(self.log_probs)
        start = len(self.text)
        for token in tokens[:room]:
            self._append(token, 0.0)
        self._note("forced", start)
        # Past the limit, it still finishes if the automaton allows no other ending.
        if completes and (len(tokens) <= room or self._jumps.forced(self._states[-1]).completes):
            self._close("finished")
        elif len(tokens) >= room:
            self._close("limit")

    def _close(self, stop: Stop, keep: int | None = None) -> None:
        keep = len(self.log_probs) if keep is None else keep
        del self.text[self.offsets[keep] :]
        if stop != "finished":
            self.cut_at = len(self.text)
        self.text += self._automaton.ending(self._states[keep])
        self._note("forced" if stop == "finished" else "closing", self.offsets[keep])
        self.stop = stop
        self._states, self._steering = [], None

    def _note(self, kind: Literal["forced", "closing"], start: int) -> None:
        if self.explain and start < len(self.text):
            self.steps.append(ExplainedStep(kind, bytes(self.text[start:])))

    def _in_long_number(self) -> bool:
        if not self._decoding.is_json or not _LONG_NUMBER.fullmatch(self.text[-FLOAT_DIGITS:]):
            return False
        return _ESCAPE.sub(b"", self.text).count(b'"') % 2 == 0  # else the digits are in a string

    def _is_digit(self, token: int) -> bool:
        return self._automaton.vocabulary.spelling(token)[:1].isdigit()

    def _length_before_loop(self) -> int | None:
        """If the model is repeating itself, how many tokens to keep. Otherwise None.

        The repeated text is kept as many times as the document has it, and at least once.
        """
        tail = repeating_tail(self.tokens, self.prompt_length)
        if tail is None:
            return None
        period, length = tail
        unit = self.text[self.offsets[-period - 1] :].decode(errors="ignore")
        true_rounds = times_in_document(unit, self._document)
        if length // period <= true_rounds + (_ROUNDS_FOR_STEERING if self._steering else 0):
            return None

        def to_fill(count: int) -> int:
            return len(self._automaton.ending(self._states[count]))

        now = len(self.log_probs)
        if to_fill(now) < to_fill(now - period):  # the schema asks for more, as minItems does
            return None
        end = now - length + period * max(true_rounds, 1)
        cuts = (cut + period if cut < self.streamed else cut for cut in range(end, end - period, -1))
        return min(cuts, key=to_fill)
