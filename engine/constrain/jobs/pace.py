"""How far the documents in progress have got, judged by the tokens that the model has computed for them."""

_CHARACTERS_A_TOKEN, _TOKENS_BESIDE = 3, 200  # before a document has finished, a guess at what one takes
_FIRST_GUESS = 1.5


class Pace:
    def __init__(self) -> None:
        self._computed, self._guessed = _FIRST_GUESS, 1.0

    def note(self, characters: int, computed: int) -> None:
        """A document has finished."""
        if computed:
            self._computed += computed
            self._guessed += _guess(characters)

    def share(self, characters: int, computed: int) -> float:
        """It slows down near 1, so that a document which takes longer than expected still moves."""
        expected = _guess(characters) * self._computed / self._guessed
        return float(computed / (computed**3 + expected**3) ** (1 / 3))


def _guess(characters: int) -> float:
    return characters / _CHARACTERS_A_TOKEN + _TOKENS_BESIDE
