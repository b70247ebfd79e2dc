"""What reaches which server. Nothing here is sent to any but the mocks."""

import pytest

import constrain
from constrain.endpoints.endpoint import Endpoint
from mock_server import MockServer
from support import command, write

DOCUMENT = 'a: {"n": 1}'
CUSTOM = "X-Team: secret-team\nUser-Agent: secret-agent"
VARIABLES = {
    **{
        name: f"secret-{name}"
        for name in (
            *("OPENAI_API_KEY", "OPENAI_ADMIN_KEY", "OPENAI_ORG_ID", "OPENAI_PROJECT_ID"),
            *("ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN"),
        )
    },
    "OPENAI_CUSTOM_HEADERS": CUSTOM,
    "ANTHROPIC_CUSTOM_HEADERS": CUSTOM,
}

pytestmark = pytest.mark.usefixtures("in_scratch_folder")
both_apis = pytest.mark.parametrize("api", ["openai", "anthropic"])


@pytest.fixture(autouse=True)
def _variables(monkeypatch):
    for name, value in VARIABLES.items():
        monkeypatch.setenv(name, value)
    for name in ("CONSTRAIN_API_KEY", "NO_PROXY", "no_proxy"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def server():
    with MockServer() as mock:
        yield mock
        mock.shutdown()


other = pytest.fixture(server.__wrapped__, name="other")


@pytest.fixture
def unasked(monkeypatch):
    """Gives the SDK's client for an address, without asking that for its models."""
    monkeypatch.setattr(Endpoint, "_served", lambda *_, **__: [])
    return lambda url, api: constrain.connect(url, "model", api=api).backend.endpoint._client


@both_apis
@pytest.mark.parametrize(
    ("variable", "argument", "sent"), [("", None, "none"), ("ours", None, "ours"), ("ours", "given", "given")]
)
def test_another_server_gets_only_the_key_that_is_meant_for_it(
    server, monkeypatch, api, variable, argument, sent
):
    monkeypatch.setenv("CONSTRAIN_API_KEY", variable)
    monkeypatch.setenv(f"{api.upper()}_CUSTOM_HEADERS", f"{CUSTOM}\nAuthorization: secret\nX-Api-Key: secret")
    (record,) = constrain.connect(server.url, api=api, api_key=argument).extract("n int", DOCUMENT)
    assert (record.data, server.requests[0]["key"].removeprefix("Bearer ")) == ({"n": 1}, sent)
    assert ["secret" in str(headers) for headers in server.heard] == [False, False]


@pytest.mark.parametrize(
    ("url", "api", "is_own"),
    [
        ("https://api.openai.com/v1", "openai", True),
        ("https://eu.api.openai.com/v1", "openai", True),
        ("https://api.anthropic.com", "anthropic", True),
        ("https://api.anthropic.com/v1", "openai", False),
        ("http://api.openai.com/v1", "openai", False),
        ("https://api.openai.com.example/v1", "openai", False),
    ],
)
def test_a_service_gets_its_own_variables(unasked, monkeypatch, url, api, is_own):
    monkeypatch.setenv("CONSTRAIN_API_KEY", "ours")
    client = unasked(url, api)
    headers = {name: value for name, value in client.default_headers.items() if isinstance(value, str)}
    request = client._client.build_request("GET", url, headers=headers)
    for hook in client._client.event_hooks["request"]:
        hook(request)
    assert client.api_key == (f"secret-{api.upper()}_API_KEY" if is_own else "ours")
    assert ("X-Team" in request.headers) == is_own
    assert ("OpenAI-Organization" in request.headers) == (is_own and api == "openai")


@both_apis
@pytest.mark.parametrize("host", ["127.0.0.1", "localhost"])
def test_this_machine_is_not_reached_through_a_proxy(server, other, monkeypatch, api, host):
    for name in ("http_proxy", "all_proxy"):
        monkeypatch.setenv(name, other.url.removesuffix("/v1"))
    (record,) = constrain.connect(server.url.replace("127.0.0.1", host), api=api).extract("n int", DOCUMENT)
    assert (record.data, other.heard) == ({"n": 1}, [])


@both_apis
def test_only_other_machines_are_left_to_the_proxy(unasked, other, monkeypatch, api):
    def has_proxy(host):
        client = unasked(f"http://{host}:8000", api)
        return client._client._transport_for_url(client.base_url) is not client._client._transport

    monkeypatch.setenv("http_proxy", other.url.removesuffix("/v1"))
    hosts = [
        "[::1]",
        "[::ffff:127.0.0.1]",
        "127.1",
        "0.0.0.0",
        "a.localhost.",
        "localhost.example",
        "192.0.2.1",
    ]
    assert [*filter(has_proxy, hosts)] == ["localhost.example", "192.0.2.1"]


@both_apis
def test_a_redirect_is_followed_only_on_the_same_server(server, other, api):
    line = "extract", "--schema", "n int", write("a.txt", DOCUMENT), "--endpoint", server.url, "--api", api
    server.redirect = "/moved"
    assert command(*line).exit_code == 0
    server.redirect = other.url.removesuffix("/v1")
    for result in (command(*line), command(*line, "--model", "mock")):
        assert (result.exit_code > 1, result.stdout, other.heard) == (True, "", [])
        assert f"redirects to {server.redirect}" in " ".join(result.stderr.split())
