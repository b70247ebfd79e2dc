"""A task says how a document becomes a record. It writes that as a plan, which the driver runs."""

from collections.abc import Generator, Iterable, Sequence
from typing import Any, Protocol, TypeAlias, TypeVar

from constrain.documents import Document, Problem
from constrain.jobs.options import ClassifyOptions, ExtractOptions, Options
from constrain.results import Record

T = TypeVar("T")


class Request(Protocol):
    """A piece of work for an executor: a generation, a label search, an embedding or an HTTP call."""

    stop: Any  # why it has ended, or None while it is waiting or running
    failure: Problem | None  # if it is set, the plan is not resumed and the document gets an error record
    computed: int  # tokens that a local model has computed for it

    def cancel(self) -> None: ...


# A plan is a generator. It yields requests, is resumed when they have all stopped, and returns its result.
Plan: TypeAlias = Generator[Sequence[Request], None, T]


class AnyOf(list[Request]):
    """A plan that yields these is resumed as soon as one of them stops. It yields the others again."""


def can_resume(requests: Sequence[Request]) -> bool:
    has_stopped = [request.stop for request in requests]
    return all(has_stopped) or (isinstance(requests, AnyOf) and any(has_stopped))


def together(plans: Iterable[Plan[T]]) -> Plan[list[T]]:
    """Runs the plans side by side, so that their requests share forward passes.

    None waits for another, since its prompt stays cached only if it goes on at once.
    """
    going, results = dict(enumerate(plans)), {}
    awaited: dict[int, Sequence[Request]] = dict.fromkeys(going, ())
    while going:
        ready = [number for number, requests in awaited.items() if can_resume(requests)]
        running = AnyOf(request for requests in awaited.values() for request in requests if not request.stop)
        for number in ready:
            try:
                awaited[number] = next(going[number])
                running += [request for request in awaited[number] if request not in running]
            except StopIteration as end:
                results[number] = end.value
                del going[number], awaited[number]
        if running:
            yield running
    return [results[number] for number in sorted(results)]


class Task:
    """One job with one set of options, for any number of documents.

    Creating a task raises for whatever would fail every document, and loads no weights.
    """

    def __init__(self, model: str, constraint: Any, options: Options) -> None:
        self.model, self.constraint, self.options = model, constraint, options
        self.notices: list[str] = []  # warnings for the user
        has_validators = getattr(constraint, "model_class", None)
        if isinstance(options, ExtractOptions) and options.repair and not has_validators:
            self.notices.append("there is nothing to repair: only a Pydantic class has validators of its own")

    def prepare(self) -> None:
        """Loads what the plans need, if that is not loaded yet."""

    def plan(self, document: Document, blank: Record) -> Plan[Record | Problem]:
        """Fills in `blank`, which has the document's id and source. The document has passed its `check`."""
        raise NotImplementedError

    def description(self) -> dict[str, Any]:
        """The task's entries in the report."""
        entries = {"schema_sha256": self.constraint and self.constraint.sha256}
        if isinstance(self.options, ClassifyOptions):
            entries |= {"labels": len(self.constraint), "ranker": self.options.ranker}
        elif isinstance(self.options, ExtractOptions) and self.options.schema_column:
            entries["schema_column"] = self.options.schema_column
        return entries
