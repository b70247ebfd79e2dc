"""A generation that passes on its text as it grows, and never takes any of that back."""

from codecs import getincrementaldecoder
from collections.abc import Callable

from constrain.runtime.decoding.generation import Decoding, Generation, SampledToken
from constrain.runtime.decoding.jump_forward import JumpForward
from constrain.runtime.decoding.repetition import repeated_length


class StreamedGeneration(Generation):
    """The pieces that `on_text` gets, followed by `rest`, are exactly the final text.

    `on_text` returns True to cancel the generation.
    """

    def __init__(
        self,
        prompt: list[int],
        jump_forward: JumpForward,
        decoding: Decoding,
        document: str,
        on_text: Callable[[str], bool],
    ) -> None:
        self._on_text, self._decoder = on_text, getincrementaldecoder("utf-8")()
        super().__init__(prompt, jump_forward, decoding, document)

    def accept(self, sample: SampledToken) -> None:
        super().accept(sample)
        if self.stop:
            return
        # Tokens that repeat earlier ones wait until the model moves on, since a loop would be cut there.
        end = len(self.log_probs) - repeated_length(self.tokens, self.prompt_length)
        if end > self.streamed:
            data, self.streamed = self.text[self.offsets[self.streamed] : self.offsets[end]], end
            if (piece := self._decoder.decode(data)) and self._on_text(piece):
                self.cancel()

    def rest(self) -> str:
        """Call it once, when the generation has stopped."""
        return self._decoder.decode(self.text[self.offsets[self.streamed] :], final=self.stop != "cancelled")
