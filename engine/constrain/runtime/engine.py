"""A checkpoint on a device."""

from collections import OrderedDict
from functools import cached_property
from math import inf
from typing import Any

from constrain.automaton import compile
from constrain.errors import InputError
from constrain.grammar.rules import Constraint
from constrain.results.learned import EMBEDDERS, Learned, digest_of
from constrain.runtime.cpu.linear import has_onednn
from constrain.runtime.cuda.setup import cuda_runner, join_projections
from constrain.runtime.decoding.jump_forward import JumpForward
from constrain.runtime.model import devices
from constrain.runtime.model.checkpoint import Checkpoint
from constrain.runtime.model.defaults import SMALL_MODEL, SMALL_NEEDS_IN_FLOAT32, default_model, named_default
from constrain.runtime.model.embedder import Embedder
from constrain.runtime.model.quantize import Quantization
from constrain.runtime.model.runner import PackedRunner
from constrain.runtime.model.trial import try_packing
from constrain.runtime.model.tuned_embedder import TunedEmbedder
from constrain.runtime.scheduling.kv_pool import KVPool, Usage
from constrain.runtime.scheduling.loops import AnyRequest, Loop, PackedLoop
from constrain.runtime.scheduling.padded import PaddedLoop, PictureLoop
from constrain.runtime.scheduling.scheduler import Scheduler
from constrain.runtime.warming import warming

MOST_AUTOMATA = 64  # how many stay compiled, with their cached masks


class Engine:
    """Files are read as they are needed, and weights last, so that bad input is found cheaply."""

    def __init__(
        self,
        model: str | None,
        device: str = "auto",
        dtype: str = "auto",
        batch_size: int | None = None,
        quantize: str | None = None,
        revision: str | None = None,
    ) -> None:
        """`revision` is the one with which a run began."""
        if batch_size is not None and batch_size < 1:
            raise InputError(f"the batch size must be at least 1, not {batch_size}")
        self.device = devices.choose_device(str(device))
        free = devices.free_bytes(self.device) if model in (None, SMALL_MODEL) else inf
        self.dtype = devices.choose_dtype(
            str(dtype).removeprefix("torch."), self.device, fits_float32=free >= SMALL_NEEDS_IN_FLOAT32
        )
        # Int8 costs the default model under a point of F1. It gains much on float32, and little on bfloat16.
        learned = Learned.read(model)
        is_default = (
            SMALL_MODEL in learned.bases and learned.has_encoder
            if learned
            else model is None and not named_default()
        )
        is_open = is_default and dtype == "auto" and quantize is None
        quantize = "int8" if is_open and self.dtype.itemsize == 4 and has_onednn() else quantize
        self._quantization = Quantization(quantize, self.device, self.dtype)
        self.batch_size = batch_size or devices.default_batch_size(self.device)
        self.name = default_model(self.device.type, free, quantize) if model is None else model
        self._revision = revision
        self._embedders: dict[str, Embedder] = {}
        self._loops: dict[bool, Loop] = {}
        self._jumps: OrderedDict[str, JumpForward] = OrderedDict()

    @cached_property
    def learned(self) -> Learned | None:
        return Learned.read(self.name)

    @cached_property
    def checkpoint(self) -> Checkpoint:
        return Checkpoint(self.name, self.learned, self._revision)

    @cached_property
    def _digest(self) -> str:
        assert self.learned
        return digest_of(self.learned.folder)

    def embedder(self, name: str) -> Embedder:
        if name not in self._embedders:
            self._embedders[name] = Embedder(name, self.device)
        return self._embedders[name]

    @cached_property
    def learned_embedders(self) -> list[Embedder]:
        assert self.learned
        embedders: list[Embedder] = []
        for at, (name, revision) in enumerate(self.learned.bases.items()):
            folder = self.learned.folder / EMBEDDERS / str(at)
            embedders.append(
                TunedEmbedder(name, self.device, self.dtype, revision, folder)
                if at in self.learned.tuned_embedders
                else Embedder(name, self.device, revision, folder if folder.is_dir() else None)
            )
        return embedders

    def jump_forward(self, digest: str, constraint: Constraint) -> JumpForward:
        """The constraint compiled for this tokenizer, or an earlier one with the same digest."""
        if digest not in self._jumps:
            self._jumps[digest] = JumpForward(
                compile(constraint, self.checkpoint.vocabulary), self.checkpoint.encode
            )
            if len(self._jumps) > MOST_AUTOMATA:
                self._jumps.popitem(last=False)
        self._jumps.move_to_end(digest)
        return self._jumps[digest]

    def loop(self, adapted: bool = False) -> Loop:
        """A decoding loop, which all jobs share. The first call loads its weights.

        The bundled adapter is merged into a copy of its own, so that only extraction meets it.
        """
        if adapted not in self._loops:
            checkpoint, quantization = self.checkpoint, self._quantization
            with warming(checkpoint.vocabulary, quantization.kernels()):
                options = quantization.loading_options()
                network = checkpoint.load_network(self.device, self.dtype, adapted, **options)
            quantization.start(network)
            attention = network.config._attn_implementation
            loop = loop_for(network, checkpoint.context, self.batch_size)
            quantization.finish(network)  # after the trial of packing, which rounding would fail
            self._loops[adapted] = (
                PictureLoop(network, attention, loop, lambda: checkpoint.vision) if checkpoint.sees else loop
            )
        return self._loops[adapted]

    def load(self) -> None:
        """Loads the weights that extraction uses."""
        self.loop(self.checkpoint.fits_bundled)

    def usage(self) -> Usage:
        return Usage(*map(sum, zip(*(loop.usage() for loop in self._loops.values()), strict=True)))

    def placement(self) -> dict[str, Any]:
        return {"device": str(self.device), "batch_size": self.batch_size}

    def description(self) -> dict[str, Any]:
        return {
            "model": self.name,
            "revision": self._digest if self.learned else self.checkpoint.revision,
            "dtype": str(self.dtype).removeprefix("torch."),
            "quantize": self._quantization.mode,
            "loop": next((loop.name for loop in self._loops.values()), None),
            **self.placement(),
        }


def loop_for(network: Any, context: int, batch_size: int) -> Loop:
    if (trial := try_packing(network)) is None:
        return PaddedLoop(network, context, batch_size)
    if network.device.type == "cuda":
        join_projections(network)
    free = min(map(devices.cache_bytes, {parameter.device for parameter in network.parameters()}))
    pool = KVPool(min(free // trial.bytes_per_slot(), context * (batch_size + 1)))
    scheduler: Scheduler[AnyRequest] = Scheduler(pool, batch_size, devices.step_tokens(network.device))
    if network.device.type == "cuda":
        return PackedLoop(cuda_runner(network, scheduler, trial.repeats), context, scheduler)
    return PackedLoop(PackedRunner(network, pool.capacity), context, scheduler)
