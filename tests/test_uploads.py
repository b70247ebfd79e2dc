"""Files that are sent to a server or dropped on its page."""

import asyncio
import json
import stat
from pathlib import Path
from threading import Event
from urllib.parse import urlsplit

import httpx
import pytest

import constrain
from constrain.serve.forms import Upload
from constrain.serve.service import in_thread
from constrain.serve.uploads import UploadFolder
from support import eventually, printed_number, served, write

NAMES = ["चालान.txt", f'2024 "{"a long name " * 30}".txt', ".hidden.txt"]
SLOW = {"type": "array", "items": {"type": "boolean"}, "minItems": 1500}


def kept(folder="."):
    """The bytes of all uploads, and of what is noted about them."""
    return b"".join(path.read_bytes() for path in Path(folder).glob("*.documents/*/*/*"))


def client_of(server):
    return httpx.Client(base_url=server.url, headers=server.headers, timeout=120, trust_env=False)


def test_dropping_removing_and_starting_again(page, quick_folder):
    arguments = [
        "serve",
        "--schema",
        json.dumps(printed_number("total")),
        "-o",
        "out.csv",
        "--model",
        quick_folder,
    ]
    with served(*arguments) as server, client_of(server) as client:
        page.browser.get(server.page)
        eventually(page["#welcome"].is_displayed)
        assert page["#sought"].text == "Each is read for: total."
        for number, name in enumerate([*NAMES, "copy.txt"]):
            page.drop(name, f"Total {number % 3}".encode())
        page.drop("table.csv", b"who,body\nAda,Total 7\nBo,Total 8\n")
        page["body"].click()
        page.drop("cancelled.csv", b"who,secret\nAda,Total 9\n")
        page.shows("#columns", "cancelled.csv")
        page["Cancel"].click()
        eventually(lambda: len(page.listed()) == 6)
        records = [*constrain.read_records("out.csv")]
        assert [one.id for one in records] == [*NAMES, "copy.txt", "table.csv:2", "table.csv:3"]
        assert ([one.data["total"] for one in records], b"secret" in kept()) == ([0, 1, 2, 0, 7, 8], False)
        assert (
            page.run(
                "return [...entries.values()].filter((one) => reasonsOf(one).includes('duplicate')).length"
            )
            == 1
        )
        page.all("#list button")[page.listed().index("table.csv:3")].click()
        page.shows("#text", "Total 8")
        page.press("#remove-file")
        eventually(lambda: len([*constrain.read_records("out.csv")]) == 4)

        sent = {"documents": [{"id": "half \ud83d", "text": "Total 5"}]}
        assert (
            client.post("/v1/extract", content=json.dumps(sent)).json()["records"][0]["id"] == "half \ud83d"
        )
        eventually(lambda: page.text("#count") == "5 of 5 left to check")
        page.run("openRecord([...entries.values()].at(-1))")
        page.shows("#text", "Total 5")
        page.press("#confirm")
        eventually(lambda: [*constrain.read_records("out.csv")][-1].checked)
        assert client.get("/v1/run/export").status_code == 200

        refused = client.post("/v1/extract", files={"files": ("a.csv", b"text\n" + b"secret\n" * 1001)})
        assert (refused.status_code, b"secret" in kept()) == (413, False)
        assert stat.S_IMODE(Path("out.csv.documents").stat().st_mode) == 0o700
        anyone = [
            client.get(path, headers={"Authorization": ""}) for path in ("/v1/models", "/v1/run/records")
        ]
        assert [response.status_code for response in anyone] == [200, 401]
        wrong = client.get("/v1/run", headers={"Authorization": "Bearer guess"})
        assert wrong.json()["error"]["message"] == "the token is wrong"
    with served(*arguments, port=urlsplit(server.url).port) as again, client_of(again) as client:
        assert (again.page != server.page, client.get("/v1/run/records").json()["waiting"]["count"]) == (
            True,
            0,
        )
        assert len([*constrain.read_records("out.csv")]) == 5
        page.browser.get(again.page)
        page.settle()
        page.drop("table.csv", b"who,body\nAda,Total 7\nBo,Total 8\n")
        page["body"].click()
        eventually(lambda: len([*constrain.read_records("out.csv")]) == 7)


def test_waiting_files_keep_their_names_and_a_client_that_leaves_keeps_nothing(page, quick_folder):
    schema = write("slow.json", json.dumps(SLOW))
    arguments = ["serve", "--schema", schema, "-o", "out.jsonl", "--model", quick_folder, "--no-ground"]
    table = "text\n" + "".join(f"Row {number}\n" for number in range(500))
    with served(*arguments) as server, client_of(server) as client:
        with pytest.raises(httpx.ReadTimeout):
            client.post("/v1/extract", json={"documents": [f"secret {n}" for n in range(200)]}, timeout=0.5)
        sent = Path("out.jsonl.documents/sent")
        eventually(lambda: sent.exists() and not any(sent.iterdir()))
        page.browser.get(server.page)
        eventually(page["#add"].is_displayed)
        for name, text in (("long.csv", table), ("unwanted.txt", "No"), (NAMES[1], "Yes")):
            page.drop(name, text.encode())
        page.shows("#waiting", NAMES[1])
        eventually(lambda: page.run("return isSettled()"))
        page["Remove unwanted.txt"].click()
        eventually(lambda: "unwanted" not in page.text("#waiting"))
        server.kill()
    with served(*arguments) as server, client_of(server) as client:
        waiting = client.get("/v1/run/records").json()["waiting"]["files"]
        assert [file["name"] for file in waiting] == ["long.csv", NAMES[1]]


def test_a_failed_write_leaves_nothing(tmp_path, monkeypatch):
    def full(_):
        raise OSError("No space left on device")

    with pytest.raises(OSError, match="No space"), UploadFolder(tmp_path).saving() as save:  # noqa: PT012
        save(Upload("first \ud83d.txt", b"secret"), None)
        monkeypatch.setattr("os.fsync", full)
        save(Upload("second.txt", b"secret"), None)
    assert [path.name for path in tmp_path.rglob("*")] == ["sent"]


def test_a_request_that_ends_in_the_middle_of_a_write_leaves_nothing(tmp_path):
    has_begun, has_left = Event(), Event()

    async def request():
        with UploadFolder(tmp_path).saving() as save:
            await in_thread(
                lambda: (has_begun.set(), has_left.wait(), save(Upload("a.txt", b"secret"), None))
            )

    async def leave():
        work = asyncio.create_task(request())
        await asyncio.to_thread(has_begun.wait)
        work.cancel()
        await asyncio.sleep(0.05)
        has_left.set()
        await asyncio.wait([work])

    asyncio.run(leave())
    assert [path.name for path in tmp_path.rglob("*")] == ["sent"]
