"""How far the documents in progress have got, judged by the tokens that the model has computed for them."""

_CHARACTERS_A_TOKEN, _TOKENS_BESIDE = 3, 200  # before a document has finished, a guess at what one takes
_FIRST_RATIO = 1.5  # of computed tokens to guessed ones


class Pace:
    def __init__(self) -> None:
        self._computed, self._guessed = 0, 0.0  # tokens, for the finished documents

    def note(self, characters: int, computed: int) -> None:
        """A document has finished."""
        if computed:
            self._computed += computed
            self._guessed += _guess(characters)

    def share(self, characters: int, computed: int) -> float:
        """About computed / expected, but it never reaches 1, so a slow document still moves."""
        expected = _guess(characters) * (self._computed / self._guessed if self._computed else _FIRST_RATIO)
        return float(computed / (computed**3 + expected**3) ** (1 / 3))


def _guess(characters: int) -> float:
    return characters / _CHARACTERS_A_TOKEN + _TOKENS_BESIDE
