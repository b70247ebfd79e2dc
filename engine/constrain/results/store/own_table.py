from typing import Any


def take_in_edits(run: Any) -> list[str]:
    return []
