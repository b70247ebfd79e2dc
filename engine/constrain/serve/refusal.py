"""How the server says no: `{"error": {"code", "message"}}`, which OpenAI's clients understand too."""

import json

from starlette.responses import Response


class RefusalError(Exception):
    def __init__(self, status: int, code: str, message: str, param: str | None = None) -> None:
        super().__init__(message)
        self.status, self.code, self.param = status, code, param

    def response(self) -> Response:
        error = {"code": self.code, "message": str(self)} | ({"param": self.param} if self.param else {})
        headers = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "1"}}.get(self.status)
        return json_response(json.dumps({"error": error}), self.status, headers)


def json_response(text: str, status: int = 200, headers: dict[str, str] | None = None) -> Response:
    """From text, since parsing a record would lose the digits of its numbers."""
    return Response(text, status, headers, "application/json")
