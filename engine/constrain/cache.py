"""Where constrain keeps what it can make again. The text of documents never goes there."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

from platformdirs import user_cache_path

_F = TypeVar("_F", bound=Callable[..., Any])


def cache_folder() -> Path:
    folder = Path(os.environ.get("CONSTRAIN_CACHE") or user_cache_path("constrain"))
    _delete_scanned_pages(folder / "pages")
    return folder


def _delete_scanned_pages(folder: Path) -> None:
    """Earlier releases kept their words here. Files go by name, since `$CONSTRAIN_CACHE` may hold others."""
    with suppress(OSError):
        for file in [*folder.glob("[0-9a-f]" * 64 + ".json"), *folder.glob("tmp" + "[0-9a-z_]" * 8)]:
            file.unlink(missing_ok=True)
        folder.rmdir()


def kernel_folder() -> Path:
    return cache_folder() / "kernels"


def cached_kernel(compiler: Callable[..., Any], **options: Any) -> Callable[[_F], _F]:
    """A Numba decorator that keeps the machine code in the cache folder, unless `$NUMBA_CACHE_DIR` names one.

    Numba would put it beside the source. There it outlives an uninstall, and hides the next installation.
    """
    from numba import config

    def decorate(function: _F) -> _F:
        settings = vars(config)
        own, settings["CACHE_DIR"] = settings["CACHE_DIR"], settings["CACHE_DIR"] or str(kernel_folder())
        try:
            return cast(_F, compiler(cache=True, **options)(function))
        finally:
            settings["CACHE_DIR"] = own

    return decorate
