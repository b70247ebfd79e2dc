"""The real server, over HTTP."""

import json
import re
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import jsonschema
import openai
import pytest

import constrain
from made_files import pdf, zipped
from made_stacks import STACK
from support import COMMAND, command, eventually, lines, printed_number, served, write

TOKEN = "a secret"
SUM = printed_number("total")
ENDLESS = {"type": "array", "items": {"type": "boolean"}, "minItems": 3000}

pytestmark = pytest.mark.usefixtures("in_scratch_folder")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("served")


@pytest.fixture(scope="module")
def server(folder, quick_folder):
    write(folder / "sum.json", json.dumps(SUM))
    write(folder / "other.json", json.dumps(SUM))
    write(folder / "trap.py", "open('imported', 'w')")
    flags = ["--schema", "sum.json", "--choices", "paid,open", "--ranker", "none", "-o", "run.csv"]
    flags += ["--max-requests", 4, "--max-request-mb", 0.5, "--allow-host", "Books.example"]
    with served("serve", "--model", quick_folder, *flags, folder=folder, token=TOKEN) as process:
        yield process


@pytest.fixture
def client(server):
    headers = {"Authorization": f"Bearer {TOKEN}"}
    with httpx.Client(base_url=server.url, headers=headers, timeout=120, trust_env=False) as opened:
        yield opened


def refusal(response):
    return response.status_code, response.json()["error"]["code"]


def figure(client, name):
    return float(re.search(rf"^constrain_{re.escape(name)} (.*)", client.get("/metrics").text, re.M)[1])


def test_each_document_gets_a_record_and_a_bad_one_an_error(client):
    documents = [
        {"id": "a", "text": "Total 1,290.50"},
        {"id": 7, "text": ""},
        {"text": 5},
        {"text": "\ud800"},
    ]
    response = client.post(
        "/v1/extract", content=json.dumps({"schema": printed_number("sum"), "documents": documents})
    )
    records = response.json()["records"]
    assert [(one["id"], one["status"]) for one in records] == [("a", "ok"), *((n, "error") for n in "723")]
    assert '"data": {"sum": 1290.50}' in response.text


@pytest.mark.parametrize("schema", [SUM, json.dumps(SUM), "sum", "sum.json", None])
def test_the_ways_to_name_a_schema(client, schema):
    (record,) = client.post("/v1/extract", json={"schema": schema, "documents": ["Total 5"]}).json()[
        "records"
    ]
    assert record["data"] == {"total": 5}


def test_a_schema_may_be_given_in_one_line(client):
    reply = client.post("/v1/extract", json={"schema": "size (S|L)", "documents": ["Large"]})
    assert reply.json()["records"][0]["data"] in ({"size": "S"}, {"size": "L"})


def test_uploads_are_read_stored_and_never_land_outside_their_folder(client, folder):
    files = [
        ("../../up.pdf", pdf([(20, 20, "Total 7.50")])),
        ("m.zip", zipped({"a.txt": "8"})),
        ("cut.pdf", b"%PDF"),
    ]
    for schema in ("sum", json.dumps(printed_number("other"))):
        records = client.post(
            "/v1/extract", data={"schema": schema}, files=[("files", one) for one in files]
        ).json()["records"]
        assert [(one["id"], one["status"]) for one in records] == [
            ("../../up.pdf", "ok"),
            ("m.zip/a.txt", "ok"),
            ("cut.pdf", "error"),
        ]
    assert records[2]["error"]["message"].startswith("cut.pdf: it is damaged")
    assert records[0]["fields"]["/other"]["boxes"]
    (kept,) = folder.parent.rglob("up.pdf")
    assert kept.is_relative_to(folder / "run.csv.documents")
    eventually(
        lambda: (
            (folder / "run.csv").exists() and "m.zip/a.txt,ok,8," in (folder / "run.csv").read_text("utf-8")
        )
    )
    assert {tuple(one.data) for one in constrain.read_records(folder / "run.csv") if one.data} == {("total",)}


