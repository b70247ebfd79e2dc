"""What a job tells the run store, so that the command and a program can resume each other's runs."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from constrain.documents import Document, Inputs
from constrain.documents.shards import Shard
from constrain.jobs.job import by_page
from constrain.jobs.options import ClassifyOptions, ExtractOptions, Options
from constrain.jobs.task import Task
from constrain.results.store import RunStore


def resume_settings(task: Task, shard: Shard | None = None) -> dict[str, Any]:
    """For `RunStore.open`: everything beside the constraint that decides the task's records."""
    options, described = task.options, task.description()
    settings = options.resume_settings() | {
        name: described.get(name) for name in ("model", "revision", "quantize")
    }
    settings["shard"] = f"{shard.index}/{shard.count}" if shard and shard.count > 1 else None
    if isinstance(options, ClassifyOptions):
        return settings | {
            "command": "classify",
            "labels": [task.constraint.names, task.constraint.descriptions],
        }
    return settings | {"command": "extract" if isinstance(options, ExtractOptions) else "generate"}


def remaining(
    documents: Iterable[Document],
    options: Options,
    store: RunStore | None,
    limit: int | None = None,
    shard: Shard | None = None,
) -> Iterator[Document]:
    """The documents, or with `split` the pages, that belong to this shard and have no record yet."""
    turns = shard or Shard("0/1")
    if isinstance(documents, Inputs) and not options.splits_pages:  # otherwise every file has to be read
        documents = documents.read(
            lambda document: not turns.takes_next or bool(store and store.has(document))
        )
    documents = islice(documents, limit)
    ours = turns.of(
        by_page(documents) if options.splits_pages else documents, store.discard if store else lambda _: None
    )
    yield from store.remaining(ours, complete=limit is None) if store else ours
