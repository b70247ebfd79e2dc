"""What a job tells the run store, so that the command and a program can resume each other's runs."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import fields, replace
from decimal import Decimal
from itertools import islice
from typing import Any, TypeVar

from constrain.documents import Document, Inputs
from constrain.documents.name_lists import NameList, name_list
from constrain.documents.shards import Shard
from constrain.errors import InputError
from constrain.extraction.scope import scope_of
from constrain.jobs.options import ClassifyOptions, ExtractOptions, Options
from constrain.jobs.splitting import Splitter
from constrain.jobs.task import Task
from constrain.results.store import RunStore
from constrain.results.store.settings import Settings

_O = TypeVar("_O", bound=Options)


def resume_settings(task: Task, shard: Shard | None = None) -> dict[str, Any]:
    """For `RunStore.open`: everything beside the constraint that decides the task's records."""
    options, described = task.options, task.description()
    settings = options.resume_settings() | {
        name: described.get(name) for name in ("model", "revision", "quantize")
    }
    settings["shard"] = f"{shard.index}/{shard.count}" if shard and shard.count > 1 else None
    if shard and shard.count > 1 and not shard.takes_turns:
        settings["shard_by"] = "content"
    if isinstance(options, ClassifyOptions):
        return settings | {
            "command": "classify",
            "labels": [task.constraint.names, task.constraint.descriptions],
        }
    return settings | {"command": "extract" if isinstance(options, ExtractOptions) else "generate"}


def options_of(settings: Settings) -> ExtractOptions | ClassifyOptions:
    """Those that a run of extract or classify was made with. Its worked examples are not stored."""
    kind = ClassifyOptions if settings.run.get("command") == "classify" else ExtractOptions
    given: dict[str, Any] = {}
    for declared in fields(kind):
        stored = declared.metadata["stored"]
        if (value := settings.run.get(declared.name if stored is True else stored)) is not None:
            is_off = declared.default and value == "off"
            given[declared.name] = (
                declared.type() if is_off else float(value) if isinstance(value, Decimal) else value  # type: ignore[operator]
            )
    if kind is ExtractOptions:
        given["match"] = [*map(_list_of, settings.lists.values())]
    return kind(**given)


def _list_of(stored: Mapping[str, Any]) -> NameList:
    if not stored["path"]:
        raise InputError(f"the run's list for {stored['key']} came from no file, so it cannot be read again")
    return name_list(stored["key"], stored["path"], stored["encoding"])


def for_learned(options: _O) -> _O:
    """Without those that a learned model does not take. It has its own way to rank labels."""
    if isinstance(options, ClassifyOptions):
        return replace(options, ranker=None, embedding_model=(), instructions=None, examples=())
    return options


def shard_as_begun(shard: Shard, store: RunStore | None) -> Shard:
    earlier = store.earlier_settings if store else {}
    return replace(shard, takes_turns=bool(earlier.get("shard") and not earlier.get("shard_by")))


def splitter_for(options: Options, constraint: object, store: RunStore | None) -> Splitter:
    scope = scope_of(constraint if isinstance(options, ExtractOptions) else None)
    return Splitter(options, scope, store.divisions if store else None)


def remaining(
    documents: Iterable[Document],
    options: Options,
    store: RunStore | None,
    limit: int | None = None,
    shard: Shard | None = None,
    splitter: Splitter | None = None,
) -> Iterator[Document]:
    """The documents, once split, that belong to this shard and have no record yet. `limit` counts files."""
    own, splitter = shard or Shard(), splitter or splitter_for(options, store and store.constraint, store)

    def is_ours(document: Document) -> bool:
        return own.takes(document, document.position or 0)

    def needs_no_text(document: Document) -> bool:
        if store and splitter.is_finished(document, store.has):
            return True
        if store and store.knows_name(document):  # its text tells a revision from another document
            return False
        return not own.takes_turns and not is_ours(document)

    if isinstance(documents, Inputs) and not options.splits_pages:  # otherwise every file has to be read
        documents = documents.read(needs_no_text)
    # A document keeps its position in the whole run, and therefore its seed.
    placed = splitter.placed(islice(documents, limit))
    yield from store.remaining(placed, limit is None, is_ours) if store else filter(is_ours, placed)