@pytest.mark.parametrize(
    ("sent", "labels"),
    [
        ({"json": {"documents": ["Paid."]}}, {"paid", "open"}),
        ({"json": {"documents": ["Paid."], "choices": {"x": "The first", "y": None}}}, {"x", "y"}),
        ({"data": {"choices": "x, y"}, "files": {"files": ("a.txt", b"Paid.")}}, {"x", "y"}),
    ],
)
def test_classifying(client, sent, labels):
    (record,) = client.post("/v1/classify", **sent).json()["records"]
    assert record["data"] in labels


def test_a_reply_says_whether_it_was_stored(client):
    def reply(route="extract", **body):
        answer = client.post(f"/v1/{route}", json={"documents": ["Total 5"], **body}).json()
        return answer["stored"], answer.get("warning", "").rpartition(" in ")[2]

    assert reply() == reply(max_tokens=50, schema=SUM) == (True, "")
    assert reply(schema=printed_number("other")) == (False, "schema")
    assert reply(instructions="Be exact.") == (False, "instructions")
    assert reply("classify") == (False, "choices")


def test_an_openai_client_needs_the_token(server):
    (model,) = openai.OpenAI(base_url=f"{server.url}/v1", api_key=TOKEN).models.list()
    with pytest.raises(openai.AuthenticationError):
        openai.OpenAI(base_url=f"{server.url}/v1", api_key="none").responses.create(
            model=model.id, input="Hi"
        )


def test_our_own_command_as_a_client(server, monkeypatch):
    monkeypatch.setenv("CONSTRAIN_API_KEY", TOKEN)
    result = command("extract", "--schema", "paid bool", write("a.txt", "Paid."), "--endpoint", server.url)
    assert [one["status"] for one in lines(result.stdout)] == ["ok"], result.stderr


def test_the_api_describes_itself(client):
    paths = client.get("/openapi.json").json()["paths"]
    assert {*paths} == {
        "/health",
        "/metrics",
        *(f"/v1/{name}" for name in ("extract", "classify", "chat/completions", "responses", "models")),
    }
    body = paths["/v1/extract"]["post"]["requestBody"]["content"]["application/json"]["schema"]
    assert jsonschema.Draft202012Validator(body).is_valid({"schema": SUM, "documents": [{"text": "a"}]})
    assert not jsonschema.Draft202012Validator(body).is_valid({"documents": [{"path": "a"}]})


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Authorization": ""}, 401),
        ({"Authorization": "Bearer a secre"}, 401),
        ({"Authorization": "Bearer é".encode()}, 401),
        ({"Host": "evil.example"}, 403),
        ({"Host": "127.0.0.1.evil.example"}, 403),
        ({"Host": "[bad"}, 403),
        ({"Origin": "http://evil.example"}, 403),
        ({"Origin": "null"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Host": "localhost:9", "Origin": "http://localhost:9"}, 200),
        ({"Host": "books.example", "Origin": "https://books.example"}, 200),
    ],
)
def test_who_may_ask(client, headers, status):
    assert {
        client.get(path, headers=headers).status_code
        for path in ("/v1/models", "/v1/run/records", "/metrics")
    } == {status}


def test_only_the_empty_page_and_health_need_no_token(client):
    del client.headers["Authorization"]
    assert [client.get(path).status_code for path in ("/", "/health", "/openapi.json", "/v1/run")] == [
        200,
        200,
        401,
        401,
    ]
    assert ("run.csv" in client.get("/").text, client.get("/").headers["X-Frame-Options"]) == (False, "DENY")


