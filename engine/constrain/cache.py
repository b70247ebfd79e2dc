"""Where constrain keeps what it can make again."""

import os
from pathlib import Path

from platformdirs import user_cache_path


def cache_folder() -> Path:
    return Path(os.environ.get("CONSTRAIN_CACHE") or user_cache_path("constrain"))
