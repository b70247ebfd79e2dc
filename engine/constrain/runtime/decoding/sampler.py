"""What requests need of a step's log-probabilities, with one transfer to the device and one back.

Each function starts the device on its work and returns at once. Calling the result waits for the answer.
"""

from collections.abc import Callable, Sequence
from itertools import chain, islice

import numpy as np
import torch
from torch import Tensor

from constrain.automaton.scanner import Mask
from constrain.runtime.decoding.generation import Generation, Sample
from constrain.runtime.model.devices import to_device, to_host

_FLOOR = -1e30  # an allowed token beats a forbidden one even if the model gives it no chance at all
_HOTTEST = 1e20  # as good as infinite, and the noise stays finite


@torch.inference_mode()
def choose(log_probs: Tensor, generations: Sequence[Generation]) -> Callable[[], list[list[Sample]]]:
    """`log_probs` is float32, with a row for each mask of each generation.

    It may be wider or narrower than the vocabulary.
    """
    device, masks = log_probs.device, [generation.masks() for generation in generations]
    owners = [(one, ahead) for one, own in zip(generations, masks, strict=True) for ahead in range(len(own))]
    allowed = unpacked([*chain(*masks)], device)[:, : log_probs.shape[1]]
    scores = log_probs[:, : allowed.shape[1]].nan_to_num(_FLOOR, neginf=_FLOOR)
    scores.masked_fill_(~allowed, -torch.inf)
    for row, (generation, ahead) in enumerate(owners):
        if generation.temperature:
            _perturb(scores[row], generation.temperature, generation.step_seed(ahead))
    best, tokens = _largest(scores)
    columns = (tokens, best, log_probs.gather(1, tokens[:, None])[:, 0], _largest(log_probs)[1])
    arriving = to_host(torch.stack([column.float() for column in columns], 1))
    explained = {row: to_host(log_probs[row]) for row, (one, _) in enumerate(owners) if one.explain}

    def samples() -> list[list[Sample]]:
        found = (
            Sample(
                int(token) if score > -np.inf else None,
                log_prob,
                int(favourite),
                explained[row]() if row in explained else (),
            )
            for row, (token, score, log_prob, favourite) in enumerate(arriving().tolist())
        )
        return [list(islice(found, len(own))) for own in masks]

    return samples


@torch.inference_mode()
def look_up(log_probs: Tensor, questions: Sequence[Sequence[int]]) -> Callable[[], list[list[float]]]:
    """For each row, the log-probabilities of some tokens."""
    counts = [len(tokens) for tokens in questions]
    places = np.stack([np.repeat(np.arange(len(counts)), counts), np.fromiter(chain(*questions), np.int64)])
    rows, tokens = to_device(places, log_probs.device)
    arriving = to_host(log_probs[rows, tokens])

    def answers() -> list[list[float]]:
        found = iter(arriving().tolist())
        return [list(islice(found, count)) for count in counts]

    return answers


@torch.inference_mode()
def favourites(log_probs: Tensor) -> Callable[[], list[tuple[int, float]]]:
    """For each row, the likeliest token and its log-probability."""
    best, tokens = _largest(log_probs)
    arriving = to_host(torch.stack([tokens.float(), best], 1))
    return lambda: [(int(token), log_prob) for token, log_prob in arriving().tolist()]


def unpacked(masks: Sequence[Mask], device: torch.device) -> Tensor:
    """As booleans, [mask, token]. They travel as bits."""
    packed = to_device(np.stack(masks).view(np.uint8), device)
    bits = 1 << torch.arange(8, dtype=torch.uint8, device=device)
    return (packed[:, :, None] & bits).flatten(1).bool()


def _largest(rows: Tensor) -> tuple[Tensor, Tensor]:
    """As `rows.max(-1)`. On a CPU, NumPy finds the places several times as fast."""
    places = torch.from_numpy(rows.numpy().argmax(-1)) if rows.is_cpu else rows.argmax(-1)
    return rows.gather(1, places[:, None])[:, 0], places


def _perturb(scores: Tensor, temperature: float, seed: int) -> None:
    """Gumbel noise makes the best score a sample. Rounding that varies with the batch seldom changes it."""
    generator = torch.Generator(scores.device).manual_seed(seed)
    uniform = torch.rand(scores.shape, generator=generator, device=scores.device).clamp_(min=1e-30)
    scores.sub_(uniform.log_().neg_().log_(), alpha=min(temperature, _HOTTEST))
