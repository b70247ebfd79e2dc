"""What requests need of a step's log-probabilities, with one transfer to the device and one back."""

from collections.abc import Sequence
from itertools import chain, islice
from math import inf

import numpy as np
import torch
from torch import Tensor

from constrain.automaton.scanner import Mask
from constrain.runtime.decoding.generation import Generation, Rival, Sample

_FLOOR = -1e30  # an allowed token beats a forbidden one even if the model gives it no chance at all
_RIVALS = 24  # tokens that a reranker is shown
_HOTTEST = 1e20  # as good as infinite, and the noise stays finite


@torch.inference_mode()
def choose(log_probs: Tensor, generations: Sequence[Generation]) -> list[list[Sample]]:
    """`log_probs` is float32, with a row for each mask of each generation.

    It may be wider or narrower than the vocabulary.
    """
    device, masks = log_probs.device, [generation.masks() for generation in generations]
    owners = [(one, ahead) for one, own in zip(generations, masks, strict=True) for ahead in range(len(own))]
    allowed = unpacked([*chain(*masks)], device)[:, : log_probs.shape[1]]
    scores = log_probs[:, : allowed.shape[1]].nan_to_num(_FLOOR, neginf=_FLOOR)
    scores.masked_fill_(~allowed, -torch.inf)
    for row, (generation, ahead) in zip(scores, owners, strict=True):
        if generation.temperature:
            _perturb(row, generation.temperature, generation.step_seed(ahead))
    is_reranked = any(generation.is_reranked for generation in generations)
    best, tokens = scores.topk(min(_RIVALS, scores.shape[1])) if is_reranked else scores.max(-1, keepdim=True)
    favourites = log_probs.argmax(-1, keepdim=True).expand_as(tokens)
    columns = (tokens, best, log_probs.gather(1, tokens), favourites)
    rows = torch.stack([column.float() for column in columns], dim=2).tolist()
    samples: dict[Generation, list[Sample]] = {generation: [] for generation in generations}
    for at, (row, (generation, _)) in enumerate(zip(rows, owners, strict=True)):
        rivals = [Rival(int(token), score, log_prob) for token, score, log_prob, _ in row if score > -inf]
        every = log_probs[at].cpu().numpy() if generation.explain else ()
        chosen = rivals[0].token if rivals else None
        samples[generation].append(Sample(chosen, row[0][2], int(row[0][3]), every, rivals))
    return list(samples.values())


@torch.inference_mode()
def look_up(log_probs: Tensor, questions: Sequence[Sequence[int]]) -> list[list[float]]:
    """For each row, the log-probabilities of some tokens."""
    counts = [len(tokens) for tokens in questions]
    places = np.stack([np.repeat(np.arange(len(counts)), counts), np.fromiter(chain(*questions), np.int64)])
    rows, tokens = torch.as_tensor(places, device=log_probs.device)
    found = iter(log_probs[rows, tokens].tolist())
    return [list(islice(found, count)) for count in counts]


def unpacked(masks: Sequence[Mask], device: torch.device) -> Tensor:
    """As booleans, [mask, token]. They travel as bits."""
    packed = torch.as_tensor(np.stack(masks).view(np.uint8), device=device)
    bits = 1 << torch.arange(8, dtype=torch.uint8, device=device)
    return (packed[:, :, None] & bits).flatten(1).bool()


def _perturb(scores: Tensor, temperature: float, seed: int) -> None:
    """Gumbel noise makes the best score a sample. Rounding that varies with the batch seldom changes it."""
    generator = torch.Generator(scores.device).manual_seed(seed)
    uniform = torch.rand(scores.shape, generator=generator, device=scores.device).clamp_(min=1e-30)
    scores.sub_(uniform.log_().neg_().log_(), alpha=min(temperature, _HOTTEST))
