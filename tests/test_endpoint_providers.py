"""The clients for OpenAI's and Anthropic's APIs, against a server with their documented limits."""

import json
import re

import pytest

import constrain
from mock_server import MockServer

pytestmark = pytest.mark.usefixtures("in_scratch_folder")


@pytest.fixture
def server():
    with MockServer() as mock:
        yield mock
        mock.shutdown()


def test_anthropic_is_never_forced_to_call_a_tool(server):
    model = constrain.connect(server.url, api="anthropic")
    closed = {"type": "object", "properties": {"n": {"type": "integer", "minimum": 1}}, "required": ["n"]}
    open_map = {"type": "object", "additionalProperties": {"type": "integer"}}
    assert [next(model.extract(schema, 'a: {"n": 2}')).data for schema in (closed, open_map)] == [
        {"n": 2}
    ] * 2
    assert [("output_config" in one["body"], "tools" in one["body"]) for one in server.requests] == [
        (True, False),
        (False, True),
    ]


@pytest.mark.parametrize(
    "labels",
    [['27" monitor', "cable"], ["two\nlines", "cable"], ["cable", *(f"{n:060}" for n in range(300))]],
)
def test_labels_that_openais_strict_mode_refuses_are_not_sent_in_it(server, labels):
    (record,) = constrain.connect(server.url).classify(labels, 'a: {"value": "cable"}')
    assert (record.data, len(server.requests)) == ("cable", 1)


def test_the_last_try_is_not_strict(server):
    server.override = lambda body: "400 no" if body["response_format"]["json_schema"]["strict"] else None
    records = constrain.connect(server.url, concurrency=1).extract("n int", ['a: {"n": 1}', 'b: {"n": 2}'])
    assert ([one.status for one in records], server.asked) == (["ok", "ok"], {"a": 2, "b": 1})


def test_a_server_that_cuts_a_long_prompt_gets_it_in_parts(server):
    def codes(body):
        read = server.what_is_read(body)
        return json.dumps(
            {"codes": re.findall(r"K\d+", read)}
            if "codes" in json.dumps(body["response_format"])
            else {"value": "a"}
        )

    server.context, server.override = 1000, codes
    text = "long: x\n" + "".join(
        f"Order K{n}\n" + "and some more words of a long letter\n" * 30 for n in range(12)
    )
    model = constrain.connect(server.url)
    (record,) = model.extract("codes[]", text)
    assert (record.data, record.review) == ({"codes": [f"K{n}" for n in range(12)]}, [])
    assert text[slice(*record.fields["/codes/11"].span)] == "K11"
    (label,) = model.classify(["a", "b"], text)
    assert ([flag.reason for flag in label.review], "raise its context" in label.source.unread[0]) == (
        ["partly_read"],
        True,
    )


@pytest.mark.parametrize("api", ["openai", "anthropic"])
def test_the_timeout_bounds_a_reply_that_trickles_in(server, api):
    model = constrain.connect(server.url, api=api, timeout=0.3)
    (record,) = model.extract("n int", 'a: trickle | {"n": 1}')
    assert (record.data, server.asked["a"]) == ({"n": 1}, 2)


@pytest.mark.parametrize(
    "line",
    [
        "कृपया इस महीने का बिजली बिल जल्दी भेजिए",
        "অনুগ্রহ করে এই মাসের বিদ্যুৎ বিল পাঠিয়ে দিন",
        "இந்த மாத மின்சாரக் கட்டணத்தை விரைவில் அனுப்புங்கள்",
        "أَرْسِلْ فَاتُورَةَ الْكَهْرَبَاءِ",
    ],
    ids=["Hindi", "Bengali", "Tamil", "Arabic"],
)
def test_a_script_with_combining_marks_is_taken_for_cut_only_if_it_is(server, line):
    server.context, server.override = 100_000, lambda _: '{"value": "a"}'
    model, text = constrain.connect(server.url), "long: x\n" + f"{line}\n" * 400
    assert next(model.classify(["a", "b"], text)).review == []
    server.context = 500
    assert [flag.reason for flag in next(model.classify(["a", "b"], text)).review] == ["partly_read"]


def test_anthropics_cached_tokens_count_as_read(server):
    server.usage |= {"cache_creation_input_tokens": 400, "cache_read_input_tokens": 700}
    server.override = lambda _: '{"n": 1}'
    (record,) = constrain.connect(server.url, api="anthropic").extract("n int", "a: 1" + " word" * 1000)
    assert (record.tokens.prompt, record.review, len(server.requests)) == (1110, [], 1)


@pytest.mark.parametrize("said", ["The compiled grammar is too large", "The schema is too long"])
def test_a_schema_that_is_too_large_is_sent_as_a_tool(server, said):
    server.override = lambda body: f"400 {said}" if "output_config" in body else None
    (record,) = constrain.connect(server.url, api="anthropic").extract("n int", 'a: {"n": 1}')
    assert (record.data, "tools" in server.requests[-1]["body"]) == ({"n": 1}, True)
