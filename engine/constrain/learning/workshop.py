"""Learning works in a hidden folder inside its output, so that a stop harms no model that is there."""

import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path

from constrain.errors import ConstrainError, InputError
from constrain.results.learned import (
    ADAPTER,
    ADAPTER_CONFIG,
    CARD,
    EMBEDDERS,
    HEAD,
    MANIFEST,
    REPORT,
    SCHEMA,
    TRAINING_STATE,
    UNFINISHED,
)
from constrain.results.store.guards import locked

_PLAN = "plan"
_PARTS = (SCHEMA, ADAPTER_CONFIG, ADAPTER, EMBEDDERS, HEAD, CARD, REPORT, MANIFEST)  # the manifest goes last


def check_output(output: Path) -> None:
    if not output.resolve().parent.is_dir():
        raise InputError(f"{output}: no such folder as {output.parent}")
    is_ours = (output / MANIFEST).exists() or (output / UNFINISHED).exists()
    if output.exists() and not is_ours and (not output.is_dir() or any(output.iterdir())):
        raise InputError(f"{output} exists and is no learned model; name a new or an empty folder")


@contextmanager
def working_in(output: Path, plan: object) -> Iterator[Path]:
    """The folder to work in. It keeps what a stopped run with the same `plan` left. Success publishes it."""
    work, digest = output / UNFINISHED, sha256(json.dumps(plan, default=str).encode()).hexdigest()
    with locked(output):
        if work.exists() and not ((work / _PLAN).exists() and (work / _PLAN).read_text() == digest):
            shutil.rmtree(work)
        work.mkdir(parents=True, exist_ok=True)
        (work / _PLAN).write_text(digest)
        try:
            yield work
        except ConstrainError:
            if not any(work.rglob(TRAINING_STATE)):  # there is nothing to carry on from
                shutil.rmtree(work)
                with suppress(OSError):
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
        shutil.rmtree(work)
