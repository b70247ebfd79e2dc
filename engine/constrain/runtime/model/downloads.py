"""Finding a model's folder. The hub is asked only for what its cache on this machine lacks."""

import json
import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

from constrain.errors import first_line
from constrain.results.learned import ADAPTER, ADAPTER_CONFIG
from constrain.runtime.model.defaults import REVISIONS

CONFIG = "config.json"

# Numbered folders hold an embedding model's last layers.
_SMALL_FILES = ["*.json", "*.jinja", "*.txt", "*.model", "*.tiktoken", "[0-9]_*/*", ADAPTER]
_OTHER_FORMATS = ["onnx/*", "openvino/*", "coreml/*", "original/*", "*checkpoint*/*"]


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


class Snapshot(NamedTuple):
    """Load from its `folder`. Given a name on the hub, the libraries ask about files that they have."""

    name: str
    folder: Path
    commit: str | None  # None for a folder of the user's

    def with_weights(self) -> Path:
        if self.commit and not _has_weights(self.folder):
            _fetch_weights(self.name, self.commit, self.folder)
        return self.folder


def locate(name: str, revision: str | None = None, needs: Sequence[str] = ()) -> Snapshot:
    """A model with all its files, except perhaps its weights. Raises ValueError.

    Another program may have cached only a part of it. `needs` names the files that would show that.
    """
    if (folder := Path(name).expanduser() if name.startswith("~") else Path(name)).is_dir() and name:
        return Snapshot(name, folder, None)
    revision, needs = revision or REVISIONS.get(name.casefold()), ("tokenizer_config.json", *needs)
    try:
        folder = _cached_folder(name, revision, needs) or _fetch_small_files(name, revision, needs)
    except (OSError, ValueError) as error:
        raise ValueError(
            f"it is neither a model folder nor a model that the hub gives us ({first_line(error)})"
        ) from None
    return Snapshot(name, folder, folder.name)  # the cache names each folder after its commit


def locate_as_begun(name: str, revision: str | None) -> Snapshot:
    """At the revision that a run has stored, if that can be had. If not, the run reports the difference."""
    with suppress(ValueError):
        if revision and not _cached(name, ADAPTER_CONFIG, None):  # an adapter's revision is no commit
            return locate(name, revision)
    return locate(name)


def import_bitsandbytes_offline() -> None:
    """Call it before peft or transformers can import that, since importing it asks the hub for a kernel."""
    from unittest.mock import patch

    if find_spec("bitsandbytes"):
        logging.getLogger("bitsandbytes.backends.cpu.ops").setLevel(logging.ERROR)  # it has one of its own
        with patch("huggingface_hub.constants.HF_HUB_OFFLINE", True):
            import_module("bitsandbytes")


def _cached(name: str, file: str, revision: str | None) -> Path | None:
    from huggingface_hub import try_to_load_from_cache

    found = try_to_load_from_cache(name, file, revision=revision)
    return Path(found) if isinstance(found, str) else None


def _cached_folder(name: str, revision: str | None, needs: Sequence[str]) -> Path | None:
    """Weights are fetched last, so a download that was stopped has none."""
    from huggingface_hub import try_to_load_from_cache

    config = _cached(name, CONFIG, revision) or _cached(name, ADAPTER_CONFIG, revision)
    # The cache also knows of the files that a model does not have.
    is_known = all(try_to_load_from_cache(name, file, revision=revision) for file in needs)
    return config.parent if config and is_known and _has_weights(config.parent) else None


def _fetch_small_files(name: str, revision: str | None, needs: Sequence[str]) -> Path:
    from huggingface_hub import hf_hub_download, snapshot_download
    from huggingface_hub.errors import EntryNotFoundError

    wanted: dict[str, Any] = {"allow_patterns": _SMALL_FILES, "ignore_patterns": _OTHER_FORMATS}
    folder = Path(snapshot_download(name, revision=revision, tqdm_class=_bar(lambda _: None), **wanted))
    for file in needs:
        with suppress(OSError, EntryNotFoundError):  # the cache notes that there is no such file
            hf_hub_download(name, file, revision=folder.name)
    return folder


def _weight_files(folder: Path) -> Iterator[list[str]]:
    """Each set of files in which the weights may come, the best first."""
    for file in ("model.safetensors", "pytorch_model.bin"):
        yield [file]
        if (index := folder / f"{file}.index.json").exists():
            yield sorted({*json.loads(index.read_bytes())["weight_map"].values()})


def _has_weights(folder: Path) -> bool:
    return any(
        all((folder / file).exists() for file in files) for files in (*_weight_files(folder), [ADAPTER])
    )


def _fetch_weights(name: str, commit: str, folder: Path) -> None:
    """If the model has none, the loader will say so."""
    from huggingface_hub import HfApi, hf_hub_download

    sizes = {entry.path: getattr(entry, "size", 0) for entry in HfApi().list_repo_tree(name, revision=commit)}
    files = next((files for files in _weight_files(folder) if sizes.keys() >= {*files}), [])
    missing = [file for file in files if not (folder / file).exists()]
    total, finished = sum(sizes[file] for file in missing), 0

    def tell(done: int) -> None:
        for watcher in _watchers[-1:]:
            watcher(Download(name, total, finished + done))

    for file in missing:
        tell(0)
        hf_hub_download(name, file, revision=commit, tqdm_class=_bar(tell))
        finished += sizes[file]
        tell(0)


def _bar(tell: Callable[[int], None]) -> Any:
    """While somebody watches, a class of progress bars that only `tell` how far they are."""
    from tqdm import tqdm  # type: ignore[import-untyped]

    class Bar(tqdm):  # type: ignore[misc]
        def __init__(self, *given: Any, **options: Any) -> None:
            super().__init__(
                *given, initial=options.get("initial", 0), total=options.get("total"), disable=True
            )

        def update(self, count: float = 1) -> None:
            self.n += int(count)
            tell(self.n)

    return Bar if _watchers else None
