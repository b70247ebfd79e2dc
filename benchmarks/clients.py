"""Whether the usual client libraries, with their default settings, get a valid object from `constrain serve`.

constrain serve --port 8000
python benchmarks/clients.py http://127.0.0.1:8000

Run it in an environment of its own, with: openai instructor pydantic-ai-slim langchain-openai
llama-index-llms-openai. It does not import constrain.
"""

import os
import sys
from importlib.metadata import version
from typing import Literal

URL = f"{sys.argv[1].rstrip('/')}/v1"
# Each library learns of the server as it would of OpenAI, and reports to nobody else.
os.environ |= {
    "OPENAI_BASE_URL": URL,
    "OPENAI_API_BASE": URL,
    "OPENAI_API_KEY": os.environ.get("CONSTRAIN_TOKEN") or "none",
    "LANGSMITH_TRACING": "false",
    "LANGCHAIN_TRACING_V2": "false",
    "OTEL_SDK_DISABLED": "true",
}

import instructor  # noqa: E402
import openai  # noqa: E402
from langchain_openai import ChatOpenAI  # noqa: E402
from llama_index.core import PromptTemplate  # noqa: E402
from llama_index.llms import openai as llama_index  # noqa: E402
from pydantic import BaseModel, Field  # noqa: E402
from pydantic_ai import Agent  # noqa: E402

MODEL = "local"  # the server answers to any name
TEXT = "Nile Paper sent us a bill for 12 boxes, 129.50 in all. We have paid it."
MESSAGES = [{"role": "user", "content": TEXT}]


class Bill(BaseModel):
    """A supplier's bill."""

    vendor: str = Field(max_length=40)
    boxes: int = Field(ge=1, le=99)
    total: float
    status: Literal["paid", "open"]


def chat():
    reply = openai.OpenAI().chat.completions.parse(model=MODEL, messages=MESSAGES, response_format=Bill)
    return reply.choices[0].message.parsed


def chat_streamed():
    asked = {"model": MODEL, "messages": MESSAGES, "response_format": Bill}
    with openai.OpenAI().chat.completions.stream(**asked) as stream:
        return stream.get_final_completion().choices[0].message.parsed


def responses():
    return openai.OpenAI().responses.parse(model=MODEL, input=TEXT, text_format=Bill).output_parsed


def responses_streamed():
    with openai.OpenAI().responses.stream(model=MODEL, input=TEXT, text_format=Bill) as stream:
        return stream.get_final_response().output_parsed


def with_instructor(method):
    create = getattr(instructor.from_provider(f"openai/{MODEL}"), method)
    return create(messages=[*MESSAGES], response_model=Bill)


def with_langchain(method=None, **settings):
    model = ChatOpenAI(model=MODEL, **settings)
    return model.with_structured_output(Bill, **{"method": method} if method else {})


def last(objects):
    """Of a stream of ever fuller objects."""
    *_, final = objects
    return Bill.model_validate(final.model_dump())


def agent(form):
    return Agent(f"{form}:{MODEL}", output_type=Bill)


PROMPT = PromptTemplate(TEXT)
CLIENTS = {
    "openai": {
        "chat": chat,
        "chat, streamed": chat_streamed,
        "responses": responses,
        "responses, streamed": responses_streamed,
    },
    "instructor": {
        "default": lambda: with_instructor("create"),
        "streamed": lambda: last(with_instructor("create_partial")),
    },
    "pydantic-ai-slim": {
        "default": lambda: agent("openai").run_sync(TEXT).output,
        "streamed": lambda: agent("openai").run_stream_sync(TEXT).get_output(),
        "chat": lambda: agent("openai-chat").run_sync(TEXT).output,
        "chat, streamed": lambda: agent("openai-chat").run_stream_sync(TEXT).get_output(),
    },
    "langchain-openai": {
        "default": lambda: with_langchain().invoke(TEXT),
        "streamed": lambda: last(with_langchain().stream(TEXT)),
        "tools": lambda: with_langchain("function_calling").invoke(TEXT),
        "responses": lambda: with_langchain(use_responses_api=True).invoke(TEXT),
    },
    "llama-index-llms-openai": {
        "default": lambda: llama_index.OpenAI().structured_predict(Bill, PROMPT),
        "streamed": lambda: last(llama_index.OpenAI().stream_structured_predict(Bill, PROMPT)),
        "responses": lambda: llama_index.OpenAIResponses().structured_predict(Bill, PROMPT),
    },
}

failures = 0
for package, ways in CLIENTS.items():
    for way, ask in ways.items():
        try:
            result = ask()
        except Exception as error:
            result = error
        is_valid = isinstance(result, Bill)
        failures += not is_valid
        print(f"{'ok' if is_valid else 'FAILED':6} {package} {version(package)}, {way}: {result!r:.300}")
sys.exit(bool(failures))
