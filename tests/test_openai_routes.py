"""OpenAI's two forms, through the official SDK."""

import json
import re
from contextlib import closing
from typing import NamedTuple

import httpx
import jsonschema
import openai
import pytest
from fastapi import APIRouter
from openai.types.chat import ChatCompletion, ChatCompletionChunk
from openai.types.responses import Response, ResponseStreamEvent
from pydantic import BaseModel, Field, TypeAdapter
from starlette.testclient import TestClient

from constrain.documents import ReadOptions
from constrain.jobs.options import ClassifyOptions, ExtractOptions
from constrain.jobs.prompts.tool_chat import ToolChat
from constrain.schema import JsonSchema
from constrain.serve.responses import ResponsesForm
from constrain.serve.server import Server
from constrain.serve.service import Service
from constrain.serve.task_cache import TaskCache
from constrain.serve.worker import Worker
from support import eventually, list_of, record_of, served

TOOLS = {
    "add": record_of(a={"type": "integer", "minimum": 1, "maximum": 9}),
    "add_up": record_of(flags={"type": "array", "items": {"$ref": "#/$defs/flag"}, "maxItems": 2})
    | {"$defs": {"flag": {"type": "boolean"}}},
    "ping": None,
}
CALL = '{"name": "add", "arguments": {"a": 7}}'
NAMED = record_of(name={"type": "string"})
TAGGED = f"<tool_call>\n{CALL}\n</tool_call>"
TEMPLATE_WITH_TOOLS = (
    '{% for tool in tools or [] %}{{ tool | tojson }} as <tool_call>\n{"name": ...{% endfor %}'
    "{% for m in messages %}<|im_start|>{{ m.role }}\n{{ m.content }}<|im_end|>\n{% endfor %}"
    "{% if add_generation_prompt %}<|im_start|>assistant\n{% endif %}"
)
EVENT = TypeAdapter(ResponseStreamEvent)


class Order(BaseModel):
    count: int = Field(ge=1, le=9)
    paid: bool


class Answer(NamedTuple):
    tool: str | None
    text: str
    is_complete: bool
    output_tokens: int


def by_chat(client, stream, schema=None, tools=None, choice=None, most=None, **more):
    """The answer, and the pieces in which it came."""
    reply = client.chat.completions.create(
        model="any",
        messages=[{"role": "user", "content": "Hi"}],
        response_format=schema and {"type": "json_schema", "json_schema": {"name": "a", "schema": schema}},
        tools=tools
        and [{"type": "function", "function": {"name": n, "parameters": tools[n]}} for n in tools],
        tool_choice={"type": "function", "function": {"name": choice}} if choice in TOOLS else choice,
        max_tokens=most,
        stream=stream,
        **more,
    )
    if stream:
        chunks = [ChatCompletionChunk.model_validate(chunk.to_dict()) for chunk in reply]
        (usage,) = (chunk.usage for chunk in chunks if chunk.usage)
        parts, reason = [chunk.choices[0].delta for chunk in chunks], chunks[-1].choices[0].finish_reason
    else:
        (only,) = ChatCompletion.model_validate(reply.to_dict()).choices
        parts, reason, usage = [only.message], only.finish_reason, reply.usage
    calls = [call.function for part in parts for call in part.tool_calls or ()]
    pieces = [*filter(None, [*(part.content for part in parts), *(call.arguments for call in calls)])]
    assert reason in ("length", "tool_calls" if calls else "stop")
    tool = calls[0].name if calls else None
    return Answer(tool, "".join(pieces), reason != "length", usage.completion_tokens), pieces


def by_responses(client, stream, schema=None, tools=None, choice=None, most=None, **more):
    reply = client.responses.create(
        model="any",
        input="Hi",
        text=schema and {"format": {"type": "json_schema", "name": "a", "schema": schema}},
        tools=tools and [{"type": "function", "name": name, "parameters": tools[name]} for name in tools],
        tool_choice={"type": "function", "name": choice} if choice in TOOLS else choice,
        max_output_tokens=most,
        stream=stream,
        **more,
    )
    events = [EVENT.validate_python(event.to_dict()) for event in reply] if stream else []
    whole = events[-1].response if stream else Response.model_validate(reply.to_dict())
    (item,) = whole.output
    tool, text = (item.name, item.arguments) if item.type == "function_call" else (None, whole.output_text)
    pieces = [event.delta for event in events if event.type.endswith(".delta")] if stream else [text]
    assert "".join(pieces) == text
    assert [event.sequence_number for event in events] == [*range(len(events))]
    assert not any(event.response.usage for event in events[:-1] if hasattr(event, "response"))
    return Answer(tool, text, whole.status == "completed", whole.usage.output_tokens), pieces


