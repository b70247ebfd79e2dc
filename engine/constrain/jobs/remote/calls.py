"""Keeping several questions under way, and stopping when the server has stopped answering."""

from collections.abc import Generator
from queue import SimpleQueue
from threading import Thread
from time import perf_counter
from typing import TypeAlias

from constrain.endpoints.endpoint import Endpoint, Question, Reply
from constrain.errors import ModelError
from constrain.results import Record, Tokens

Conversation: TypeAlias = Generator[Question, Reply, Record]

_MOST_FAILURES_IN_A_ROW = 8
_FAILURES = ("endpoint_failed", "too_long")
_HARMLESS_DOCUMENT = "Hello."


class Call:
    """One document's conversation, and what it has cost."""

    record: Record
    question: Question  # the latest
    mask_seconds = 0.0

    def __init__(self, conversation: Conversation) -> None:
        self.conversation, self.tokens = conversation, Tokens()
        self.stop: str | None = None
        self.started = self.stopped = perf_counter()

    def cancel(self) -> None:
        self.stop = self.stop or "cancelled"


class CallLoop:
    """Only the waiting is done in other threads.

    A document that the server failed on is held back until another succeeds or none is left. So a long
    outage ends the run with no record for it, and resuming asks again.
    """

    def __init__(self, endpoint: Endpoint, concurrency: int) -> None:
        self._endpoint, self._concurrency = endpoint, concurrency
        self._replies: SimpleQueue[tuple[Call, Reply | Exception]] = SimpleQueue()
        self._under_way = self._failures = 0
        self._held: list[Call] = []

    def has_room(self) -> bool:
        return self._under_way < self._concurrency

    def submit(self, call: Call) -> None:
        self._ask(call, next(call.conversation))

    def step(self) -> None:
        if not self._under_way:
            self._release()
            return
        call, reply = self._replies.get()
        self._under_way -= 1
        if isinstance(reply, Exception):
            raise reply
        prompt, output = call.tokens.prompt + reply.prompt_tokens, call.tokens.output + reply.output_tokens
        call.tokens, call.stopped = Tokens(prompt, output), perf_counter()
        try:
            self._ask(call, call.conversation.send(reply))
        except StopIteration as end:
            call.record = end.value
            self._held.append(call)
            self._note(call, reply)

    def _note(self, call: Call, reply: Reply) -> None:
        if reply.problem and reply.problem.code in _FAILURES:
            self._failures += 1
            if self._failures < _MOST_FAILURES_IN_A_ROW:
                return
            is_turned_down = reply.is_bad_request or reply.problem.code == "too_long"
            if not (is_turned_down and self._blames_documents(call.question)):
                raise ModelError(f"{self._failures} documents in a row have failed: {reply.problem.message}")
        self._failures = 0
        self._release()

    def _blames_documents(self, question: Question) -> bool:
        """Rather than the options: the same question about another text gets through."""
        problem = self._endpoint.ask(question._replace(turns=[_HARMLESS_DOCUMENT])).problem
        return problem is None or problem.code not in _FAILURES

    def _release(self) -> None:
        while self._held:
            self._held.pop().stop = "finished"

    def _ask(self, call: Call, question: Question) -> None:
        def wait() -> None:
            try:
                self._replies.put((call, self._endpoint.ask(question)))
            except Exception as error:  # raised again in the job's thread
                self._replies.put((call, error))

        call.question = question
        self._under_way += 1
        Thread(target=wait, daemon=True).start()  # a pool would hold Ctrl-C up until the server answers
