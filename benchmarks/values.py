"""Accuracy, flags and speed of extraction on a folder with schema.json, train.jsonl and test.jsonl.

python benchmarks/values.py FOLDER [--model M] [--count N] [--learn N] [--peers outlines URL]
"""

import argparse
import json
import subprocess
import sys
from collections import defaultdict
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from peers import data_in, peer
from timing import seconds, show

import constrain
from constrain.evaluation.score import rated_values
from constrain.jobs.options import ExtractOptions
from constrain.results.values import pointer


def bare(value):
    """Texts by their letters and digits alone."""
    if isinstance(value, dict):
        return {key: bare(inner) for key, inner in value.items()}
    if isinstance(value, str):
        return "".join(filter(str.isalnum, value))
    return [*map(bare, value)] if isinstance(value, list) else value


def rated(known, data, record=None):
    """Nulls that are right earn nothing."""
    values = rated_values(bare(known), bare(data), record, is_whole=True)
    return [one for one in values if one.expected is not None or one.got is not None]


def f1(values):
    given = sum((one.got is not None) + (one.expected is not None) for one in values)
    return 2 * sum(one.is_right for one in values) / given


def flags(by_record, threshold):
    values, gaps = [one for _, own in by_record for one in own], defaultdict(list)
    for record, own in by_record:
        for one in own:
            if one.got is not None and (field := record.fields.get(pointer(one.path))):
                gaps[min(int(5 * field.confidence), 4)].append(field.confidence - one.is_right)
    passed = [one.is_right for one in values if one.trust >= threshold]
    return {
        "errors_flagged": 1 - passed.count(False) / max(sum(not one.is_right for one in values), 1),
        "unflagged": len(passed) / len(values),
        "right_of_those": sum(passed) / max(len(passed), 1),
        "calibration_error": sum(abs(sum(one)) for one in gaps.values()) / sum(map(len, gaps.values())),
    }


def timed(answer, texts):
    """The answers, and the speed once it is warm."""
    list(answer(texts[-1:]))
    answers = []
    together = seconds(lambda: answers.extend(answer(texts)))
    alone = median(seconds(lambda one=one: list(answer([one]))) for one in texts[:5])
    return answers, {"documents_per_s": len(texts) / together, "one_document_s": alone}


def field_list(schema, depth=0):
    for name, field in schema.get("properties", {}).items():
        kind = field.get("enum") or field.get("type")
        yield f"{'  ' * depth}- {name} ({kind}): {field.get('description', '')}"
        yield from field_list(field.get("items", {}), depth + 1)


def learned(folder, count, scratch):
    answers, model = scratch / "known.jsonl", scratch / "model"
    answers.write_bytes(b"\n".join((folder / "train.jsonl").read_bytes().splitlines()[:count]))
    command = [sys.executable, "-m", "constrain_cli", "learn", "--schema", folder / "schema.json", answers]
    show("learn", minutes=seconds(partial(subprocess.run, [*command, "-o", model], check=True)) / 60)
    return model, json.loads((model / "constrain.json").read_bytes())["min_confidence"]


def main(scratch):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--model", default="ibm-granite/granite-4.0-350m")
    parser.add_argument("--dtype", default="float32")
    parser.add_argument("--quantize")
    parser.add_argument("--no-ground", action="store_true")
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--learn", type=int)
    parser.add_argument("--peers", nargs="*", default=[])
    args = parser.parse_args()
    schema = json.loads((args.folder / "schema.json").read_bytes())
    known = [*map(json.loads, (args.folder / "test.jsonl").read_bytes().splitlines()[: args.count])]
    texts, name, threshold = [one["text"] for one in known], args.model, ExtractOptions.min_confidence
    if args.learn:
        name, threshold = learned(args.folder, args.learn, scratch)
    model = constrain.load(name, dtype=args.dtype, quantize=args.quantize)
    records, speed = timed(
        partial(model.extract, schema, **({"ground": False} if args.no_ground else {})), texts
    )
    by_record = [
        (record, rated(one["data"], json.loads(record.data_json()), record))
        for one, record in zip(known, records, strict=True)
    ]
    show(
        "constrain",
        f1=f1([one for _, own in by_record for one in own]),
        **flags(by_record, threshold),
        **speed,
    )
    told = "\n".join(
        ["Give these fields of the document as JSON, with null for any that it lacks.", *field_list(schema)]
    )
    for other in args.peers:
        replies, speed = timed(peer(other, args.model, args.dtype, schema, told, 400), texts)
        pairs = zip(known, map(data_in, replies), strict=True)
        show(other, f1=f1([value for one, data in pairs for value in rated(one["data"], data)]), **speed)


if __name__ == "__main__":
    with TemporaryDirectory() as temporary:
        main(Path(temporary))
