"""What requests need of a step's log-probabilities, with one transfer to the device and one back.

Each function starts the device on its work and returns at once. Calling the result waits for the answer.
"""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain, islice
from math import isnan

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from constrain.automaton.scanner import Mask, allows
from constrain.runtime.decoding.generation import Generation, SampledToken
from constrain.runtime.decoding.steering import Choice
from constrain.runtime.model.devices import to_device, to_host

_FLOOR = -1e30  # an allowed token beats a forbidden one even if the model gives it no chance at all
_CERTAIN = -0.02  # a log-probability above which a token's rivals are of no interest
_RIVALS = 8
_HOTTEST = 1e20  # as good as infinite, and the noise stays finite


@torch.inference_mode()
def choose(log_probs: Tensor, generations: Sequence[Generation]) -> Callable[[], list[list[SampledToken]]]:
    """`log_probs` is float32, with a row for each mask of each generation.

    It may be wider or narrower than the vocabulary.
    """
    by_generation = [generation.masks() for generation in generations]
    pairs = zip(generations, by_generation, strict=True)
    owners, masks = (
        [(generation, ahead) for generation, own in pairs for ahead in range(len(own))],
        [*chain(*by_generation)],
    )
    best, favourites = _largest(log_probs)
    rows = list(range(len(masks)))
    if log_probs.is_cpu:  # most rows are certain of an allowed token, and a CPU can skip those without a wait
        tops = zip(owners, masks, best.tolist(), favourites.tolist(), strict=True)
        rows = [
            row
            for row, ((generation, _), mask, log_prob, token) in enumerate(tops)
            if generation.temperature or not (log_prob > _CERTAIN and allows(mask, token))
        ]
    some = log_probs if len(rows) == len(masks) else log_probs[rows]
    masked = _under_masks(some, [masks[row] for row in rows], [owners[row] for row in rows]) if rows else list
    arriving = to_host(torch.stack([favourites.float(), best], 1))

    def samples() -> list[list[SampledToken]]:
        choices, found = dict(zip(rows, masked(), strict=True)), []
        for row, (favourite, log_prob) in enumerate(arriving().tolist()):
            choice, rivals = choices.get(row) or (Choice(int(favourite), log_prob), ())
            found.append(
                SampledToken(choice, rivals, int(favourite), isnan(log_prob), partial(_row, log_probs, row))
            )
        in_order = iter(found)
        return [list(islice(in_order, len(own))) for own in by_generation]

    return samples


def _under_masks(
    log_probs: Tensor, masks: Sequence[Mask], owners: Sequence[tuple[Generation, int]]
) -> Callable[[], list[tuple[Choice | None, list[Choice]]]]:
    """For each row, its sample and its likeliest allowed tokens."""
    allowed = unpacked(masks, log_probs.device)[:, : log_probs.shape[1]]
    scores = log_probs[:, : allowed.shape[1]].nan_to_num(_FLOOR, neginf=_FLOOR)
    scores.masked_fill_(~allowed, -torch.inf)
    likeliest = scores.topk(min(_RIVALS, scores.shape[1])).indices
    for row, (generation, ahead) in enumerate(owners):
        if generation.temperature:
            _perturb(scores[row], generation.temperature, generation.step_seed(ahead))
    tokens = torch.cat([_largest(scores)[1][:, None], likeliest], 1)
    columns = tokens.float(), log_probs.gather(1, tokens), allowed.gather(1, tokens).float()
    arriving = to_host(torch.stack(columns, 2))

    def choices() -> list[tuple[Choice | None, list[Choice]]]:
        found = (
            [Choice(int(token), log_prob) for token, log_prob, is_allowed in row if is_allowed]
            for row in arriving().tolist()
        )
        return [(row[0], row[1:]) if row else (None, []) for row in found]

    return choices


def _row(log_probs: Tensor, row: int) -> NDArray[np.float32]:
    return to_host(log_probs[row])()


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
