"""How the server says no: `{"error": {"code", "message"}}`, which OpenAI's clients understand too."""

from typing import Any

from starlette.responses import Response

from constrain.results.pages.review import as_json


class RefusalError(Exception):
    def __init__(self, status: int, code: str, message: str, param: str | None = None, **more: Any) -> None:
        """`more` is what the review page needs in order to offer a way out."""
        super().__init__(message)
        self.status, self.code, self.param, self._more = status, code, param, more

    def response(self) -> Response:
        error = {"code": self.code, "message": str(self)} | ({"param": self.param} if self.param else {})
        headers = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "1"}}.get(self.status)
        return json_response(as_json({"error": error | self._more}), self.status, headers)


def json_response(text: str, status: int = 200, headers: dict[str, str] | None = None) -> Response:
    """From text, since parsing a record would lose the digits of its numbers."""
    return Response(text, status, headers, "application/json")
