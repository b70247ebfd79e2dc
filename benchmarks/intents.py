"""Accuracy and speed of classification on NAME.csv, with NAME-labels.txt and NAME-train.jsonl beside it.

python benchmarks/intents.py NAME.csv [--ranker R] [--learn] [--peers outlines transformers]
"""

import argparse
import csv
import random
import subprocess
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from peers import peer
from timing import seconds, show
from values import timed

import constrain

FOR_PEERS = 48  # questions, since they are slow


def right(answers, rows):
    return sum(answer == row["label"] for answer, row in zip(answers, rows, strict=False)) / len(answers)


def main(scratch):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", type=Path)
    parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-360M-Instruct")
    parser.add_argument("--ranker")
    parser.add_argument("--count", type=int, default=300)
    parser.add_argument("--learn", action="store_true")
    parser.add_argument("--peers", nargs="*", default=[])
    args = parser.parse_args()
    stem, name = args.table.with_suffix(""), args.model
    labels = Path(f"{stem}-labels.txt").read_text("utf-8").splitlines()
    with args.table.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    random.Random(0).shuffle(rows)
    texts = [row["text"] for row in rows[: args.count]]
    if args.learn:
        name, given = f"{scratch}/model", ["--choices", f"{stem}-labels.txt", f"{stem}-train.jsonl"]
        command = [sys.executable, "-m", "constrain_cli", "learn", *given, "-o", name]
        show("learn", minutes=seconds(partial(subprocess.run, command, check=True)) / 60)
    model, options = constrain.load(name, dtype="float32"), {"ranker": args.ranker} if args.ranker else {}
    records, speed = timed(partial(model.classify, labels, **options), texts)
    answers = [record.data for record in records]
    show("constrain", right=right(answers, rows), right_of_first=right(answers[:FOR_PEERS], rows), **speed)
    told = "\n".join(["Answer with the one label that fits the message, and with nothing else.", *labels])
    for other in args.peers:
        replies, speed = timed(
            peer(other, args.model, "float32", {"enum": labels}, told, 24), texts[:FOR_PEERS]
        )
        show(other, right_of_first=right([reply.strip() for reply in replies], rows), **speed)


if __name__ == "__main__":
    with TemporaryDirectory() as temporary:
        main(temporary)
