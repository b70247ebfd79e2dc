"""The processor time to review a PDF that was split by page, in one file and on a server.

python benchmarks/review.py [FEW] [MANY]
"""

import sys
from contextlib import closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import process_time

from fpdf import FPDF
from timing import show

import constrain
from constrain.documents.chunks import pages
from constrain.evaluation.review import write_review
from constrain.results import Field, Record
from constrain.results.pages.review import as_json
from constrain.results.store import RunStore, StoredRun
from constrain.serve.review_session import ReviewSession


def split_run(folder, count):
    file, random = FPDF(), Random(0)
    file.set_font("helvetica", size=10)
    for _ in range(count):
        file.add_page()
        for row in range(30):
            file.text(20, 20 + 8 * row, f"Part {random.randint(1000, 9999)} of order {row + 1}")
            file.text(150, 20 + 8 * row, f"{random.randint(100, 99_999) / 100:.2f}")
    file.output(path := folder / f"{count}.pdf")
    inputs = constrain.read_documents(path)
    with RunStore(output := folder / f"{count}.jsonl", "part str") as store:
        store.open({}, inputs.reading)
        for index, page in enumerate(page for whole in inputs for page in pages(whole)):
            fields = {"/part": Field(0.9, (page.offset, page.offset + 4), page.page)}
            answer = {"status": "ok", "model": "none", "text": '{"part": "Part"}', "fields": fields}
            store.append(Record(id=page.id, source=page.source(index), **answer))
        store.finish()
    return output


def in_one_file(run):
    write_review(run, run.with_suffix(".html"), overwrite=True)


def served(run):
    """What the page asks for while a person goes through every record."""
    with closing(ReviewSession(StoredRun(run))) as session:
        for entry in session.changes("")["records"]:
            as_json(detail := session.detail(entry["key"]))
            as_json(session.page(entry["key"], detail["page"]))


def processor_seconds(work, run):
    start = process_time()
    work(run)
    return process_time() - start


def main(few="10", many="100"):
    with TemporaryDirectory() as folder:
        runs = [split_run(Path(folder), int(count)) for count in (few, many)]
        for work in (in_one_file, served):
            work(runs[0])  # for the imports
            short, long = (processor_seconds(work, run) for run in runs)
            show(work.__name__, few_pages=short, many_pages=long, ratio=long / short)


if __name__ == "__main__":
    main(*sys.argv[1:])
