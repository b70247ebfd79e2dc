"""Lets a model read sets of known answers, and saves what it said for `fit.py`. See docs/scorer.md."""

import argparse
from pathlib import Path

from saved import Saved, append, known

import constrain
from constrain.grounding.commas import with_tabs_for_commas
from constrain.jobs.job import Job
from constrain.jobs.options import ExtractOptions


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="+", help="each may end in @FIRST:LAST to take only those documents")
    parser.add_argument("--model", required=True)
    parser.add_argument("--quantize")
    parser.add_argument(
        "--longest", type=int, default=12_000, help="leave out documents with more characters"
    )
    parser.add_argument("-o", "--output", type=Path, required=True, help="readings are added to this file")
    args = parser.parse_args()
    model = constrain.load(args.model, quantize=args.quantize)
    for name, _, stretch in (one.partition("@") for one in args.sets):
        schema, answers = known(name)
        texts = [text for text in answers if len(text) <= args.longest]
        texts = texts[slice(*map(int, stretch.split(":")))] if stretch else texts
        task = model.task(schema, ExtractOptions())
        groups = task.default.reader.groups = {}
        for text, record in zip(texts, Job(model.driver(), task, texts), strict=True):
            found = groups.pop(with_tabs_for_commas(text), None)
            if record.status == "ok" and found:  # one that was read in chunks is not there
                append(args.output, Saved(name, args.model, text, found))
            else:
                print(f"left out: {record.status} {record.error or ''}")
        print(name, len(texts), flush=True)


if __name__ == "__main__":
    main()
