"""A model server on loopback that speaks both APIs, and does what each document tells it to."""

import json
import re
import time
from collections import Counter
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Lock, Thread


class MockServer(ThreadingHTTPServer):
    """A document is "NAME: step | step", with a step for each request. The last one repeats.

    It refuses what the services' documentation says that they refuse.
    A step is a status, "stall", "trickle", "garbage", "refuse", "length", or the text of the reply.
    """

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.requests, self.asked, self.lock = [], Counter(), Lock()
        self.override = lambda body: None  # a step in place of the document's
        self.doubted = ""  # if set, it gives log-probabilities, which are low for these characters
        self.context = None  # in words
        self.heard = []  # the headers of every request, of any method
        self.redirect = None  # where requests to /v1 are sent on to
        self.usage = {"input_tokens": 10, "output_tokens": 5}  # as Anthropic counts
        self.at_once = self.most_at_once = 0
        Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def what_is_read(self, body):
        """As Ollama does, it drops the front of a prompt that is too long, down to half of its context."""
        words = " ".join(one["content"] for one in body["messages"]).split()
        return " ".join(words[-self.context // 2 :] if self.context and len(words) > self.context else words)

    def handle_error(self, request, client_address):
        """A client that has given up is no news."""


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def is_sent_on(self):
        self.server.heard.append(self.headers)
        if not (self.server.redirect and self.path.startswith("/v1")):
            return False
        self.send_response(307)
        self.send_header("Location", self.server.redirect + self.path)
        self.send_header("Content-Length", 0)
        self.end_headers()
        return True

    def do_GET(self):
        if not self.is_sent_on():
            self.reply(200, {"data": [{"id": "mock"}]})

    def do_POST(self):
        body, server = json.loads(self.rfile.read(int(self.headers["Content-Length"]))), self.server
        if self.is_sent_on():
            return
        texts = [one["content"] for one in body["messages"] if one["role"] == "user"]
        asked = next(text for text in reversed(texts) if not text.startswith("That is wrong"))
        name, _, script = asked.partition(": ")
        steps, key = script.split(" | "), self.headers["X-Api-Key"] or self.headers["Authorization"]
        with server.lock:
            server.requests.append({"name": name, "body": body, "key": key, "time": time.monotonic()})
            step = _refusal(body) or server.override(body) or steps[min(server.asked[name], len(steps) - 1)]
            server.asked[name] += 1
            server.at_once += 1
            server.most_at_once = max(server.most_at_once, server.at_once)
        time.sleep(3 if step == "stall" else 0.02)
        with server.lock:
            server.at_once -= 1
        if step[:3].isdigit():
            wait = "0.3" if step == "429" else "0.01"
            self.reply(int(step[:3]), {"error": {"message": f"{step[4:]} for {key}"}}, wait)
        elif step == "trickle":
            self.send_response(200)
            self.end_headers()
            for _ in range(3000):
                self.wfile.write(b" ")
                time.sleep(0.1)
        elif step in ("stall", "garbage"):
            self.reply(200, "<html>")
        else:
            answer = _openai(step, body.get("logprobs") and server.doubted)
            answer["usage"]["prompt_tokens"] = (
                len(server.what_is_read(body).split()) * 3 // 2 if server.context else 0
            )
            is_anthropic = self.path.endswith("/v1/messages")
            self.reply(200, _anthropic(step, "tools" in body, server.usage) if is_anthropic else answer)

    def reply(self, status, content, wait="1"):
        data = (content if isinstance(content, str) else json.dumps(content)).encode()
        self.send_response(status)
        for header in (
            ("Content-Type", "application/json"),
            ("Content-Length", len(data)),
            ("Retry-After", wait),
        ):
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(data)


def _openai(step, doubted):
    text = {"refuse": None, "length": '{"sh'}.get(step, step)
    message = {"content": text, "refusal": None if text else "No."}
    choice = {"message": message, "finish_reason": "length" if step == "length" else "stop"}
    if doubted:
        tokens = [
            {"token": "?", "bytes": [one], "logprob": -0.7 * (chr(one) in doubted)} for one in text.encode()
        ]
        choice["logprobs"] = {"content": tokens}
    return {"choices": [choice], "usage": {"completion_tokens": 5}}


def _refusal(body):
    if body.get("tool_choice", {}).get("type") in ("tool", "any"):
        return "400 tool_choice is not supported"
    if re.search(
        r'"(minimum|maximum|maxLength)":|"additionalProperties": [^f]', json.dumps(body.get("output_config"))
    ):
        return "400 the schema is not supported"
    shape = body.get("response_format", {}).get("json_schema", {})
    for listed in re.findall(r'"enum": (\[.*?\])[,}]', json.dumps(shape)) if shape.get("strict") else ():
        if re.search(r'\\["n]', listed) or (listed.count(",") >= 250 and len(listed) > 15_000):
            return "400 the enum is not allowed in strict mode"
    return None


def _anthropic(step, has_tools, usage):
    stop = {"refuse": "refusal", "length": "max_tokens"}.get(step, "tool_use" if has_tools else "end_turn")
    is_call = has_tools and step.startswith("{") and step.endswith("}")
    block = (
        f'{{"type": "tool_use", "input": {step}}}' if is_call else json.dumps({"type": "text", "text": step})
    )
    return f'{{"content": [{block}], "stop_reason": "{stop}", "usage": {json.dumps(usage)}}}'
