"""What the routes for extracting and classifying take, as JSON or as a form with files."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, NamedTuple, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError
from starlette.datastructures import UploadFile
from starlette.requests import Request

from constrain.errors import ConstraintError
from constrain.schema.files import parse_json
from constrain.serve.limits import MOST_DOCUMENTS, MOST_RULES
from constrain.serve.refusal import RefusalError

_Form = TypeVar("_Form", bound=BaseModel)
_JSON_IN_A_FORM = ("choices", "documents", "match")


class Upload(NamedTuple):
    name: str
    data: bytes


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)


class Text(Strict):
    id: str | None = None
    text: Any = Field(json_schema_extra={"type": "string"})  # anything else gets an error record


class _Job(Strict):
    documents: list[Text | str] = []
    instructions: str | None = None
    min_confidence: float | None = None

    @property
    def changes(self) -> dict[str, Any]:
        """To the options that the server was started with."""
        return self.model_dump(exclude={"documents", "given_schema", "choices"}, exclude_none=True)


class ExtractForm(_Job):
    given_schema: Any = Field(
        None,
        alias="schema",
        description="A JSON Schema, a one-line schema, or the name of a ready-made or a preloaded one.",
    )
    ground: bool | None = None
    date_order: Literal["dmy", "mdy", "ymd"] | None = None
    allow_none: bool | None = None
    split: Literal["document", "page", "none"] | None = None
    rule: Annotated[tuple[str, ...], Field(max_length=MOST_RULES)] | str | None = None
    rules: bool | None = None
    match: dict[str, list[str] | list[dict[str, str | None]]] | None = Field(
        None, description="By field, the known names, or rows that each begin with a name."
    )
    max_tokens: int | None = None
    temperature: float | None = None
    seed: int | None = None


class ClassifyForm(_Job):
    choices: list[str] | dict[str, str | None] | None = Field(
        None, description="Labels, or each with a description."
    )
    top: int | None = None
    multi: bool | None = None
    other: str | None = None


class DropForm(Strict):
    name: str | None = None  # a browser alters quotation marks in the name that it sends with a file
    text_column: str | None = None
    is_whole: bool = False


def described(form: type[BaseModel], takes_files: bool = True) -> dict[str, Any]:
    """For OpenAPI. FastAPI cannot tell by itself, since one route takes two kinds of body."""
    schema = form.model_json_schema()
    definitions = schema.pop("$defs", {})

    def inlined(value: Any) -> Any:
        if isinstance(value, dict):
            found = definitions[value["$ref"].rpartition("/")[2]] if "$ref" in value else value
            return {key: inlined(inner) for key, inner in found.items()}
        return [*map(inlined, value)] if isinstance(value, list) else value

    plain, files = inlined(schema), {"type": "array", "items": {"type": "string", "format": "binary"}}
    content = {"application/json": {"schema": plain}}
    if takes_files:
        content["multipart/form-data"] = {
            "schema": plain | {"properties": plain["properties"] | {"files": files}}
        }
    return {"requestBody": {"required": True, "content": content}}


async def read_form(request: Request, form: type[_Form]) -> tuple[_Form, list[Upload]]:
    uploads: list[Upload] = []
    try:
        if request.headers.get("content-type", "").lower().startswith("multipart/form-data"):
            given = await _parts(request, uploads)
        else:
            given = parse_json((await request.body()).decode("utf-8-sig"))
        return form.model_validate(given), uploads
    except (ConstraintError, UnicodeDecodeError) as error:
        raise RefusalError(400, "bad_json", f"the request cannot be read: {error}") from None
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"])) or "the request"
        cause = "this server does not take it" if first["type"] == "extra_forbidden" else first["msg"]
        raise RefusalError(422, "bad_request", f"{place}: {cause}", place) from None


async def _parts(request: Request, uploads: list[Upload]) -> Mapping[str, Any]:
    given: dict[str, Any] = {}
    async with request.form(max_files=2 * MOST_DOCUMENTS) as parts:
        for name, part in parts.multi_items():
            if name == "files" and isinstance(part, UploadFile):
                uploads.append(Upload(part.filename or "document", await part.read()))
                continue
            text = (await part.read()).decode("utf-8-sig") if isinstance(part, UploadFile) else part
            if name in _JSON_IN_A_FORM and text.lstrip().startswith(("[", "{")):
                given[name] = parse_json(text)
            elif name == "choices":  # several parts, or one with lines or commas
                labels = filter(None, map(str.strip, text.split("\n" if "\n" in text else ",")))
                given[name] = [*given.get(name, ()), *labels]
            elif name == "rule":
                given[name] = [*given.get(name, ()), text]
            else:
                given[name] = text
    return given