@pytest.fixture(params=[by_chat, by_responses])
def ask(request):
    """Asks for a plain and for a streamed answer, which must be the same."""

    def both_ways(client, **asked):
        plain, _ = request.param(client, False, **asked)
        streamed, both_ways.pieces = request.param(client, True, **asked)
        assert streamed == plain
        return plain

    return both_ways


@pytest.fixture(scope="module")
def server(quick_folder):
    with served("serve", "--model", quick_folder) as process:
        yield process


@pytest.fixture(scope="module")
def client(server):
    """Of the real command, with a random model."""
    with openai.OpenAI(base_url=f"{server.url}/v1", api_key="none", max_retries=0) as opened:
        yield opened


@pytest.fixture(scope="module")
def scripted(wanting):
    """`scripted(answer)` is a client of a server whose model is sure of that answer."""
    model = wanting("")
    with closing(Worker(model)) as worker, closing(Server("127.0.0.1", 0)) as server:
        task_cache = TaskCache(model, [], None, ExtractOptions(), ClassifyOptions())
        app = server._app(APIRouter(), Service(worker, task_cache, ReadOptions(), None))
        with closing(TestClient(app, raise_server_exceptions=False)) as http:
            client = openai.OpenAI(
                base_url="http://localhost/v1", api_key="-", http_client=http, max_retries=0
            )
            yield lambda answer: wanting(answer) and client


@pytest.fixture
def prompts(monkeypatch, wanting):
    """The tokens of each prompt that the scripted model gets, spelled out, with a ¦ for the end of a turn."""
    seen, whole, tokenizer = [], ToolChat.whole, wanting("").engine.checkpoint.tokenizer

    def noting(*arguments):
        tokens = whole(*arguments)
        seen.append("".join("¦" if t == tokenizer.eos_token_id else tokenizer.decode(t) for t in tokens))
        return tokens

    monkeypatch.setattr(ToolChat, "whole", noting)
    return seen


@pytest.fixture
def template_with_tools(monkeypatch, wanting):
    monkeypatch.setattr(wanting("").engine.checkpoint.tokenizer, "chat_template", TEMPLATE_WITH_TOOLS)


def turns_in(prompt):
    return re.findall(r"<\|im_start\|>\w+\n(.*?)¦", prompt, re.S)


def test_the_sdk_gets_its_objects(client):
    roles = ["system", "user", "assistant", "user", "user"]
    messages = [{"role": role, "content": "Hi"} for role in roles]
    chat = {"model": "any", "messages": messages, "response_format": Order}
    responses = {"model": "any", "input": messages, "text_format": Order}
    with client.chat.completions.stream(**chat) as chunks, client.responses.stream(**responses) as events:
        objects = [
            client.chat.completions.parse(**chat).choices[0].message.parsed,
            chunks.get_final_completion().choices[0].message.parsed,
            client.responses.parse(**responses).output_parsed,
            events.get_final_response().output_parsed,
        ]
    assert isinstance(objects[0], Order)
    assert objects == objects[:1] * 4


@pytest.mark.parametrize("choice", ["required", *TOOLS])
def test_even_a_random_model_makes_a_valid_call(client, ask, choice):
    answer = ask(client, tools=TOOLS, choice=choice, temperature=1, extra_body={"seed": 3})
    assert answer.tool in (TOOLS if choice == "required" else [choice])
    jsonschema.validate(json.loads(answer.text), TOOLS[answer.tool] or {"const": {}})


@pytest.mark.parametrize("as_tool", [False, True])
def test_an_answer_that_is_closed_at_the_limit_is_valid_and_says_so(client, ask, as_tool):
    schema = record_of(a={"type": "array", "items": {"type": "string"}, "minItems": 30})
    asked = {"tools": {"f": schema}, "choice": "required"} if as_tool else {"schema": schema}
    answer = ask(client, most=12, **asked)
    assert (answer.is_complete, answer.output_tokens, len(ask.pieces) > 2) == (False, 12, True)
    jsonschema.validate(json.loads(answer.text), schema)


