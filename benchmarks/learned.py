"""The speed of a learned model through the command, the library and the server, beside Outlines.

python benchmarks/learned.py MODEL DOCUMENTS.jsonl [--count 1000] [--peer 32]

Where the documents are too few, they are repeated with other digits. Start-up is timed apart.
"""

import argparse
import json
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import httpx
from peers import peer
from timing import seconds, show

import constrain
from constrain.extraction.encoder.network import Pointer
from constrain.jobs.prompts.instructions import instructions_for
from constrain.runtime.model.defaults import SMALL_MODEL

COMMAND = [sys.executable, "-m", "constrain_cli"]
PER_REQUEST = 50


def varied(texts, count):
    for number, text in enumerate(islice(cycle(texts), count)):
        digits = "".join(Random(number).sample("3456789", 7))
        yield text if number < len(texts) else text.translate(str.maketrans("3456789", digits))


def in_command(model, texts):
    with TemporaryDirectory() as folder:
        file = Path(folder) / "documents.jsonl"
        file.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))
        line = [*COMMAND, "extract", "--model", model, file, "-q", "-o", Path(folder) / "out.jsonl"]
        return seconds(lambda: subprocess.run(line, check=True))


def in_library(model, texts):
    """Also the share of the time that the network takes."""
    list(model.extract(None, texts[:8]))
    forward, spent = Pointer.forward, []

    def timed(*given):
        scores = []
        spent.append(seconds(lambda: scores.append(forward(*given))))
        return scores[0]

    Pointer.forward = timed
    total = seconds(lambda: list(model.extract(None, texts)))
    return total, sum(spent) / total


def in_server(model, texts):
    line = [*COMMAND, "serve", "--model", model, "--port", "0"]
    with (
        subprocess.Popen(line, stderr=subprocess.PIPE, text=True) as server,
        ThreadPoolExecutor(4) as clients,
    ):
        try:
            url = next(found[1] for said in server.stderr if (found := re.search(r"Ready at (\S+/)", said)))
            client = httpx.Client(base_url=url, timeout=600, trust_env=False)

            def ask(first):
                documents = texts[first : first + PER_REQUEST]
                client.post("/v1/extract", json={"documents": documents}).raise_for_status()

            ask(0)
            return seconds(lambda: list(clients.map(ask, range(0, len(texts), PER_REQUEST))))
        finally:
            server.terminate()


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("model")
    parser.add_argument("documents")
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--peer", type=int, default=32, help="how many of them Outlines reads")
    arguments = parser.parse_args()
    texts = [*varied([own.text for own in constrain.read_documents(arguments.documents)], arguments.count)]
    start, model = in_command(arguments.model, texts[:1]), constrain.load(arguments.model)
    times = {
        "command": in_command(arguments.model, texts) - start,
        "server": in_server(arguments.model, texts),
    }
    times["library"], share = in_library(model, texts)
    rates = {way: len(texts) / time for way, time in times.items()}
    show("constrain", start_s=start, network_share=share, **rates)
    if some := texts[: arguments.peer]:
        schema = model.engine.learned.schema
        instructions = instructions_for(schema, None)
        outlines = peer("outlines", SMALL_MODEL, model.engine.dtype, schema.schema, instructions, 400)
        outlines(some[:1])
        rate = len(some) / seconds(lambda: outlines(some))
        show("outlines", documents_per_s=rate, **{way: own / rate for way, own in rates.items()})


if __name__ == "__main__":
    main()
