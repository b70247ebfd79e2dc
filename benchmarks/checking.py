"""A simulated person checks a run on the review page while it learns, and corrects it to the known answers.

    constrain extract --schema schema.json known.jsonl -o run/out.jsonl
    python benchmarks/checking.py run/out.jsonl known.jsonl [--random] [--start 5] [--records 60]

It works on a copy of the run, uses only the page's routes, and waits for each round of learning. A value that
is rightly empty does not count. In random order the page has no estimate, since its sample is not checked.
"""

import argparse
import json
import re
import resource
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

import httpx
from timing import show

import constrain
from constrain.evaluation.score import rated_values
from constrain.results.reasons import flags_over
from constrain.results.values import parsed, pointer


@contextmanager
def page_of(run):
    line = [sys.executable, "-m", "constrain_cli", "review", run, "--serve", "--port", "0"]
    with subprocess.Popen(line, stderr=subprocess.PIPE, text=True) as server:
        try:
            url, token = next(
                filter(None, map(re.compile(r"(http\S+)/\?token=(\S+)").search, server.stderr))
            ).groups()
            with httpx.Client(
                base_url=f"{url}/v1/run", headers={"Authorization": f"Bearer {token}"}, timeout=60
            ) as page:
                yield page
        finally:
            server.terminate()


def rested(page, since):
    """The state of learning once no round is running, and the seconds of each request meanwhile."""
    waits = []
    while True:
        start = perf_counter()
        learning = page.get("/records", params={"since": since}).raise_for_status().json()["learning"]
        waits.append(perf_counter() - start)
        if not learning["progress"]:
            return learning, waits
        sleep(1.5)  # as the page does


def truth(run, answers):
    """The share of all values that are right, and that of the unchecked records' unflagged ones."""
    every, unflagged = [], []
    for record in constrain.read_records(run):
        for rated in rated_values(
            parsed(answers[record.id]), parsed(record.data_json()), None, is_whole=True
        ):
            if (rated.expected, rated.got) != (None, None):
                every.append(rated.is_right)
                is_passed = not record.checked and not flags_over(record, pointer(rated.path))
                unflagged += [rated.is_right] * is_passed
    return {"right": sum(every) / len(every), "unflagged_right": sum(unflagged) / max(len(unflagged), 1)}


def work_through(run, answers, given):
    name = "random" if given.random else "queue"
    with page_of(run) as page:
        listed = page.get("/records").json()
        left, learning = [entry["key"] for entry in listed["records"]], listed["learning"]
        if given.random:
            Random(0).shuffle(left)
        show(name, checked=0, **truth(run, answers))
        for checked in range(1, min(given.records, len(left)) + 1):
            key = next(key for key in [*([] if given.random else learning["queue"]), *left] if key in left)
            left.remove(key)
            record = page.get(f"/records/{key}").json()
            line = f'{{"id": {json.dumps(record["id"])}, "data": {answers[record["id"]]}}}'
            page.put(f"/records/{key}", content=line).raise_for_status()
            if checked == given.start:
                page.put("/learning", params={"on": True}).raise_for_status()
            start = perf_counter()
            learning, waits = rested(page, listed["cursor"])
            figures = {"estimate": None if given.random else learning["estimate"]}
            if len(waits) > 1:
                figures |= {
                    "round": learning["outcome"],
                    "seconds": perf_counter() - start,
                    "slowest_poll": max(waits),
                }
            if len(waits) > 1 or checked % 10 == 0:
                show(name, checked=checked, **truth(run, answers), **figures)
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    show(name, processor_seconds=used.ru_utime + used.ru_stime)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("run", type=Path)
    parser.add_argument("known", type=Path, nargs="+", help='lines with "id" and "data"')
    parser.add_argument("--random", action="store_true", help="in random order, and not the page's")
    parser.add_argument("--start", type=int, default=5, help="checked records at which learning is turned on")
    parser.add_argument("--records", type=int, default=60, help="to check")
    given = parser.parse_args()
    rows = (json.loads(line) for path in given.known for line in path.read_text("utf-8").splitlines())
    answers = {str(row["id"]): json.dumps(row["data"]) for row in rows}
    with TemporaryDirectory() as folder:
        for path in filter(Path.is_file, given.run.parent.glob(f"{given.run.name}*")):
            shutil.copy(path, folder)
        work_through(Path(folder) / given.run.name, answers, given)


if __name__ == "__main__":
    main()
