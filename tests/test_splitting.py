"""A file of several documents gives a record for each, wherever it comes in and however often it is run."""

import json
import re
from email.message import EmailMessage
from pathlib import Path

import pypdfium2
import pytest

import constrain
from constrain.documents import Document, files
from constrain.evaluation.review import detail_of
from constrain.evaluation.score import score_file
from constrain.extraction.scope import scope_of
from constrain.jobs.options import ExtractOptions
from constrain.jobs.splitting import Splitter
from constrain.results.store import StoredRun, convert_records
from constrain.results.store.rereading import read_again, with_examples
from made_files import pdf, zipped
from made_invoices import CII
from made_stacks import ASHBY, EXPENSES, MOSSLEY, STACK, invoice
from mock_server import MockServer
from support import command, flags, write

SCHEMA = "total float"
PARTS = ["#pages=1-1", "#pages=2-3", "#pages=4-4"]

pytestmark = pytest.mark.usefixtures("in_scratch_folder")


def printed(pages):
    return [[(20, 20 + 8 * at, line) for at, line in enumerate(page.splitlines())] for page in pages]


STACK_PDF = pdf(*printed(STACK))


def total_in(text):
    return f'{{"total": {re.findall(r"Total +([0-9.]+)", text)[-1]}}}'


@pytest.fixture
def extract(monkeypatch):
    """The real command, on an endpoint that copies the last total. Returns the records of the run."""

    def run(*arguments, output="out.jsonl"):
        done = command("extract", "--schema", SCHEMA, "--endpoint", server.url, "-o", output, *arguments)
        assert done.exit_code == 0, done.stderr
        return [*constrain.read_records(output)]

    with MockServer() as server:
        server.override = lambda body: total_in(body["messages"][-1]["content"])
        run.requests = server.requests
        yield run
        server.shutdown()


def totals(records):
    return {record.id: record.data["total"] for record in records}


def named(*names):
    return {name + part: total for name in names for part, total in zip(PARTS, (180, 530, 64), strict=True)}


def split(given, schema=SCHEMA, **options):
    documents = [given] if isinstance(given, Document) else constrain.read_documents(given)
    splitter = Splitter(ExtractOptions(**options), scope_of(constrain.load_schema(schema)))
    return [bool(splitter.whole(document).holds_several) for document in splitter.split(documents)]


def test_spans_pages_and_boxes_count_in_the_whole_file(wanting):
    path = Path(write("a.pdf", STACK_PDF))
    (whole,) = constrain.read_documents(path)

    records = [*wanting(total_in).extract(SCHEMA, [path, "Total 7"], min_confidence=0)]

    assert totals(records) == named("a.pdf") | {"1": 7}
    assert [record.source.index for record in records] == [0, 0, 0, 1]
    for record, page in zip(records, (1, 3, 4), strict=False):
        field = record.fields["/total"]
        assert float(whole.text[slice(*field.span)]) == record.data["total"]
        assert (field.page, field.boxes, record.review) == (page, whole.layout.boxes(field.span), [])


def test_a_whole_record_is_flagged_unless_that_was_asked_for(wanting):
    model, unclear = wanting(total_in), Path(write("a.txt", f"{ASHBY}\f{EXPENSES}\f{MOSSLEY}"))

    def reasons(given, **options):
        return {record.id: flags(record).get("") for record in model.extract(SCHEMA, given, **options)}

    assert reasons(unclear) == {"a.txt#pages=1-2": "several_documents", "a.txt#pages=3-3": None}
    assert reasons(unclear, split="none") == {"a.txt": None}
    assert reasons(STACK_PDF) == dict.fromkeys(named("0"))
    driver = model.driver()
    future = driver.submit(model.task(SCHEMA, ExtractOptions()), Document("a", "\f".join(STACK)))
    while not future.done():
        driver.step()
    assert flags(future.result())[""] == "several_documents"


@pytest.mark.parametrize(
    ("schema", "flagged"),
    [
        ("invoices[vendor, total float]", [False]),
        ("items[name]", [False]),
        ("rechnungen[nummer], summe float", [False]),
        ("invoice_count int", [False]),
        ("total float: of the whole file", [False]),
        ("payer, invoices[number, amount float]", [True]),
        ("vendor, number_of_pages int, items[name]", [False] * 3),
    ],
)
def test_a_schema_about_the_whole_file_gets_one_record(schema, flagged):
    path = write("a.txt", "\f".join(STACK))
    assert (split(path, schema), split(path, schema, split="document")) == (flagged, [False] * 3)


def test_a_message_a_row_and_an_e_invoice_are_split_only_on_request():
    def mail(*pages):
        message = EmailMessage()
        message["From"], message["Subject"] = "jo@ashby.example", "Your invoice"
        message.set_content("Please find it attached.")
        for page in pages:
            message.add_attachment(page, filename="invoice.txt")
        return write(f"{len(pages)}.eml", message.as_bytes())

    file = pypdfium2.PdfDocument(pdf(*printed([ASHBY, MOSSLEY])))
    file.new_attachment("factur-x.xml").set_data(CII.encode())
    file.save("a.pdf")
    row = write("a.jsonl", json.dumps({"id": "mine", "text": f"{ASHBY}\f{MOSSLEY}"}))
    for given in (mail(ASHBY, MOSSLEY), row, "a.pdf", Document("a", f"{ASHBY}\f{MOSSLEY}")):
        assert (split(given), split(given, split="document")) == ([True], [False, False])
    assert split(mail(ASHBY)) == [False]


