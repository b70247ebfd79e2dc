"""How long a correction takes to reach the workbook of a large run, before and after a person has saved it.

python benchmarks/corrections.py [RECORDS]
"""

import json
import sys
import time
from contextlib import chdir, closing
from pathlib import Path
from tempfile import TemporaryDirectory

import openpyxl

from constrain.documents import Source
from constrain.results import Field, Record, Review
from constrain.results.store import RunStore, StoredRun
from constrain.results.store.corrections import Correction
from constrain.results.store.writer import OutputWriter, stamp

SCHEMA = (
    "vendor, number, date date, net float, tax float, total float, items[name, quantity int, price float]"
)
OUTPUT = Path("out.xlsx")


def record(number):
    items = [{"name": f"Part {number}-{at}", "quantity": at + 1, "price": 4.5} for at in range(3)]
    data = {"vendor": f"Firm {number}", "number": str(number), "date": "2026-03-02", "net": 27, "tax": 5.4}
    fields = {f"/{key}": Field(0.9, (0, 5)) for key in data}
    return Record(
        id=f"{number}.txt",
        status="ok",
        source=Source(number, f"{number}.txt", None, f"{number:064x}"),
        model="m",
        text=json.dumps(data | {"total": 32.4, "items": items}),
        fields=fields,
        review=[Review("/tax", "low_confidence"), Review("/items/1/price", "low_confidence")][: number % 3],
    )


def seconds_for_a_correction(run, total):
    first, before, start = record(0), stamp(OUTPUT), time.perf_counter()
    cpu, text = time.process_time(), first.text.replace("32.4", str(total))
    run.save([run.fitted(Correction(first.id, None, text), first)])
    while stamp(OUTPUT) == before:
        time.sleep(0.05)
    return f"{time.perf_counter() - start:.1f} s ({time.process_time() - cpu:.1f} s of CPU)"


def main():
    with RunStore(OUTPUT, SCHEMA) as store:
        store.open({})
        for number in range(int(sys.argv[1]) if sys.argv[1:] else 5000):
            store.append(record(number))
        store.finish()
    for total, label in enumerate(("as written", "after a person has saved it")):
        with closing(OutputWriter(run := StoredRun(OUTPUT))):
            pass  # it takes in what there is
        with closing(OutputWriter(run)):
            # The worst moment is just after a write has begun, as one has here.
            time.sleep(0.3)
            print(f"{label}: {seconds_for_a_correction(run, total)}")
        book = openpyxl.load_workbook(OUTPUT)
        book["records"]["Z1"] = "note"
        book.save(OUTPUT)


if __name__ == "__main__":
    with TemporaryDirectory() as folder, chdir(folder):
        main()
