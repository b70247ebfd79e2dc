"""A request for one pass through a small model, which many documents share."""

from collections.abc import Callable, Iterable, Sequence
from typing import Generic, TypeVar

from constrain.runtime.decoding.request import BaseRequest

_Input = TypeVar("_Input")
_Output = TypeVar("_Output")


class Batched(BaseRequest, Generic[_Input, _Output]):
    """One document's inputs. Up to `batch_size` requests with the same function are served by one call."""

    def __init__(
        self,
        function: Callable[[Sequence[_Input]], Iterable[_Output]],
        inputs: Sequence[_Input],
        batch_size: int,
    ) -> None:
        self.function, self.inputs, self.batch_size = function, inputs, batch_size
        self.outputs: list[_Output] = []  # one for each input, once it has stopped
