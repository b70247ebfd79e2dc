"""Chat completions with `response_format`: OpenAI, vLLM, llama.cpp, Ollama and their like."""

from typing import Any
from urllib.parse import urlsplit

import openai

from constrain.endpoints.endpoint import CUT_OFF, Endpoint, EndpointReply, Question, refused


class OpenAiEndpoint(Endpoint):
    api, own_host, own_key_variable = "openai", "api.openai.com", "OPENAI_API_KEY"
    sdk, can_rate = openai, True

    _takes_temperature = _gives_log_probs = True

    def _connect(self, **options: Any) -> Any:
        base = self.url.removesuffix("/chat/completions")
        return openai.OpenAI(base_url=base if urlsplit(base).path else f"{base}/v1", **options)

    def _headers(self, key: str) -> dict[str, str]:
        return {"Authorization": f"Bearer {key}"}

    def _send(self, question: Question) -> Any:
        # OpenAI's later models refuse `max_tokens`, and other servers ignore `max_completion_tokens`.
        is_openai = (urlsplit(self.url).hostname or "").endswith((".openai.com", ".azure.com"))
        shape = {"name": "answer", "schema": question.schema, "strict": question.is_strict}
        options = {
            "max_completion_tokens" if is_openai else "max_tokens": question.max_tokens,
            "temperature": question.temperature if self._takes_temperature else None,
            "seed": question.seed if question.temperature else None,
            "logprobs": (question.wants_log_probs and self._gives_log_probs) or None,
            "response_format": question.schema and {"type": "json_schema", "json_schema": shape},
        }
        system = [{"role": "system", "content": question.instructions}] if question.instructions else []
        try:
            return self._client.chat.completions.with_raw_response.create(
                model=self.model,
                messages=[*system, *question.messages],
                **{name: value for name, value in options.items() if value is not None},
            )
        except openai.APIStatusError as error:
            # A reasoning model refuses both of these. The user asked for neither, so we stop asking.
            if error.param == "temperature" and options["temperature"] == 0:
                self._takes_temperature = False
            elif options["logprobs"] and "logprob" in error.response.text.lower():
                self._gives_log_probs = False
            else:
                raise
            return self._send(question)

    def _read(self, body: Any) -> EndpointReply:
        choice, usage = body["choices"][0], body.get("usage") or {}
        message, stop = choice["message"], choice.get("finish_reason")
        problem = CUT_OFF if stop == "length" else None
        if message.get("refusal") or stop == "content_filter":
            problem = refused(message.get("refusal") or "its content filter stopped the reply")
        counts = (int(usage.get(name) or 0) for name in ("prompt_tokens", "completion_tokens"))
        return EndpointReply(
            str(message.get("content") or ""), problem, next(counts), next(counts), tokens=_tokens(choice)
        )


def _tokens(choice: Any) -> list[tuple[bytes, float]]:
    """Empty unless they are there in OpenAI's form. The answer is good without them."""
    try:
        entries = choice["logprobs"]["content"]
        return [
            (bytes(entry.get("bytes") or entry["token"].encode()), min(float(entry["logprob"]), 0.0))
            for entry in entries
        ]
    except (LookupError, TypeError, ValueError, AttributeError):
        return []
