"""Keeping several HTTP calls under way, and noticing when the server has stopped answering."""

from queue import Empty, SimpleQueue
from threading import Thread

from constrain.documents import Problem
from constrain.endpoints.endpoint import Endpoint, EndpointReply, Question
from constrain.errors import ModelError

_LONGEST_WAIT = 0.05  # seconds for a reply, before the driver looks for new documents again
_MOST_FAILURES_IN_A_ROW = 8
_HARMLESS_DOCUMENT = "Hello."


class Call:
    """One question, and then its reply. If the server turns it down, the next fallback takes its place."""

    failure: Problem | None = None  # never set: a failed call has a reply too, which the plan judges
    computed = 0

    def __init__(self, question: Question, *fallbacks: Question) -> None:
        self.question, self.fallbacks, self.reply = question, list(fallbacks), EndpointReply()
        self.stop: str | None = None

    def cancel(self) -> None:
        self.stop = self.stop or "cancelled"


class HttpExecutor:
    """Each call waits for its reply in a thread of its own. All else happens in the driver's thread.

    A failed call is held back until another call succeeds or none is left. If the server stays down, the run
    therefore ends with no record for those documents, and resuming asks about them again.
    """

    def __init__(self, endpoint: Endpoint, concurrency: int) -> None:
        self._endpoint, self._concurrency = endpoint, concurrency
        self._replies: SimpleQueue[tuple[Call, EndpointReply | Exception]] = SimpleQueue()
        self._under_way = self._failures = 0
        self._held: list[Call] = []

    def has_room(self) -> bool:
        return self._under_way < self._concurrency

    def submit(self, call: Call, after: Call | None) -> None:
        self._under_way += 1
        # A thread pool would hold up Ctrl-C until the server answers.
        Thread(target=self._ask, args=(call,), daemon=True).start()

    def step(self) -> list[Call]:
        if not self._under_way:
            return self._release()
        try:
            call, reply = self._replies.get(timeout=_LONGEST_WAIT)
        except Empty:
            return []
        self._under_way -= 1
        if isinstance(reply, Exception):
            raise reply
        call.reply = reply
        self._held.append(call)
        failures, self._failures = self._failures + 1, 0
        if reply.problem and _has_failed(reply):
            if failures < _MOST_FAILURES_IN_A_ROW:
                self._failures = failures
                return []
            if not self._is_the_documents_fault(call):
                raise ModelError(f"{failures} documents in a row have failed: {reply.problem.message}")
        return self._release()

    def cost(self, call: Call) -> tuple[int, int, float]:
        return call.reply.prompt_tokens, call.reply.output_tokens, 0.0

    def _ask(self, call: Call) -> None:
        try:
            reply = self._endpoint.ask(call.question)
            while reply.is_bad_request and call.fallbacks and not call.stop:
                call.question = call.fallbacks.pop(0)
                reply = self._endpoint.ask(call.question)
            self._replies.put((call, reply))
        except Exception as error:  # `step` raises it again
            self._replies.put((call, error))

    def _is_the_documents_fault(self, call: Call) -> bool:
        """True if the server turned the call down, but takes the same question about a harmless text."""
        reply = call.reply
        is_turned_down = reply.is_bad_request or (reply.problem and reply.problem.code == "too_long")
        harmless = call.question._replace(turns=[_HARMLESS_DOCUMENT])
        return bool(is_turned_down) and not _has_failed(self._endpoint.ask(harmless))

    def _release(self) -> list[Call]:
        calls, self._held = self._held, []
        for call in calls:
            call.stop = call.stop or "finished"
        return calls


def _has_failed(reply: EndpointReply) -> bool:
    """A refusal or a cut reply is no failure of the server: it did answer."""
    return reply.problem is not None and reply.problem.code in ("endpoint_failed", "too_long")