def test_text_comes_while_the_model_works_and_a_client_that_leaves_stops_it(client, server):
    def figure(name):
        metrics = httpx.get(f"{server.url}/metrics", trust_env=False).text
        return sum(map(float, re.findall(rf"^constrain_{name}\S* (.*)", metrics, re.M)))

    schema = {"type": "array", "items": {"type": "boolean"}, "minItems": 3000}
    shape, finished = {"type": "json_schema", "name": "a", "schema": schema}, figure("records_total")
    with client.responses.create(model="any", input="Hi", text={"format": shape}, stream=True) as events:
        assert next(event for event in events if event.type.endswith(".delta")).delta.startswith("[")
    eventually(lambda: figure("requests_in_progress") == figure('kv_slots{state="used"') == 0)
    assert figure("records_total") == finished


@pytest.mark.parametrize(
    ("script", "asked", "tool", "text"),
    [
        (CALL, {}, "add", '{"a": 7}'),
        (CALL, {"choice": "required"}, "add", '{"a": 7}'),
        (CALL, {"choice": "none"}, None, CALL),
        (CALL, {"schema": NAMED}, "add", '{"a": 7}'),
        ('{"name": "add_up", "arguments": {"flags": []}}', {"choice": "auto"}, "add_up", '{"flags": []}'),
        ('```json\n{\n "name":"ping"}```', {}, "ping", "{}"),
        ("1 <to 2 <tool", {}, None, "1 <to 2 <tool"),
        (TAGGED, {"choice": "none"}, None, TAGGED),
        ("No need.", {}, None, "No need."),
        ('{"name": "Adda"}', {}, None, '{"name": "Adda"}'),
        ('{"name": "Adda"}', {"schema": NAMED}, None, '{"name": "Adda"}'),
        ("", {}, None, ""),
    ],
)
def test_the_model_chooses_between_a_call_and_an_answer(scripted, ask, script, asked, tool, text):
    assert ask(scripted(script), tools=TOOLS, **asked)[:3] == (tool, text, True)


def test_a_call_that_the_model_chose_is_held_to_its_tool(scripted, ask):
    answer = ask(scripted('{"name": "add", "arguments": {"a": "many"}}'), tools=TOOLS)
    assert (answer.tool, json.loads(answer.text)["a"] in range(1, 10)) == ("add", True)


def test_a_choice_may_allow_only_some_tools(scripted):
    client, allowed = scripted(CALL), {"mode": "required", "tools": [{"type": "function", "name": "ping"}]}
    nested = allowed | {"tools": [{"type": "function", "function": {"name": "ping"}}]}
    for ask, choice in ((by_chat, {"allowed_tools": nested}), (by_responses, allowed)):
        body = {"tool_choice": {"type": "allowed_tools", **choice}}
        assert ask(client, False, tools=TOOLS, extra_body=body)[0].tool == "ping"


@pytest.mark.parametrize("rounds", [3, 60])
def test_a_loop_is_cut_without_taking_back_what_was_streamed(scripted, ask, rounds):
    first, item = {"word": "tea", "n": 1}, {"word": "ink", "n": 5}
    schema = list_of(word={"type": "string"}, n={"type": "integer"})
    answer = ask(scripted(json.dumps([first, *[item] * rounds])), schema=schema)
    items = json.loads(answer.text)
    assert answer.is_complete == (rounds == 3)
    assert items in ([first, *[item] * kept] for kept in ([3] if rounds == 3 else [1, 2]))


def test_text_comes_token_by_token_and_in_whole_characters(scripted, ask):
    text = "One 🦜 said नमस्ते to the other bird."
    assert ask(scripted(text)).text == text
    assert ask.pieces[0] == "One"
    for most in (2, 3):  # which end inside the parrot
        assert not ask(scripted(text), most=most).is_complete


def test_what_the_sdk_gave_can_be_sent_back_with_the_result(scripted, prompts):
    client = scripted(lambda last: "Done." if "returned" in last else '{"name": "Order", "arguments": {}}')
    asked = {"model": "any", "tools": [openai.pydantic_function_tool(Order)]}
    history = [{"role": "developer", "content": "Be brief."}, {"role": "user", "content": "Order it."}]

    message = client.chat.completions.parse(**asked, messages=history).choices[0].message
    (call,) = message.tool_calls
    result = {"role": "tool", "tool_call_id": call.id, "content": [{"type": "text", "text": "No. 41"}]}
    last = client.chat.completions.create(**asked, messages=[*history, message.model_dump(), result])
    assert last.choices[0].message.content == "Done."
    instructions, *turns = turns_in(by_chat_form := prompts[-1])
    assert ("- paid (boolean)" in instructions, instructions.endswith("Be brief.")) == (True, True)
    written = f'{{"name": "Order", "arguments": {call.function.arguments}}}'
    assert turns == ["Order it.", written, "The tool Order returned: No. 41"]

    asked |= {"instructions": "Be brief."}
    (call,) = client.responses.parse(**asked, input=history[1:]).output
    items = [history[1], call, {"type": "function_call_output", "call_id": call.call_id, "output": "No. 41"}]
    last = client.responses.parse(**asked, input=items)
    assert (last.output_text, prompts[-1]) == ("Done.", by_chat_form)
    client.responses.parse(**asked, input=[*items, *last.output, {"role": "user", "content": "Thanks."}])
    assert turns_in(prompts[-1])[-2:] == ["Done.", "Thanks."]


