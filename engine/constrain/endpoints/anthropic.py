"""Anthropic's messages, with the schema as the format of the output, or else as a tool."""

from typing import Any

import anthropic

from constrain.endpoints.endpoint import CUT_OFF, Endpoint, EndpointReply, Question, refused
from constrain.schema.subschema import json_text

_TOOL = "answer"
_DEFAULT_MAX_TOKENS = 8192  # the API requires a limit
_PROMPT_COUNTS = ("input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens")


class AnthropicEndpoint(Endpoint):
    api, own_host, own_key_variable = "anthropic", "api.anthropic.com", "ANTHROPIC_API_KEY"
    sdk = anthropic
    can_sample = False

    def _connect(self, **options: Any) -> Any:
        return anthropic.Anthropic(base_url=self.url.removesuffix("/messages").removesuffix("/v1"), **options)

    def _headers(self, key: str) -> dict[str, str]:
        return {"X-Api-Key": key, "Anthropic-Version": "2023-06-01"}

    def _send(self, question: Question) -> Any:
        instructions, options = [question.instructions], dict[str, Any]()
        if question.schema and question.is_strict:
            shape = {"type": "json_schema", "schema": anthropic.transform_schema(question.schema)}
            options["output_config"] = {"format": shape}
        elif question.schema:  # current models refuse to be forced to call a tool
            options["tools"] = [
                {"name": _TOOL, "description": "Give the answer.", "input_schema": question.schema}
            ]
            instructions.append(f"Give your answer by calling the tool {_TOOL}.")
        if system := "\n".join(filter(None, instructions)):
            options["system"] = system
        return self._client.messages.with_raw_response.create(
            model=self.model,
            max_tokens=question.max_tokens or _DEFAULT_MAX_TOKENS,
            messages=question.messages,
            **options,
        )

    def _read(self, body: Any) -> EndpointReply:
        blocks, usage, stop = body["content"], body.get("usage") or {}, body.get("stop_reason")
        calls = [json_text(block["input"]) for block in blocks if block["type"] == "tool_use"]
        said = "".join(block["text"] for block in blocks if block["type"] == "text")
        problem = CUT_OFF if stop in ("max_tokens", "model_context_window_exceeded") else None
        if stop == "refusal":
            problem = refused(said or "it gave no reason")
        *prompt, output = (int(usage.get(name) or 0) for name in (*_PROMPT_COUNTS, "output_tokens"))
        return EndpointReply(calls[0] if calls else said, problem, sum(prompt), output)
