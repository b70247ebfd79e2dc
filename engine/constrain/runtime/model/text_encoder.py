"""A small transformer that gives each token of a text a state. Learned fields and labels both build on it."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from itertools import chain, pairwise
from math import ceil
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from safetensors.torch import save
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from constrain.runtime.cpu.linear import use_fast_kernels
from constrain.runtime.model.checkpoint import LOCAL_CODE, configured, loading
from constrain.runtime.model.downloads import locate

Indices = NDArray[np.int64]

_WINDOW, _MARGIN = 224, 16  # tokens. A window also sees a margin of each of its neighbours
_MOST_PADDING, _BATCH_TOKENS = 128, 1024  # of the windows that go through the network together
_HIDDEN = -1e4  # what attention adds to the score of padding


class Tokens(NamedTuple):
    ids: Indices
    ends: Indices  # in the text


class _Window(NamedTuple):
    """Positions among the tokens of all the texts."""

    seen: range
    own: range


class TextEncoder(nn.Module):
    """Its table of token embeddings is most of its weights. That stays as it is, and copies share it."""

    def __init__(self, name: str, revision: str | None = None) -> None:
        from transformers import AutoModel

        super().__init__()
        with loading(name):
            snapshot = configured(locate(name, revision))
            folder, self.name, self.revision = snapshot.with_weights(), name, snapshot.commit
            self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
            self._tokenizer.no_padding()
            self._tokenizer.no_truncation()
            if len(marks := self._tokenizer.encode("").ids) != 2:
                raise ValueError("it is no encoder like BERT, which marks a text's start and end")
            # In windows this short, plain attention is twice as fast on a CPU as the fused kernel.
            self.layers: Any = AutoModel.from_pretrained(
                folder, dtype="auto", attn_implementation="eager", **LOCAL_CODE
            )
        self._table: Tensor = self.layers.get_input_embeddings().weight.data
        self._opening, self._closing = self._table[marks].float()[:, None]
        self.layers.set_input_embeddings(None)
        self.layers.pooler = None
        self.layers.float()
        for module in self.layers.modules():
            if isinstance(module, nn.Dropout):  # on a CPU it would take a third of the time
                module.p = 0.0
        self.width: int = self._table.shape[1]
        self._window = min(_WINDOW, self.layers.config.max_position_embeddings - 2 * _MARGIN - 4)

    def __deepcopy__(self, copies: dict[int, Any]) -> "TextEncoder":
        copy = object.__new__(TextEncoder)
        copies |= {id(self): copy, id(self._table): self._table, id(self._tokenizer): self._tokenizer}
        vars(copy).update(deepcopy(vars(self), copies))
        return copy

    def shorten(self) -> None:
        """Drops the last third of the layers, which sum a text up and tell its words apart less well."""
        depth = self.layers.config.num_hidden_layers
        for stack in [part for part in self.layers.modules() if isinstance(part, nn.ModuleList)]:
            if len(stack) == depth:
                del stack[ceil(2 * depth / 3) :]

    def for_reading(self, device: torch.device, dtype: torch.dtype) -> None:
        """Gives up training for speed."""
        use_fast_kernels(self.eval().requires_grad_(False).to(device, dtype).layers)

    def computing_in(self, dtype: torch.dtype) -> torch.autocast:
        """For training, in which the weights themselves stay in float32."""
        return torch.autocast(self.layers.device.type, torch.bfloat16, enabled=dtype == torch.bfloat16)

    def tokens(self, text: str) -> Tokens:
        encoded = self._tokenizer.encode(text, add_special_tokens=False)
        ends = np.fromiter((end for _, end in encoded.offsets), np.int64)
        return Tokens(np.array(encoded.ids, np.int64), ends)

    def embeddings(self, texts: Sequence[Indices]) -> Tensor:
        """Of the tokens of all the texts, in one run."""
        return self._table[torch.from_numpy(np.concatenate(texts))].to(self.layers.device, torch.float32)

    def forward(self, embeddings: Tensor, lengths: Sequence[int]) -> tuple[Tensor, Tensor]:
        """The state of each token, and one for each text. A long text is read in windows.

        A text's state is the mean of those of its windows' opening tokens.
        """
        ends, device = np.cumsum([0, *lengths]).tolist(), embeddings.device
        by_text = [[*self._windows(*span)] for span in pairwise(ends)]
        windows = [*chain(*by_text)]
        rows = torch.cat([embeddings, self._opening.to(device), self._closing.to(device)])
        rows, states, done = rows.to(self.layers.dtype), [], 0
        is_mixed = torch.is_autocast_enabled(device.type)
        dtype = torch.get_autocast_dtype(device.type) if is_mixed else rows.dtype
        token_rows, opening_rows = np.empty(ends[-1], np.int64), np.empty(len(windows), np.int64)
        for batch in _batches([len(window.seen) for window in windows]):
            taken = [torch.tensor([ends[-1], *windows[at].seen, ends[-1] + 1]) for at in batch]
            positions = pad_sequence(taken, batch_first=True, padding_value=-1).to(device)
            hidden = (_HIDDEN * (positions < 0)).to(dtype)[:, None, None]
            output = self.layers(inputs_embeds=rows[positions], attention_mask=hidden)
            states.append(output.last_hidden_state.flatten(0, 1))
            for at in batch:
                seen, own = windows[at]
                token_rows[own.start : own.stop] = np.arange(own.start, own.stop) + done + 1 - seen.start
                opening_rows[at], done = done, done + positions.shape[1]
        joined = torch.cat(states).float()
        openings = joined[torch.from_numpy(opening_rows)].split_with_sizes([*map(len, by_text)])
        return joined[torch.from_numpy(token_rows)], torch.stack([own.mean(0) for own in openings])

    def _windows(self, start: int, end: int) -> Iterator[_Window]:
        count = max(ceil((end - start) / self._window), 1)
        for first, last in pairwise(start + (end - start) * at // count for at in range(count + 1)):
            yield _Window(range(max(first - _MARGIN, start), min(last + _MARGIN, end)), range(first, last))


def write_weights(network: nn.Module, path: Path) -> None:
    """In half the size that they are trained in."""
    weights = network.state_dict().items()
    path.write_bytes(save({name: own.to("cpu", torch.float16).contiguous() for name, own in weights}))


def _batches(lengths: Sequence[int]) -> list[list[int]]:
    """Windows of about one length go together, since padding costs as much as text."""
    batches: list[list[int]] = []
    longest = padding = 0
    for at in sorted(range(len(lengths)), key=lambda at: -lengths[at]):
        padding += longest - lengths[at]
        if not batches or padding > _MOST_PADDING or len(batches[-1]) * (longest + 2) >= _BATCH_TOKENS:
            batches.append([])
            longest, padding = lengths[at], 0
        batches[-1].append(at)
    return batches