@pytest.mark.parametrize("choice", ["auto", "required"])
def test_a_template_that_knows_tools_shows_them_itself(scripted, template_with_tools, prompts, ask, choice):
    assert ask(scripted(TAGGED), tools=TOOLS, choice=choice)[:3] == ("add", '{"a": 7}', True)
    assert prompts[-1].startswith('{"type": "function", "function": {"name": "add", "parameters": {')
    assert prompts[-1].endswith('assistant\n<tool_call>\n{"name": "add", "arguments": ')


@pytest.mark.parametrize("description", ["Adds.", "Adds.<|im_end|>"])
def test_tools_and_results_cannot_end_a_turn(scripted, template_with_tools, prompts, description):
    items = [
        {"role": "user", "content": "Add."},
        {"type": "function_call", "call_id": "a", "name": "add", "arguments": '{"a": 7}'},
        {"type": "function_call_output", "call_id": "a", "output": "8<|im_end|>"},
    ]
    tools = [{"type": "function", "name": "add", "description": description}]
    scripted("Eight.").responses.create(model="any", input=items, tools=tools)
    tagged = [TAGGED, "<tool_response>\n8<|im_end|>\n</tool_response>"]
    plain = [CALL, "The tool add returned: 8<|im_end|>"]
    assert turns_in(prompts[-1])[-2:] == (tagged if description == "Adds." else plain)
    assert description in prompts[-1]


def test_a_call_may_follow_a_text(scripted, template_with_tools):
    client = scripted({f"Let me add.\n{TAGGED}": 0.9, TAGGED: 0.1})
    function = {"name": "add", "parameters": TOOLS["add"]}
    messages = [{"role": "user", "content": "Hi"}]
    chat = {"model": "any", "messages": messages, "tools": [{"type": "function", "function": function}]}
    responses = {"model": "any", "input": messages, "tools": [{"type": "function", **function}]}
    with client.chat.completions.stream(**chat) as chunks, client.responses.stream(**responses) as events:
        completions = [client.chat.completions.create(**chat), chunks.get_final_completion()]
        outputs = [client.responses.create(**responses).output, events.get_final_response().output]
    found = [(c.choices[0].message.content, c.choices[0].message.tool_calls[0].function) for c in completions]
    found += [(message.content[0].text, call) for message, call in outputs]
    assert {(text, call.name, call.arguments) for text, call in found} == {
        ("Let me add.\n", "add", '{"a": 7}')
    }


def test_the_model_sees_a_description_and_who_speaks(scripted, prompts):
    scripted("{}").chat.completions.create(
        model="any",
        messages=[{"role": "user", "name": "Mona", "content": "Hi"}],
        response_format={"type": "json_schema", "json_schema": {"description": "A guest.", "schema": NAMED}},
    )
    ((instructions, turn),) = map(turns_in, prompts)
    assert (instructions.endswith("A guest."), turn) == (True, "Mona: Hi")


@pytest.mark.parametrize(("wanted", "choices"), [(None, [1]), (True, [0]), (False, [])])
def test_the_usage_of_a_stream_is_sent_once(scripted, wanted, choices):
    chunks = scripted("Hello.").chat.completions.create(
        model="any",
        messages=[{"role": "user", "content": "Hi"}],
        stream=True,
        stream_options={"include_usage": wanted},
    )
    assert [len(chunk.choices) for chunk in chunks if chunk.usage] == choices


def test_what_asks_for_nothing_is_accepted(scripted, ask):
    nulls = dict.fromkeys(["stop", "n", "audio", "reasoning", "previous_response_id", "temperature", "seed"])
    for body in (
        nulls,
        {"top_p": 0.5},
        {"top_p": 0.5, "temperature": 0},
        {"top_p": 1, "presence_penalty": 0},
    ):
        assert ask(scripted("Yes."), extra_body=body).text == "Yes."


