"""Training a LoRA adapter, in a way that can be stopped at any time and taken up again."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from functools import partial, reduce
from itertools import islice
from pathlib import Path
from time import perf_counter
from typing import Any, NamedTuple, TypeVar

import torch
from safetensors import safe_open
from safetensors.torch import load, save_file
from torch import Tensor, nn

from constrain.results.atomic import replacing
from constrain.results.learned import TRAINING_STATE
from constrain.runtime.model.text_encoder import TextEncoder

_WARM_UP = 0.05  # of the training
_SAVE_EVERY = 30  # seconds

_Network = TypeVar("_Network", bound=nn.Module)


class TrainingStep(NamedTuple):
    losses: Sequence[Callable[[Any], Tensor]]  # each is given the network, and their gradients add up
    done: float  # the share of all steps that is done after it


_Outcome = tuple[TrainingStep, list[Tensor]]  # with the gradient of each weight


def train(
    network: Any,
    steps: Callable[[float], Iterator[TrainingStep]],
    rate: float,
    seconds: float,
    folder: Path,
    progress: Callable[[float], None],
    workers: int = 1,
    encoder_rate: float = 0.0,
) -> float:
    """Runs the steps, or as many as fit in `seconds`, and returns their share. The state is kept in `folder`.

    The rate falls to zero at whichever end comes first. `steps` gives those that follow a share that is done.
    Several `workers` each take a step on one core, from weights that may be a step behind. On a CPU that is
    faster than spreading each product over the cores. A text encoder's own weights move at `encoder_rate`.
    """
    weights = {name: weight for name, weight in network.named_parameters() if weight.requires_grad}
    encoders = (part for part in network.modules() if isinstance(part, TextEncoder))
    slow = {weight for encoder in encoders for weight in encoder.parameters()}
    groups = [
        {"params": [weight for weight in weights.values() if (weight in slow) == is_slow], "peak": peak}
        for is_slow, peak in ((False, rate), (True, encoder_rate))
    ]
    optimiser = torch.optim.AdamW(groups, rate, (0.9, 0.99), weight_decay=0.01, fused=True)
    state = _State(folder / TRAINING_STATE, weights, optimiser)
    done, spent = state.restore()
    began = perf_counter() - spent
    network.train()
    saved = spent
    work, left = (
        partial(_gradients, network, [*weights.values()]),
        steps(done) if spent < seconds else iter(()),
    )
    for step, gradients in map(work, left) if workers == 1 else _in_parallel(work, left, workers):
        share = min(max((done + step.done) / 2, spent / seconds), 1)
        for group in optimiser.param_groups:
            group["lr"] = group["peak"] * min(share / _WARM_UP, 1 - share)
        for weight, gradient in zip(weights.values(), gradients, strict=True):
            weight.grad = gradient
        if nn.utils.clip_grad_norm_(weights.values(), 1.0).isfinite():
            optimiser.step()
        optimiser.zero_grad()
        done, spent = max(done, step.done), perf_counter() - began
        if spent - saved > _SAVE_EVERY:
            state.save(done, saved := spent)
        progress(min(max(done, spent / seconds), 1))
        if spent >= seconds:
            break
    state.save(done, spent)
    network.eval()
    return done


@torch.no_grad()
def mean_of(networks: Sequence[_Network]) -> _Network:
    """They began alike, so the mean of their weights is a better network. It replaces the first."""
    for own, *others in zip(*(network.parameters() for network in networks), strict=True):
        own.copy_(torch.stack([own, *others]).mean(0))
    return networks[0]


def _gradients(network: Any, weights: list[nn.Parameter], step: TrainingStep) -> _Outcome:
    parts = (torch.autograd.grad(loss(network), weights, materialize_grads=True) for loss in step.losses)
    return step, [reduce(torch.add, same).contiguous() for same in zip(*parts, strict=True)]


def _in_parallel(
    work: Callable[[TrainingStep], _Outcome], steps: Iterator[TrainingStep], workers: int
) -> Iterator[_Outcome]:
    """One more step than there are workers is kept ready, so that none waits while the next is made."""
    threads, running = torch.get_num_threads(), set[Future[_Outcome]]()
    torch.set_num_threads(1)
    try:
        with ThreadPoolExecutor(workers) as pool:
            while running := running | {
                pool.submit(work, step) for step in islice(steps, workers + 1 - len(running))
            }:
                finished, running = wait(running, return_when=FIRST_COMPLETED)
                yield from (future.result() for future in finished)
    finally:
        torch.set_num_threads(threads)


class _State(NamedTuple):
    path: Path
    weights: dict[str, nn.Parameter]
    optimiser: torch.optim.Optimizer

    def save(self, done: float, spent: float) -> None:
        tensors = {f"{name}/": weight.data for name, weight in self.weights.items()}
        for name, weight in self.weights.items():
            tensors |= {f"{name}/{key}": moment for key, moment in self.optimiser.state[weight].items()}
        with replacing(self.path) as temporary:
            save_file(tensors, temporary, {"done": repr(done), "spent": repr(spent)})

    def restore(self) -> tuple[float, float]:
        if not self.path.exists():
            return 0.0, 0.0
        # `load_file` would keep the file mapped, and Windows could then not replace it.
        for entry, tensor in load(self.path.read_bytes()).items():
            name, _, key = entry.partition("/")
            if key:
                self.optimiser.state[self.weights[name]][key] = tensor.to(self.weights[name].device)
            else:
                self.weights[name].data.copy_(tensor)
        with safe_open(self.path, "pt") as file:
            return float(file.metadata()["done"]), float(file.metadata()["spent"])
