"""A round of learning has a process of its own, so that it slows no request and can be stopped at once."""

import json
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from itertools import chain
from queue import Empty, SimpleQueue
from subprocess import PIPE, Popen
from tempfile import TemporaryFile
from threading import Thread
from typing import Any

from constrain.errors import ModelError

# It takes what to learn, a function for its progress, and one that says whether to go on. It gives the
# sentence that says what was measured, or None if it was stopped, and raises if nothing may be changed.
Round = Callable[[Mapping[str, Any], Callable[[str, float], None], Callable[[], bool]], str | None]

_LOOK_EVERY = 0.2  # seconds
_ENDED = "the process that learns was ended, perhaps for lack of memory"


def in_process(command: Sequence[str]) -> Round:
    """The command reads a line of JSON, answers in such lines, and ends when its input is closed."""

    def run(
        task: Mapping[str, Any], progress: Callable[[str, float], None], is_wanted: Callable[[], bool]
    ) -> str | None:
        lines = SimpleQueue[bytes]()
        # In a session of its own, Ctrl-C reaches only the server, which then ends it.
        with (
            TemporaryFile() as errors,
            Popen(
                command, stdin=PIPE, stdout=PIPE, stderr=errors, bufsize=0, start_new_session=True
            ) as child,
        ):
            given, said = child.stdin, child.stdout
            assert given
            assert said

            def listen() -> None:
                for line in chain(said, [b""]):
                    lines.put(line)

            (listener := Thread(target=listen, daemon=True)).start()
            try:
                with suppress(BrokenPipeError):
                    given.write(f"{json.dumps(task)}\n".encode())
                while is_wanted():
                    try:
                        line = lines.get(timeout=_LOOK_EVERY)
                    except Empty:
                        continue
                    if not line.endswith(b"\n"):
                        status, _ = child.wait(), errors.seek(0)
                        last = errors.read().decode(errors="replace").strip().rpartition("\n")[2]
                        raise ModelError(last if status > 0 and last else _ENDED)
                    if "refusal" in (message := json.loads(line)):
                        raise ModelError(message["refusal"])
                    if "finding" in message:
                        return str(message["finding"])
                    progress(message["stage"], message["share"])
                return None
            finally:
                child.kill()
                listener.join()  # before its pipe is closed

    return run