def test_no_other_address_without_a_token(monkeypatch):
    monkeypatch.delenv("CONSTRAIN_TOKEN", raising=False)
    result = command("serve", "--host", "0.0.0.0")
    assert (result.exit_code, "CONSTRAIN_TOKEN" in result.stderr) == (2, True)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--image-column", "path"], "name files"),
        (["--schema-column", "s"], "name files"),
        (["-o", "a.csv"], "needs --schema"),
    ],
)
def test_what_a_server_refuses_to_start_with(arguments, cause):
    result = command("serve", "--port", 0, *arguments)
    assert (result.exit_code, cause in " ".join(result.stderr.split())) == (2, True)


def test_a_port_that_is_taken(server):
    result = command("serve", "--port", urlsplit(server.url).port)
    assert (result.exit_code, "cannot listen" in result.stderr) == (2, True)


def test_a_request_cannot_name_a_path_a_url_or_a_class(client, folder, server):
    other = folder / "other.json"
    names = [
        "other.json",
        str(other),
        "trap.py",
        "trap.py:Trap",
        "trap:Trap",
        "trap",
        f"{server.url}/openapi.json",
    ]
    references = [{"$ref": one} for one in ("other.json", other.as_uri(), f"{server.url}/openapi.json")]
    for schema in (*names, *references):
        assert refusal(client.post("/v1/extract", json={"schema": schema, "documents": ["a"]})) == (
            422,
            "bad_schema",
        )
    for route, more in (
        ("extract", {"examples": str(other)}),
        ("classify", {"choices": str(other)}),
        ("classify", {"embedding_model": "x"}),
    ):
        assert refusal(client.post(f"/v1/{route}", json={"documents": ["a"], **more})) == (422, "bad_request")
    assert not (folder / "imported").exists()


def test_the_limits_on_size_and_schema_work(client):
    def post(route="extract", **body):
        return refusal(client.post(f"/v1/{route}", json={"documents": ["a"]} | body))

    assert post(documents=["a" * 600_000]) == post(documents=["a"] * 1001) == (413, "too_large")
    assert refusal(client.post("/v1/extract", content=iter([b" " * 300_000] * 2))) == (413, "too_large")
    assert refusal(client.post("/v1/extract", files={"files": ("a.csv", b"text\n" + b"a\n" * 1001)})) == (
        413,
        "too_large",
    )
    many = {"oneOf": [{"type": "object", "properties": {f"a{n}": SUM, f"b{n}": SUM}} for n in range(400)]}
    for schema in ({"description": "a" * 100_001}, many, {"pattern": r"(a)\1", "type": "string"}):
        assert post(schema=schema) == (422, "bad_schema")
    assert post("classify", choices=[*map(str, range(1001))]) == (422, "bad_schema")


@pytest.mark.parametrize(
    "body",
    [b"{", b"\xff", b"[]", b"{}", b'{"documents": ["a"], "max_tokens": 0}', b"[" * 99_999],
    ids=range(6),
)
def test_a_bad_request_is_a_4xx_with_a_message(client, body):
    response = client.post("/v1/extract", content=body)
    assert (response.status_code in (400, 422), {*response.json()["error"]} >= {"code", "message"}) == (
        True,
        True,
    )


def test_a_full_queue_says_429_and_a_client_that_leaves_frees_its_place(client, server):
    body = json.dumps({"schema": ENDLESS, "documents": ["a"] * 900, "ground": False})
    head = f"POST /v1/extract HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {TOKEN}\r\n"
    head += f"Content-Length: {len(body)}\r\n\r\n"
    waiting = [socket.create_connection(("127.0.0.1", urlsplit(server.url).port)) for _ in range(4)]
    for connection, sent in zip(waiting, [body, body, body, body[:9]], strict=True):
        connection.sendall((head + sent).encode())
    eventually(
        lambda: figure(client, "requests_in_progress") == 4 and figure(client, 'kv_slots{state="used"}')
    )
    assert refusal(client.post("/v1/extract", json={"documents": ["5"]})) == (429, "busy")
    assert refusal(client.put("/v1/run/records/none", json={})) == (404, "no_record")
    for connection in waiting:
        connection.close()
    eventually(
        lambda: figure(client, "requests_in_progress") == figure(client, 'kv_slots{state="used"}') == 0
    )
    with ThreadPoolExecutor(4) as pool:
        replies = pool.map(
            lambda n: client.post(
                "/v1/extract", json={"schema": printed_number(f"n{n}"), "documents": [f"It is {n}"]}
            ),
            range(4),
        )
        assert [one.json()["records"][0]["data"] for one in replies] == [{f"n{n}": n} for n in range(4)]


