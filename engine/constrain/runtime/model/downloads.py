"""Fetching a model's weights from the hub, and telling whoever shows progress."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

_WEIGHTS = "model.safetensors"


class Download(NamedTuple):
    model: str
    size: int  # in bytes
    done: int


_watchers: list[Callable[[Download], None]] = []


@contextmanager
def watching(watcher: Callable[[Download], None]) -> Iterator[None]:
    """While nobody watches, the hub's client shows its own bars."""
    _watchers.append(watcher)
    try:
        yield
    finally:
        _watchers.remove(watcher)


def fetch_weights(model: str, commit: str | None) -> None:
    """A folder has no `commit`. Weights in another format, and any failure, are left to the loader."""
    if commit and _watchers:
        with suppress(OSError):
            _fetch(model, commit, _watchers[-1])


def _fetch(model: str, commit: str, watcher: Callable[[Download], None]) -> None:
    from huggingface_hub import hf_hub_download, try_to_load_from_cache
    from tqdm import tqdm  # type: ignore[import-untyped]

    def is_cached(file: str) -> bool:
        return isinstance(try_to_load_from_cache(model, file, revision=commit), str)

    files = {_WEIGHTS}
    with suppress(OSError):  # only a model in several files has an index
        if not is_cached(_WEIGHTS):
            index = Path(hf_hub_download(model, f"{_WEIGHTS}.index.json", revision=commit))
            files = {*json.loads(index.read_bytes())["weight_map"].values()}
    missing = [file for file in sorted(files) if not is_cached(file)]
    sizes = [hf_hub_download(model, file, revision=commit, dry_run=True).file_size or 0 for file in missing]
    finished = 0

    class Bar(tqdm):  # type: ignore[misc]
        def __init__(self, **options: Any) -> None:
            super().__init__(initial=options.get("initial", 0), total=options.get("total"), disable=True)

        def update(self, count: float = 1) -> None:
            self.n += int(count)
            watcher(Download(model, sum(sizes), finished + self.n))

    for file, size in zip(missing, sizes, strict=True):
        watcher(Download(model, sum(sizes), finished))
        hf_hub_download(model, file, revision=commit, tqdm_class=Bar)
        finished += size
        watcher(Download(model, sum(sizes), finished))
