"""Plans: work on a document, written as a generator that yields requests for a model."""

from collections.abc import Generator, Iterable, Sequence
from typing import Any, Protocol, TypeAlias, TypeVar

from constrain.documents import Problem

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
