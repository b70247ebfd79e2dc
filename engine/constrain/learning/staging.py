"""Learning works in a hidden folder inside its output, so that a stop harms no model that is there."""

import json
import shutil
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path

from constrain.errors import ConstrainError, InputError
from constrain.jobs.classify.labels import LabelSet
from constrain.results.learned import (
    ADAPTER,
    ADAPTER_CONFIG,
    CARD,
    EMBEDDERS,
    ENCODER_SETTINGS,
    ENCODER_WEIGHTS,
    HEAD,
    MANIFEST,
    REPORT,
    SCHEMA,
    TRAINING_STATE,
    UNFINISHED,
    Learned,
)
from constrain.results.store.guards import locked
from constrain.schema import JsonSchema

# The manifest goes last.
_PARTS = (
    SCHEMA,
    ADAPTER_CONFIG,
    ADAPTER,
    ENCODER_SETTINGS,
    ENCODER_WEIGHTS,
    EMBEDDERS,
    HEAD,
    CARD,
    REPORT,
    MANIFEST,
)


def check_output(output: Path) -> None:
    if not output.resolve().parent.is_dir():
        raise InputError(f"{output}: no such folder as {output.parent}")
    is_ours = (output / UNFINISHED).exists() or Learned.read(output)
    if output.exists() and not is_ours and (not output.is_dir() or any(output.iterdir())):
        raise InputError(f"{output} exists and is no learned model; name a new or an empty folder")


def check_same_task(output: Path, task: JsonSchema | LabelSet) -> None:
    """Learning again with more answers is usual. Replacing a model for other work is more likely a slip."""
    if not (output / MANIFEST).is_file() or not (old := Learned.read(output)):
        return
    is_same = {*task.names} == {*old.labels} if isinstance(task, LabelSet) else old.knows(task)
    if not is_same:
        other = "other labels" if old.job == "classify" else "another schema"
        raise InputError(f"{output} holds a model for {other}; name another folder, or add --overwrite")


@contextmanager
def working_in(output: Path, plan: object) -> Iterator[Path]:
    """The folder to work in. Each `plan` has its own, for carrying on. Success publishes it."""
    work = output / UNFINISHED / sha256(json.dumps(plan, default=str).encode()).hexdigest()[:16]
    with locked(output):
        if any(work.rglob(TRAINING_STATE)):
            warnings.warn("Carrying on where learning was stopped.", stacklevel=4)
        elif any(work.parent.rglob(TRAINING_STATE)):
            warnings.warn(
                "Starting over: the stopped run had other answers, another model or other minutes.",
                stacklevel=4,
            )
        work.mkdir(parents=True, exist_ok=True)
        try:
            yield work
        except ConstrainError:
            if not any(work.rglob(TRAINING_STATE)):  # there is nothing to carry on from
                shutil.rmtree(work)
                with suppress(OSError):  # unless they hold something else
                    work.parent.rmdir()
                    output.rmdir()
            raise
        for state in list(work.rglob(TRAINING_STATE)):
            state.unlink()
        for name in reversed(_PARTS):
            if (old := output / name).is_dir():
                shutil.rmtree(old)
            else:
                old.unlink(missing_ok=True)
        for name in _PARTS:
            if (work / name).exists():
                (work / name).rename(output / name)
        shutil.rmtree(work.parent)