def test_the_server_checks_each_correction_itself(client):
    client.post("/v1/extract", json={"documents": [{"id": "fix me", "text": "Total 5 or 6"}]})
    (key,) = (one["key"] for one in client.get("/v1/run/records").json()["records"] if one["id"] == "fix me")
    path = f"/v1/run/records/{key}"
    assert refusal(client.put(path, json={"id": "", "data": {"total": "7"}})) == (422, "bad_correction")
    assert client.put(path, json={"id": "", "data": {"total": 7}}).json()["checked"]
    assert client.get(path).json()["text"] == "Total 5 or 6"


def test_a_watched_folder_waits_until_a_file_is_whole(quick_folder):
    write("in/a.txt", "Total 1")
    write("in/c.pdf.crdownload", "%PDF")
    arguments = [
        "extract",
        "--schema",
        json.dumps(SUM),
        "--watch",
        "in",
        "-o",
        "in/out.csv",
        "--model",
        quick_folder,
    ]

    def found():
        return Path("in/out.csv").exists() and Path("in/out.csv").read_text("utf-8").count(",ok,")

    with Path("in/b.txt").open("w") as slow, subprocess.Popen([*COMMAND, *map(str, arguments)]) as process:
        try:
            print("Total 2", end="", file=slow, flush=True)
            assert eventually(found) == 1
            slow.write("5")
            slow.close()
            eventually(lambda: found() == 2)
        finally:
            process.terminate()
    assert process.returncode == 143
    assert [(one.id, one.data["total"]) for one in constrain.read_records("in/out.csv")] == [
        ("in/a.txt", 1),
        ("in/b.txt", 25),
    ]


def test_a_stack_is_split_whether_it_is_sent_or_dropped(client):
    def ids(name):
        records = client.get("/v1/run/records").json()["records"]
        return {one["id"]: one["key"] for one in records if one["id"].startswith(name)}

    def sent(**form):
        reply = client.post("/v1/extract", data=form, files={"files": ("sent.txt", "\f".join(STACK))})
        return [one["id"].removeprefix("sent.txt") for one in reply.json()["records"]]

    assert (sent(), sent(split="none")) == (["#pages=1-1", "#pages=2-3", "#pages=4-4"], [""])
    client.post("/v1/run/documents", files={"files": ("dropped.txt", "\f".join(STACK))})
    eventually(lambda: len(ids("dropped.txt")) == 3)
    detail = client.get(f"/v1/run/records/{ids('dropped.txt')['dropped.txt#pages=2-3']}").json()
    assert (detail["text"], len(ids("sent.txt"))) == (f"{STACK[1]}\f{STACK[2]}\f", 3)


def test_a_request_brings_its_own_rules(client):
    def reasons(response):
        return [entry["reason"] for entry in response.json()["records"][0]["review"]]

    asked = {"documents": ["Total 12"], "min_confidence": 0}
    assert reasons(client.post("/v1/extract", json=asked | {"rule": "total > 99"})) == ["rule_failed"]
    form = {"data": {"rule": ["total > 99", "total > 0"]}, "files": {"files": ("a.txt", b"Total 12")}}
    assert "rule_failed" in reasons(client.post("/v1/extract", **form))
    refused = client.post("/v1/extract", json=asked | {"rule": ["sum > 0"]})
    assert (refused.status_code // 100, "'sum > 0'" in refused.text) == (4, True)
