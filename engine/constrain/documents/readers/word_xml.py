"""Settings in the XML of a Word file."""

from typing import Any

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"


def setting(element: Any, *path: str) -> str | None:
    """The value of the setting at `path`, "1" if it has no value, or None if it is absent."""
    found = element.find("/".join(W + name for name in path))
    return None if found is None else str(found.get(f"{W}val", "1"))


def is_on(element: Any, *path: str) -> bool:
    return setting(element, *path) in ("1", "true", "on")
