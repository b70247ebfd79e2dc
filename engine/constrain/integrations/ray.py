"""A job on Ray Data, with a model in each worker. Documents are read here, and records leave in order."""

import logging
import os
import site
import sys
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack
from dataclasses import replace
from functools import cached_property
from itertools import count, islice
from pathlib import Path
from pickle import PicklingError
from time import perf_counter
from typing import Any

from constrain.documents import Document
from constrain.errors import ConstrainError, InputError, ModelError
from constrain.jobs.job import Job, as_document
from constrain.jobs.model import Model, unloaded
from constrain.jobs.options import EVERY_OPTION, Support
from constrain.results import Record, Tally
from constrain.runtime.model.defaults import default_model

MakeJob = Callable[[Model, Iterable[Document]], Job]

# A record comes back from its worker as a line of JSON, which has no `steps`.
SUPPORT = Support("Ray", EVERY_OPTION - {"explain"}, defaults={})

_FIRST_BATCH = 4  # batches double from here, so that a few documents still spread over the workers
_FULL_BATCH = {"cpu": 32, "cuda": 512}


class Cluster:
    """`address` is as for `ray.init`: "auto", "HOST:PORT", "ray://HOST:PORT", or "local" to start one.

    There is a worker for each GPU, or without GPUs for each node, unless `workers` says otherwise.
    The other options are those of `constrain.load`.
    """

    def __init__(
        self,
        address: str,
        model: str | None = None,
        *,
        workers: int | None = None,
        device: str = "auto",
        **options: Any,
    ) -> None:
        if device not in ("auto", "cpu", "cuda"):
            raise InputError(f"on Ray the device is auto, cpu or cuda, not {device!r}")
        self._ray = _connected(address)
        nodes = [node["Resources"] for node in self._ray.nodes() if node["Alive"]]
        cores = [int(node["CPU"]) for node in nodes if node.get("CPU")]
        gpus = 0 if device == "cpu" else int(sum(node.get("GPU", 0) for node in nodes))
        if not cores or (device == "cuda" and not gpus):
            raise ModelError(f"the Ray cluster has no {'GPU' if cores else 'CPU'} to run on")
        self.device, self.workers = "cuda" if gpus else "cpu", workers or gpus or len(cores)
        if self.workers > (most := gpus or sum(cores)):
            raise InputError(f"the Ray cluster has room for {most} workers, not {self.workers}")
        shares = (n for n in range(max(cores), 0, -1) if sum(own // n for own in cores) >= self.workers)
        self._resources = {"num_gpus": 1} if gpus else {"num_cpus": next(shares)}
        self.model = default_model(self.device) if model is None else model
        self._options = {**options, "device": self.device}

    def run(self, make: MakeJob, documents: Iterable[str | Document]) -> Job:
        """`make(model, documents)` starts the job, as `model.extract` does. Its `data` is plain JSON."""
        return _RayJob(self, make, documents)

    @cached_property
    def stand_in(self) -> Model:
        """The model without its weights. It finds a bad schema or option before any worker starts."""
        model = unloaded(self.model, device="cpu", revision=self._options.get("revision"))
        model.backend.support = SUPPORT._replace(defaults=model.backend.support.defaults)
        return model

    def batches(self, make: bytes, documents: Iterable[str | Document]) -> Iterator[tuple[int, Any]]:
        """Each batch's number and outcome, at least once and in any order."""
        import pyarrow as pa

        ray, blocks = self._ray, []
        given = (as_document(*entry) for entry in enumerate(documents))
        source = (
            document if document.position is not None else replace(document, position=at)
            for at, document in enumerate(given)
        )
        for number in count():
            size = min(_FIRST_BATCH << min(number // self.workers, 10), _FULL_BATCH[self.device])
            if not (batch := list(islice(source, size))):
                break
            blocks.append(
                ray.put(pa.table({"number": [number], "documents": [ray.cloudpickle.dumps(batch)]}))
            )
        if not blocks:
            return
        name = str(Path(self.model).resolve()) if Path(self.model).is_dir() else self.model
        dataset = ray.data.from_arrow_refs(blocks).map_batches(
            _Worker,
            fn_constructor_args=(make, name, self._options),
            compute=ray.data.ActorPoolStrategy(size=self.workers),
            batch_size=None,
            batch_format="pyarrow",
            **self._resources,
        )
        try:
            for table in dataset.iter_batches(batch_size=None, batch_format="pyarrow", prefetch_batches=0):
                for row in table.to_pylist():
                    yield row["number"], ray.cloudpickle.loads(row["outcome"])
        except ray.exceptions.RayError as error:
            raise ModelError(f"Ray gave up: {str(error).strip().splitlines()[-1]}") from None


class _Worker:
    def __init__(self, make: bytes, model: str, options: dict[str, Any]) -> None:
        self._given = make, model, options

    @cached_property
    def _start(self) -> Callable[[Iterable[Document]], Job]:
        """Loading waits until here, because Ray restarts a worker whose `__init__` raises."""
        from ray import cloudpickle

        pickled, name, options = self._given
        make, model = cloudpickle.loads(pickled), unloaded(name, **options)
        return lambda documents: make(model, documents)

    def __call__(self, table: Any) -> Iterator[dict[str, list[Any]]]:
        from ray import cloudpickle

        for row in table.to_pylist():
            try:
                job = self._start(cloudpickle.loads(row["documents"]))
                outcome: Any = [record.to_json() for record in job], job.report()
            except ConstrainError as error:
                outcome = error
            yield {"number": [row["number"]], "outcome": [cloudpickle.dumps(outcome)]}


class _RayJob(Job):
    def __init__(self, cluster: Cluster, make: MakeJob, documents: Iterable[str | Document]) -> None:
        self.task, self._tally = make(cluster.stand_in, ()).task, Tally()
        self._placement = {"device": cluster.device, "dtype": None, "workers": cluster.workers}
        self._early: dict[int, list[Record]] = {}  # the batches that have arrived and not yet been yielded
        self._records = self._in_order(cluster.batches(_pickled(make), documents))

    def _in_order(self, batches: Iterator[tuple[int, Any]]) -> Generator[Record]:
        start, turn, name = perf_counter(), 0, self.task.model
        for number, outcome in batches:
            if isinstance(outcome, ConstrainError):
                raise outcome
            if number < turn or number in self._early:  # it ran again after its worker died
                continue
            lines, report = outcome
            self._early[number] = [replace(Record.from_json(line), model=name) for line in lines]
            self._placement |= {key: report.get(key) for key in ("dtype", "quantize", "loop", "batch_size")}
            self._tally.mask_seconds += (report["mask_us_per_token"] or 0) * report["tokens"]["output"] / 1e6
            while turn in self._early:
                while self._early[turn]:
                    self._tally.seconds = perf_counter() - start
                    self._tally.add(self._early[turn][0])
                    yield self._early[turn].pop(0)
                del self._early[turn]
                turn += 1
        if self._early:
            raise ModelError(f"Ray ended without the batch {turn}")

    def prepare(self) -> None:
        """The workers load the model."""

    @property
    def finished(self) -> int:
        return self._tally.statuses.total()

    @property
    def progress(self) -> float:
        return self.finished

    def _take_finished(self) -> list[Record]:
        batches, self._early = self._early, {}
        return [record for number in sorted(batches) for record in batches[number]]

    def report(self) -> dict[str, Any]:
        return super().report() | self._placement


def _connected(address: str) -> Any:
    os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
    os.environ.setdefault("RAY_BACKEND_LOG_LEVEL", "fatal")  # Ray Data's own actors draw a harmless error
    try:
        import ray.data
    except ImportError:
        raise InputError("Ray needs: pip install 'constrain-extract[ray]'") from None
    if not ray.is_initialized():
        own: dict[str, Any] = {"include_dashboard": False} if address == "local" else {}
        try:
            ray.init(address, log_to_driver=False, logging_level=logging.ERROR, **own)
        except (OSError, ValueError, RuntimeError) as error:
            raise ModelError(f"Ray cannot be reached at {address}: {str(error).splitlines()[0]}") from None
        context = ray.data.DataContext.get_current()
        context.enable_progress_bars = context.print_on_execution_start = False
        logging.getLogger("ray.data").setLevel(logging.ERROR)
    return ray


def _pickled(make: MakeJob) -> bytes:
    """Pickles the user's own modules by value, because the workers cannot import them."""
    from ray import cloudpickle

    installed = (sys.prefix, sys.base_prefix, site.getusersitepackages())
    own = [
        module
        for name, module in [*sys.modules.items()]
        if name.partition(".")[0] not in ("constrain", "constrain_cli")
        and isinstance(file := getattr(module, "__dict__", {}).get("__file__"), str)
        and Path(file).is_absolute()
        and module.__name__ == name
        and not file.startswith(installed)
    ]
    with ExitStack() as registered:
        for module in own:
            cloudpickle.register_pickle_by_value(module)
            registered.callback(cloudpickle.unregister_pickle_by_value, module)
        try:
            pickled: bytes = cloudpickle.dumps(make)
        except (TypeError, PicklingError) as error:
            raise InputError(
                f"the job, with its class and validators, cannot be sent to Ray: {error}"
            ) from None
    return pickled