def test_a_stopped_run_resumes_and_a_finished_stack_is_not_read_again(extract, monkeypatch):
    write("in/a.pdf", STACK_PDF)
    write("in/b.zip", zipped({"c.txt": "\f".join(STACK)}))
    assert totals(extract("in", "--limit", "1")) == named("in/a.pdf")
    write("out.jsonl", Path("out.jsonl").read_text().splitlines(keepends=True)[1])
    # The parts that a run has stay as they are, whatever a later version makes of the file.
    with monkeypatch.context() as patched:
        patched.setattr("constrain.jobs.splitting.boundaries", lambda _: {3: True})
        assert totals(extract("in", "--resume", "--limit", "1")) == named("in/a.pdf")
    assert totals(extract("in", "--resume")) == named("in/a.pdf", "in/b.zip/c.txt")
    monkeypatch.setattr(files, "read_file", None)
    Path("in/a.pdf").rename("in/z.pdf")
    assert totals(extract("in", "--resume")) == named("in/b.zip/c.txt", "in/z.pdf")
    assert len(extract.requests) == 8


def test_a_stack_that_an_earlier_release_gave_one_record_keeps_that(extract, monkeypatch):
    write("in/a.txt", "\f".join(STACK))
    with monkeypatch.context() as patched:
        patched.setattr("constrain.jobs.splitting.boundaries", lambda _: {})
        extract("in")
    write("in/b.pdf", STACK_PDF)
    assert totals(extract("in", "--resume")) == {"in/a.txt": 64} | named("in/b.pdf")
    write("out.jsonl", Path("out.jsonl").read_text().replace('"ok"', '"shortened"', 1))
    redone = extract("in", "--redo", "shortened")
    assert (len(redone), flags(redone[0])[""]) == (4, "several_documents")
    write("out.jsonl", Path("out.jsonl").read_text().replace('"ok"', '"error"', 1))
    assert totals(extract("in", "--redo", "error")) == named("in/a.txt", "in/b.pdf")


def test_a_file_that_grows_or_is_replaced_loses_and_doubles_nothing(extract):
    write("a.txt", ASHBY)
    extract("a.txt")
    convert_records(
        Path("out.jsonl"), None, corrections=Path(write("fix.jsonl", '{"id": "a.txt", "data": {"total": 1}}'))
    )
    write("a.txt", f"{MOSSLEY}\f{ASHBY}")
    records = extract("a.txt", "--resume")
    assert totals(records) == {"a.txt#pages=1-1": 64, "a.txt#pages=2-2": 180}
    assert [flags(record).get("") for record in records] == [None, "revised"]
    write("a.txt", f"{ASHBY}\f{invoice('Corran Glass', 5120, 33, 20)}")
    found = {re.sub("@.*", "@", name): total for name, total in totals(extract("a.txt", "--resume")).items()}
    assert found == {"a.txt#pages=1-1": 180, "a.txt#pages=2-2": 33, "a.txt#pages=1-1@": 64}
    write("a.txt", ASHBY)
    assert sorted(totals(extract("a.txt", "--resume")).values()) == [1, 33, 64]  # with its correction


def test_shards_take_whole_files_and_only_a_copy_is_a_duplicate(extract):
    for name in "abc":
        write(f"in/{name}.txt", "\f".join(STACK) + "\n" * (name == "c"))
    shards = [record for at in (0, 1) for record in extract("in", "--shard", f"{at}/2", output=f"{at}.jsonl")]
    shards.sort(key=lambda record: record.source.index)
    assert [record.id for record in shards] == [*named("in/a.txt", "in/b.txt", "in/c.txt")]
    assert [record.id for record in shards if flags(record).get("") == "duplicate"] == [*named("in/b.txt")]


def test_review_learn_and_score_find_each_part_again(extract):
    records = extract(write("known/a.pdf", STACK_PDF))
    run = StoredRun("out.jsonl")

    ((_, whole, part),) = read_again(run, records[1:2])
    detail = detail_of(records[1], whole, part)
    start, end = (at - detail["offset"] for at in detail["fields"]["/total"].span)
    assert (detail["pages"], detail["text"][start:end]) == ([2, 3], "530.00")
    assert [example.text.split()[0] for _, example in with_examples(run, records)] == [
        "Ashby",
        "Corran",
        "Mossley",
    ]
    assert "gone" not in command("review", "out.jsonl", "-o", "review.html").stderr
    write("known/a.json", '[{"total": 180}, {"total": 530}, {"total": 1}, {"total": 2}]')
    write("gold.jsonl", json.dumps({"id": f"{Path.cwd()}/known/a.pdf#pages=2-3", "data": {"total": 530}}))
    scores = [
        score_file("out.jsonl", gold)["fields"]["/total"]["accuracy"] for gold in ("known", "gold.jsonl")
    ]
    assert scores == [0.5, 1]
