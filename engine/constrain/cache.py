"""Where constrain keeps what it can make again."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

from platformdirs import user_cache_path

_F = TypeVar("_F", bound=Callable[..., Any])


def cache_folder() -> Path:
    return Path(os.environ.get("CONSTRAIN_CACHE") or user_cache_path("constrain"))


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
