"""What `constrain serve` costs beside the batch command and the library, and whether it leaks.

python benchmarks/serving.py MODEL SCHEMA.json DOCUMENTS.jsonl
"""

import json
import re
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

import httpx
from timing import seconds

import constrain
from constrain.jobs.options import ExtractOptions

COMMAND = [sys.executable, "-m", "constrain_cli"]
MODEL, SCHEMA, DOCUMENTS = sys.argv[1:]
TEXTS = [document.text for document in constrain.read_documents(DOCUMENTS)]


def batch_rate():
    with TemporaryDirectory() as folder:
        report = Path(folder) / "report.json"
        arguments = ["extract", "--schema", SCHEMA, DOCUMENTS, "--model", MODEL, "-q", "--report", report]
        subprocess.run([*COMMAND, *arguments], stdout=subprocess.DEVNULL, check=True)
        return json.loads(report.read_text())["documents_per_s"]


def ask(text):
    client.post("/v1/extract", json={"documents": [text]}).raise_for_status()


def figure(name):
    return float(re.search(rf"^{re.escape(name)} (.*)", client.get("/metrics").text, re.M)[1])


def leave(body, wait):
    with socket.create_connection(("127.0.0.1", urlsplit(str(client.base_url)).port)) as connection:
        head = f"POST /v1/extract HTTP/1.1\r\nHost: localhost\r\nContent-Length: {len(body)}\r\n\r\n"
        connection.sendall((head + body).encode())
        time.sleep(wait)


def mixed(number):
    """One request of a random kind. Returns its status."""
    random = Random(number)
    text, schema = random.choice(TEXTS)[:60], f"field{random.randrange(50)} bool"
    if random.random() < 0.15:
        return leave(json.dumps({"schema": schema, "documents": [text] * 3}), random.random() / 5)
    route, sent = random.choice(
        [
            ("extract", {"json": {"schema": schema, "documents": [text, ""]}}),
            (
                "extract",
                {
                    "data": {"schema": schema},
                    "files": [("files", ("a.txt", text)), ("files", ("b.pdf", "x"))],
                },
            ),
            ("classify", {"json": {"choices": ["yes", "no"], "documents": [text]}}),
            (
                "chat/completions",
                {"json": {"messages": [{"role": "user", "content": text}], "max_tokens": 2}},
            ),
            ("extract", {"json": {"schema": {"type": "nonsense"}, "documents": [text]}}),
            ("extract", {"content": "{"}),
        ]
    )
    return client.post(f"/v1/{route}", **sent).status_code


line = [*COMMAND, "serve", "--model", MODEL, "--schema", SCHEMA, "--ranker", "none", "--port", "0"]
with subprocess.Popen(line, stderr=subprocess.PIPE, text=True) as server, ThreadPoolExecutor(16) as clients:
    try:
        url = next(found[1] for said in server.stderr if (found := re.search(r"Ready at (\S+/)", said)))
        client = httpx.Client(base_url=url, timeout=600, trust_env=False)
        batch, served = batch_rate(), len(TEXTS) / seconds(lambda: list(clients.map(ask, TEXTS)))
        print(
            f"Documents a second: batch {batch:.2f}, 16 clients {served:.2f} ({served / batch:.0%})",
            flush=True,
        )

        model = constrain.load(MODEL)
        task, driver = model.task(SCHEMA, ExtractOptions()), model.driver()

        def in_library(text):
            future = driver.submit(task, constrain.Document("a", text))
            while not future.done():
                driver.step()

        more = [seconds(partial(ask, text)) - seconds(partial(in_library, text)) for text in TEXTS[:16]][1:]
        print(
            f"One warm request takes {1000 * median(more):.0f} ms more than the library (median)", flush=True
        )

        for first in range(0, 1000, 250):
            statuses = {*clients.map(mixed, range(first, first + 250))} - {None}
            time.sleep(1)
            memory, used = (
                figure("process_resident_memory_bytes") / 1e6,
                figure('constrain_kv_slots{state="used"}'),
            )
            print(
                f"After {first + 250} requests: {memory:.0f} MB, {used:.0f} KV slots in use, {statuses}",
                flush=True,
            )
    finally:
        server.terminate()
