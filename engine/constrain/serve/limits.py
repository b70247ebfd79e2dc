"""What one server takes on. docs/serve.md states each limit."""

from dataclasses import dataclass

MOST_DOCUMENTS = 1000  # in one request
MOST_LABELS = 1000  # in one request
MOST_RULES = 100  # in one request
LONGEST_SCHEMA = 100_000  # characters of a request's schema, or of its labels
SCHEMA_SECONDS = 2  # to compile a request's schema
MOST_WAITING_FILES = 10_000  # that have been dropped on the page
BODY_SECONDS = 120  # to send a request


@dataclass(frozen=True)
class Limits:
    request_mb: float = 32
    requests: int = 64  # that the model is working on, or that wait for it
