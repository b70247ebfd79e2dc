"""Models behind a server, reached through the services' own SDKs."""

from urllib.parse import urlsplit

from constrain.endpoints.endpoint import Endpoint
from constrain.errors import InputError

_LONGEST_TIMEOUT = 1_000_000


def open_endpoint(url: str, model: str | None, api: str | None, timeout: float, key: str | None) -> Endpoint:
    try:
        parts = urlsplit(url)
        is_usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_usable = False
    # The messages leave the URL out, since it may hold a key.
    if not is_usable:
        raise InputError("an endpoint is a URL such as http://localhost:8000/v1")
    if "@" in parts.netloc or parts.query:
        raise InputError("an endpoint's URL has no password or query; keys come from the environment")
    if not 0 < timeout <= _LONGEST_TIMEOUT:
        raise InputError(f"a timeout is above 0 and at most {_LONGEST_TIMEOUT:,} seconds, not {timeout}")
    api = api or ("anthropic" if parts.hostname == "api.anthropic.com" else "openai")
    try:
        if api == "openai":
            from constrain.endpoints.openai import OpenAiEndpoint

            return OpenAiEndpoint(url, model, timeout, key)
        if api == "anthropic":
            from constrain.endpoints.anthropic import AnthropicEndpoint

            return AnthropicEndpoint(url, model, timeout, key)
    except ImportError:
        raise InputError("an endpoint needs: pip install 'constrain-extract[endpoint]'") from None
    raise InputError(f"the API is openai or anthropic, not {api!r}")
