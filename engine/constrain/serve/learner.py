"""Learning while people check: when a round is due, what it may change, and what the page says of it."""

import shlex
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from copy import deepcopy
from pathlib import Path
from threading import Event, RLock, Thread
from typing import Any

from constrain.errors import InputError, first_line
from constrain.results import Record
from constrain.results.learned import MANIFEST
from constrain.results.store import StoredRun
from constrain.results.store.corrections import instant, now
from constrain.results.store.guards import BusyError, in_turn, locked
from constrain.results.store.learning_files import (
    NEW_MODEL,
    NEW_RECORDS,
    LearningState,
    model_of,
    question_of,
    state_of,
)
from constrain.serve.queue import Queue
from constrain.serve.refusal import RefusalError
from constrain.serve.review_session import ReviewSession
from constrain.serve.round_process import Round

FEWEST_CHECKED = 5
_USUAL_STEP = 20  # checked records between rounds. The first rounds come sooner, and late ones later
_MOST_TABS = 100
_LOOK_EVERY = 0.5  # seconds

_Held = dict[str, list[str]]


class Learner:
    """Any thread may use it. Its state is on the disk, where a later server or a second one finds it."""

    def __init__(
        self, session: ReviewSession, run_round: Round, use: Callable[[Path], None] = lambda _: None
    ) -> None:
        """`use` gets the model's folder now if there is one, and after each round that has changed it."""
        self._session, self._run_round, self._use = session, run_round, use
        self._run, self._lock = session.run, RLock()
        self._path, self._folder = state_of(self._run.journal), model_of(self._run.journal)
        self._obstacle = _obstacle(self._run)
        self._turns: dict[str, int] = {}  # by tab, of the latest request that has said what it holds
        self._held: _Held = {}
        self._order: list[str] = []
        self._figures: tuple[object, dict[str, Any]] = None, {}  # with the state of the run that they are of
        self._progress: tuple[str, float] | None = None
        self._is_closed = Event()
        try:
            if self._has_model(self._state()):
                use(self._folder)
        except Exception as error:  # checking goes on without it
            session.tell(f"The learned model is not used: {first_line(error)}")
        self._thread = Thread(target=self._keep_learning, name="learner", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._is_closed.set()
        self._thread.join()

    def turn(self, is_on: bool) -> None:
        """Turning it on begins a round."""
        obstacle = self._obstacle
        if self._folder.exists() and not self._path.exists():
            obstacle = f"The learned model would replace {self._folder}, so move that away first."
        if len(Queue(self._session.valid_records()).checked) < FEWEST_CHECKED:
            obstacle = obstacle or f"Mark {FEWEST_CHECKED} records as right first."
        if is_on and obstacle:
            raise RefusalError(409, "cannot_learn", obstacle)
        if is_on or self._state():
            with self._changing() as state:
                state.is_on, state.time = is_on, state.time if state.is_on else None

    def hold(self, tab: str, turn: int, keys: Iterable[str]) -> None:
        """No round changes these records until the tab names others. Its requests may come out of turn."""
        keys = sorted({*keys})
        with self._lock, suppress(InputError, OSError):  # this server knows them even if the disk is full
            if turn >= self._turns.get(tab, 0):
                is_news, self._turns[tab] = self._held.get(tab) != keys, turn
                self._held = _latest(self._held, {tab: keys})
                if is_news and self._state():
                    with self._changing():
                        pass

    def status(self) -> dict[str, Any]:
        progress = self._progress  # first, so that no round is over and not yet in the state
        try:
            state, obstacle = self._state(), self._obstacle
            figures = self._current_figures(state)
        except (InputError, OSError) as error:
            return {"obstacle": str(error), "queue": [], "drawn": []}
        state = state or LearningState()
        if not progress and self._is_due(state):
            progress = "Starting", 0
        return figures | {
            "obstacle": obstacle,
            "is_on": state.is_on,
            "fewest": FEWEST_CHECKED,
            "progress": progress,
            "until_next": self._until_next(state),
            "outcome": state.outcome,
            "has_failed": state.has_failed,
            "command": self._command() if self._has_model(state) else None,
        }

    def _current_figures(self, state: LearningState | None) -> dict[str, Any]:
        with self._lock:
            if self._figures[0] != (version := (self._session.version(), bool(state))):
                queue = Queue(self._session.valid_records())
                if state and queue.is_running_out(self._order):
                    with self._changing() as state:
                        state.drawn += queue.more_drawn(state.drawn)
                    self._order = queue.order(state.drawn)
                drawn = state.drawn if state else []
                found = queue.estimate(drawn)
                waiting = [key for key in drawn if key in queue.unchecked]
                figures = {"checked": len(queue.checked), "queue": self._order, "drawn": waiting}
                self._figures = version, figures | {"estimate": found and found._asdict()}
            return self._figures[1]

    def _state(self) -> LearningState | None:
        state = LearningState.read(self._path)
        return state if state and state.question == question_of(self._run.settings) else None

    @contextmanager
    def _changing(self) -> Iterator[LearningState]:
        with self._lock, in_turn(self._path):
            stored = self._state()
            state = deepcopy(stored) or LearningState(question=question_of(self._run.settings))
            state.held = _latest(state.held, self._held)
            yield state
            if state != stored:
                state.write(self._path)

    def _has_model(self, state: LearningState | None) -> bool:
        return bool(state and state.has_model and (self._folder / MANIFEST).exists())

    def _command(self) -> str:
        schema = self._run.given_schema
        named = ["--schema", schema.name or ""] if schema and schema.validated_by else []
        job = self._run.settings.run["command"]
        return f"{shlex.join(['constrain', job, '--model', str(self._folder), *named])} INPUT..."

    def _until_next(self, state: LearningState) -> int:
        """The records that are still to be checked before the next round."""
        times = self._session.check_times()
        if state.time is None:
            return max(FEWEST_CHECKED - len(times), 0)
        began = instant(state.time)
        fresh = max(sum(time > began for time in times), len(times) - state.checked)
        return max(min(state.checked, max(_USUAL_STEP, state.checked // 4)) - fresh, 0)

    def _is_due(self, state: LearningState | None) -> bool:
        return bool(state and state.is_on and not self._obstacle and not self._until_next(state))

    def _is_wanted(self) -> bool:
        return not self._is_closed.is_set() and bool((state := self._state()) and state.is_on)

    def _keep_learning(self) -> None:
        while not self._is_closed.wait(_LOOK_EVERY):
            # The page says what is wrong with the state. With the lock, another server is at it.
            with suppress(InputError, OSError):
                if self._is_due(self._state()):
                    with locked(self._folder):
                        self._learn()

    def _learn(self) -> None:
        began, checked = now(), len(self._session.check_times())
        work = self._folder.with_name(f".{self._folder.name}.round")
        self._progress = "Starting", 0
        try:
            try:
                outcome, has_failed = self._round(work), False
            except Exception as error:  # whatever it is, checking goes on
                outcome, has_failed = f"Nothing was changed: {first_line(error).rstrip('.')}.", True
            if outcome:
                with self._changing() as state:
                    state.time, state.checked, state.outcome, state.has_failed = (
                        began,
                        checked,
                        outcome,
                        has_failed,
                    )
        finally:
            shutil.rmtree(work, ignore_errors=True)
            self._progress = None

    def _round(self, work: Path) -> str | None:
        """What came of it, or None if it was stopped."""
        shutil.rmtree(work, ignore_errors=True)  # which a kill may have left
        work.mkdir(mode=0o700)
        given = self._run.given_schema
        is_needed = given and (given.model_class or not self._run.settings.schema)
        schema = (given.name or given.schema) if given and is_needed else None
        task = {"journal": str(self._run.journal), "schema": schema, "work": str(work)}
        if (finding := self._run_round(task, self._show, self._is_wanted)) is None:
            return None
        with (work / NEW_RECORDS).open(encoding="utf-8") as lines:
            records = [*map(Record.from_json, lines)]
        with ExitStack() as held:
            while self._is_wanted():
                try:
                    store = held.enter_context(self._session.replacing())
                    break
                except BusyError:
                    self._show("Waiting for another run that writes this output", 1)
                    self._is_closed.wait(_LOOK_EVERY)
            else:
                return None
            self._show("Storing", 1)
            with self._changing() as state:
                count = store(records, {key for keys in state.held.values() for key in keys})
                state.has_model, self._order, self._figures = True, [], (None, {})
        try:
            if self._folder.exists():
                self._folder.rename(work / "earlier")
            (work / NEW_MODEL).rename(self._folder)
            self._use(self._folder)
        except Exception as error:  # the records are stored, so the round has not failed
            self._session.tell(f"The new model is not used: {first_line(error)}")
        return f"{finding} Records read again: {count:,}."

    def _show(self, stage: str, share: float) -> None:
        self._progress = stage, share


def _latest(earlier: _Held, later: _Held) -> _Held:
    """A tab that was closed never says so. Its records stay held until many other tabs have come."""
    kept = [(tab, keys) for tab, keys in earlier.items() if tab not in later]
    return dict([*kept, *later.items()][-_MOST_TABS:])


def _obstacle(run: StoredRun) -> str | None:
    """Why this run cannot learn, if it cannot."""
    settings, given = run.settings, run.given_schema
    if settings.run.get("command") not in ("extract", "classify") or settings.run.get("schema_column"):
        return "Only a run of extract with one schema, or of classify, can learn."
    if settings.run.get("multi"):
        return "A run with several labels for each document cannot learn."
    if (name := (settings.schema or {}).get("class")) is not None and not (given and given.model_class):
        return f"To learn, start the review with --schema {name or 'CLASS'}, so that its validators run."
    if given and (given.model_class or not settings.schema) and given.lasting_sha256 != question_of(settings):
        return "To learn, start the review with the schema that the run was made with."
    return None
