"""Choosing one allowed token for each request, with one transfer to the device and one back."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from constrain.runtime.generation import Choice, Generation

_FLOOR = -1e30  # an allowed token beats a forbidden one even if the model gives it no chance at all


@torch.inference_mode()
def choose(log_probs: Tensor, generations: Sequence[Generation]) -> list[Choice]:
    """`log_probs` is float32 [request, token], and may be wider or narrower than the vocabulary."""
    device = log_probs.device
    masks = torch.as_tensor(np.stack([g.mask() for g in generations]).view(np.uint8), device=device)
    bits = torch.tensor([1 << bit for bit in range(8)], dtype=torch.uint8, device=device)
    allowed = (masks[:, :, None] & bits).flatten(1)[:, : log_probs.shape[1]].bool()
    scores = log_probs[:, : allowed.shape[1]].nan_to_num(_FLOOR, neginf=_FLOOR)
    best, tokens = scores.masked_fill_(~allowed, -torch.inf).max(-1, keepdim=True)

    if any(generation.temperature for generation in generations):
        draws = torch.tensor([[g.temperature, g.draw()] for g in generations], device=device)
        temperatures, shares = draws[:, :1], draws[:, 1:]
        totals = ((scores - best) / temperatures.clamp(1e-30, 1e30)).exp().cumsum(-1)
        drawn = (totals <= shares * totals[:, -1:]).sum(-1, keepdim=True).clamp(max=scores.shape[1] - 1)
        # Rounding can land a draw on a forbidden token; the best one stands in.
        tokens = torch.where((temperatures > 0) & allowed.gather(1, drawn), drawn, tokens)

    columns = (
        tokens,
        allowed.gather(1, tokens),
        log_probs.gather(1, tokens),
        log_probs.argmax(-1, keepdim=True),
    )
    rows = torch.cat([column.float() for column in columns], dim=1).tolist()
    return [Choice(int(token) if ok else None, log_prob, int(top)) for token, ok, log_prob, top in rows]
