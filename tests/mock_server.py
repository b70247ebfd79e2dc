"""A model server on loopback that speaks both APIs, and does what each document tells it to."""

import json
import time
from collections import Counter
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Lock, Thread


class MockServer(ThreadingHTTPServer):
    """A document is "NAME: step | step", with a step for each request. The last one repeats.

    A step is a status, "stall", "garbage", "refuse", "length", or the text of the reply.
    """

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.requests, self.asked, self.lock = [], Counter(), Lock()
        self.override = lambda body: None  # a step in place of the document's
        self.doubted = ""  # if set, it gives log-probabilities, which are low for these characters
        self.at_once = self.most_at_once = 0
        Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def handle_error(self, request, client_address):
        """A client that has given up is no news."""


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_GET(self):
        self.reply(200, {"data": [{"id": "mock"}]})

    def do_POST(self):
        body, server = json.loads(self.rfile.read(int(self.headers["Content-Length"]))), self.server
        texts = [one["content"] for one in body["messages"] if one["role"] == "user"]
        name, _, script = next(t for t in reversed(texts) if not t.startswith("That is wrong")).partition(
            ": "
        )
        steps, key = script.split(" | "), self.headers["X-Api-Key"] or self.headers["Authorization"]
        with server.lock:
            server.requests.append({"name": name, "body": body, "key": key, "time": time.monotonic()})
            step = server.override(body) or steps[min(server.asked[name], len(steps) - 1)]
            server.asked[name] += 1
            server.at_once += 1
            server.most_at_once = max(server.most_at_once, server.at_once)
        time.sleep(3 if step == "stall" else 0.02)
        with server.lock:
            server.at_once -= 1
        if step[:3].isdigit():
            wait = "0.3" if step == "429" else "0.01"
            self.reply(int(step[:3]), {"error": {"message": f"{step[4:]} for {key}"}}, wait)
        elif step in ("stall", "garbage"):
            self.reply(200, "<html>")
        else:
            is_anthropic = self.path == "/v1/messages"
            self.reply(
                200,
                _anthropic(step) if is_anthropic else _openai(step, body.get("logprobs") and server.doubted),
            )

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
    return {"choices": [choice], "usage": {"prompt_tokens": 10, "completion_tokens": 5}}


def _anthropic(step):
    stop = {"refuse": "refusal", "length": "max_tokens"}.get(step, "tool_use")
    is_call = step.startswith("{") and step.endswith("}")
    block = (
        f'{{"type": "tool_use", "input": {step}}}' if is_call else json.dumps({"type": "text", "text": step})
    )
    usage = json.dumps({"input_tokens": 10, "output_tokens": 5})
    return f'{{"content": [{block}], "stop_reason": "{stop}", "usage": {usage}}}'
