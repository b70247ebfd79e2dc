"""What all services have in common: a question, its reply, and what their failures mean."""

import json
import os
import re
from collections.abc import Sequence
from decimal import Decimal
from typing import Any, ClassVar, NamedTuple
from urllib.parse import urlsplit

import regex

from constrain.documents import Problem
from constrain.endpoints.http_client import http_client
from constrain.errors import ModelError

RETRIES = 4  # the SDK makes them; it backs off and honours Retry-After

# What is too large may be the schema. A plainer one helps then, and a shorter document does not.
_TOO_LONG = re.compile(
    r"context[ _](length|size|window)|maximum.*tokens|^(?!.*(grammar|schema)).*too (long|large)",
    re.IGNORECASE,
)
_FILTERED = re.compile(r"content[ _](filter|policy|management)", re.IGNORECASE)
# Each takes a token or more. A letter's marks and joiners belong to it, as the vowel signs of Hindi do.
_PIECE = regex.compile(r"[\u3040-\u9fff]{1,3}|(?:\pL[\pM\p{Cf}]*){1,12}|\d{1,3}|[^\pL\d\s_]{1,40}")
_SHORTEST_CUT = 500
_HOPELESS = (*range(300, 400), 401, 402, 403, 404)  # statuses that every other document would get too
_SHORTEST_SECRET = 8  # hiding a placeholder key such as "x" would garble every message


class Question(NamedTuple):
    instructions: str
    turns: Sequence[str]  # alternately the user's and the model's
    schema: dict[str, Any] | None = None
    is_strict: bool = False
    max_tokens: int | None = None
    temperature: float = 0.0
    seed: int = 0
    wants_log_probs: bool = False

    @property
    def fewest_tokens(self) -> int:
        """No tokenizer makes fewer of a long prompt. Zero for one that is too short to be cut."""
        pieces = sum(len(_PIECE.findall(text)) for text in (self.instructions, *self.turns))
        return int(0.8 * pieces) if pieces > _SHORTEST_CUT else 0

    @property
    def messages(self) -> list[Any]:
        return [
            {"role": "assistant" if at % 2 else "user", "content": text} for at, text in enumerate(self.turns)
        ]


class EndpointReply(NamedTuple):
    text: str = ""
    problem: Problem | None = None
    prompt_tokens: int = 0
    output_tokens: int = 0
    is_bad_request: bool = False
    is_prompt_cut: bool = False  # the server has dropped a part of it, and answered all the same
    tokens: Sequence[tuple[bytes, float]] = ()  # with their log-probabilities, if the service gave them


class Endpoint:
    """`ask` may run in several threads. The API key is removed from every reply and error message."""

    api: ClassVar[str]
    own_host: ClassVar[str]  # of the service whose API this is; its regions are subdomains
    own_key_variable: ClassVar[str]
    sdk: Any
    can_sample: ClassVar[bool] = True
    can_rate: ClassVar[bool] = False  # whether its API has log-probabilities

    def __init__(self, url: str, model: str | None, timeout: float, key: str | None) -> None:
        self.url, parts = url.rstrip("/"), urlsplit(url)
        host = parts.hostname or ""
        is_own_service = parts.scheme == "https" and f".{host}".endswith(f".{self.own_host}")
        variable = self.own_key_variable if is_own_service else "CONSTRAIN_API_KEY"
        self._key_source = variable if key is None else "api_key"
        self._key = (os.environ.get(variable, "") if key is None else key).strip()
        if not (self._key.isascii() and self._key.isprintable()):
            raise ModelError(f"{self._key_source} holds characters that no key has")
        sent = self._key or "none"  # without one, the SDK would look for another
        self._client = self._connect(
            api_key=sent,
            timeout=timeout,
            max_retries=RETRIES,
            http_client=http_client(self.sdk, host, timeout, None if is_own_service else self._headers(sent)),
        )
        served = self._served(is_needed=model is None)
        if model is None and len(served) != 1:
            raise ModelError(f"name the model; {self.url} lists: {', '.join(served[:20]) or 'none'}")
        self.model = served[0] if model is None else model

    def ask(self, question: Question) -> EndpointReply:
        """A failure is a Reply with a problem. Raises ModelError if every other document would fail too."""
        try:
            body = self._send(question).http_response.text
            # A key that occurs in the user's own text is an ordinary word there, and may be the answer.
            if not any(self._key in turn for turn in question.turns):
                body = self._without_key(body)
            reply = self._read(json.loads(body, parse_float=Decimal))
            return reply._replace(is_prompt_cut=0 < reply.prompt_tokens < question.fewest_tokens)
        except self.sdk.APIStatusError as error:
            status, cause = error.status_code, self._cause(error)
            if status in _HOPELESS:
                raise ModelError(cause) from None
            if status == 400 and _FILTERED.search(cause):
                return EndpointReply(problem=refused(cause))
            if status in (400, 413, 422) and _TOO_LONG.search(cause):
                return EndpointReply(problem=Problem("too_long", cause))
            return EndpointReply(
                problem=Problem("endpoint_failed", cause), is_bad_request=status in (400, 422)
            )
        except self.sdk.APIError as error:
            return EndpointReply(problem=Problem("endpoint_failed", self._cause(error)))
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            return EndpointReply(
                problem=Problem("endpoint_failed", f"{self.url} sent no answer of the {self.api} API")
            )

    def _served(self, is_needed: bool) -> list[str]:
        """The models that the server lists, if any. Asking reveals a wrong address or key before the run."""
        try:
            listed = self._client.with_options(max_retries=1).models.with_raw_response.list()
            return [str(model["id"]) for model in listed.http_response.json()["data"]]
        except self.sdk.APIError as error:
            status = getattr(error, "status_code", 401)
            if status == 401 or (is_needed and status < 400):
                raise ModelError(self._cause(error)) from None
        except (ValueError, LookupError, TypeError):
            pass
        return []

    def _cause(self, error: Any) -> str:
        if not isinstance(error, self.sdk.APIStatusError):
            stalled = isinstance(error, self.sdk.APITimeoutError)
            return f"{self.url} {'did not answer in time' if stalled else 'cannot be reached'}"
        if error.status_code == 401:  # its message may quote a part of the key
            return f"{self.url} {'refused the key in' if self._key else 'wants a key in'} {self._key_source}"
        if target := error.response.extensions.get("redirects_to"):
            return f"{self.url} redirects to {target}; if you trust that server, name it as the endpoint"
        said = " ".join(self._without_key(error.response.text).split())[:300]
        return f"{self.url} answered {error.status_code}: {said}"

    def _without_key(self, text: str) -> str:
        return text.replace(self._key, "[key]") if len(self._key) >= _SHORTEST_SECRET else text

    def _connect(self, **options: Any) -> Any:
        raise NotImplementedError

    def _headers(self, key: str) -> dict[str, str]:
        """All that the API needs. Any server but the service's own gets only these."""
        raise NotImplementedError

    def _send(self, question: Question) -> Any:
        """Returns the raw response, because the SDK's parsing would turn exact numbers into floats."""
        raise NotImplementedError

    def _read(self, body: Any) -> EndpointReply:
        raise NotImplementedError


def refused(reason: object) -> Problem:
    return Problem("refused", f"the service refused: {str(reason)[:300]}")


CUT_OFF = Problem("cut_off", "the reply reached the token limit; raise --max-tokens")