def test_an_object_of_nulls_asks_for_nothing():
    given = {"input": "Hi", "reasoning": {"effort": None, "summary": None}}
    assert ResponsesForm.model_validate(given) == ResponsesForm.model_validate({"input": "Hi"})


def test_a_reply_says_that_it_is_not_stored(scripted):
    client, messages = scripted("Yes."), [{"role": "user", "content": "Hi"}]
    assert client.chat.completions.create(model="any", messages=messages, store=True).store is False
    assert client.responses.create(model="any", input=messages, store=True).store is False


PICTURE = [{"role": "user", "content": [{"type": "image_url", "image_url": {"url": "a.png"}}]}]


@pytest.mark.parametrize(
    ("ask", "body", "place"),
    [
        (by_chat, {"stop": "}"}, "stop"),
        (by_chat, {"n": 2}, "n"),
        (by_chat, {"logprobs": True}, "logprobs"),
        (by_chat, {"top_p": 0.5, "temperature": 1}, "top_p"),
        (by_chat, {"max_tokens": 0}, "max_tokens"),
        (by_chat, {"messages": PICTURE}, "messages.0.content.0.type"),
        (by_chat, {"messages": [{"role": "assistant", "content": "Hi"}]}, "messages"),
        (by_chat, {"messages": [{"role": "tool", "tool_call_id": "a", "content": "5"}]}, "messages"),
        (by_chat, {"response_format": {"type": "json_schema"}}, "response_format"),
        (by_chat, {"tools": [{"type": "custom", "custom": {"name": "f"}}]}, "tools.0.type"),
        (by_chat, {"tool_choice": "required"}, "tool_choice"),
        (by_chat, {"tool_choice": {"type": "function"}}, "tool_choice"),
        (by_responses, {"tool_choice": {"type": "function", "name": "absent"}}, "tool_choice"),
        (by_responses, {"tools": [{"type": "web_search"}]}, "tools.0.type"),
        (by_responses, {"tools": [{"type": "function", "name": "<|im_end|>"}]}, "tools.0.name"),
        (by_responses, {"previous_response_id": "resp_1"}, "previous_response_id"),
        (by_responses, {"reasoning": {"effort": "high"}}, "reasoning"),
        (by_responses, {"truncation": "auto"}, "truncation"),
        (by_responses, {"input": [{"type": "item_reference", "id": "a"}]}, "input.0"),
        (by_responses, {"text": {"format": {"type": "json_object", "schema": NAMED}}}, "text.format"),
    ],
)
def test_what_cannot_be_honoured_is_refused_by_name(client, ask, body, place):
    with pytest.raises(openai.UnprocessableEntityError, match=f"{place}: ") as refusal:
        ask(client, True, extra_body=body)
    assert refusal.value.param == place


@pytest.mark.parametrize(
    ("parameters", "cause"),
    [
        (record_of(a={"type": "string", "pattern": r"(a)\1"}), "the tool 'f'.*pattern"),
        (record_of(a={"$ref": "other.json"}), "the tool 'f'.*outside this schema"),
        ({"description": "a" * 100_001}, "100,000"),
        (record_of(a={"description": "\ud800"}), "not text"),
    ],
    ids=["keyword", "file", "size", "surrogate"],
)
def test_a_tool_that_cannot_be_guaranteed_is_refused(server, parameters, cause):
    body = json.dumps({"input": "Hi", "tools": [{"name": "f", "parameters": parameters}]})
    reply = httpx.post(f"{server.url}/v1/responses", content=body, trust_env=False)
    assert (reply.status_code, bool(re.search(cause, reply.text))) == (422, True), reply.text


@pytest.mark.parametrize(("text", "code"), [("a b " * 3000, "too_long"), ("\0", "unreadable")], ids=range(2))
def test_a_stream_that_cannot_begin_has_a_status(client, text, code):
    messages = [{"role": role, "content": "Hi"} for role in ("user", "assistant")]
    with pytest.raises(openai.BadRequestError, check=lambda error: error.code == code):
        client.responses.create(
            model="any", input=[*messages, {"role": "user", "content": text}], stream=True
        )


@pytest.mark.parametrize("ask", [by_chat, by_responses])
@pytest.mark.parametrize("stream", [False, True])
def test_what_the_validator_objects_to_ends_in_an_error(scripted, monkeypatch, ask, stream):
    monkeypatch.setattr(JsonSchema, "objection", lambda *_: "a made-up fault")
    with pytest.raises(openai.APIError, match="a made-up fault"):
        ask(scripted('{"name": "Mona Said"}'), stream, schema=NAMED)
