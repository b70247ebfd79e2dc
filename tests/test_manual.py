"""The manual says what the product does."""

import json
import re
import runpy
import shlex
import tomllib

import httpx
import pytest
import typer

import constrain
from constrain_cli.app import app
from support import ROOT, command, served, write

PAGES = [ROOT / "README.md", ROOT / "examples" / "README.md", *sorted(ROOT.glob("docs/*.md"))]
PRINTED = {
    "extract": r"ok shop='Nile Paper' total=129.5 \(24, 30\)\n1.0\n",
    "masks": r"False b'\]'\n",
    "transformers_generate": r"\[' 1989', ' \d{4}'\]\n",
}


@pytest.mark.parametrize("example", sorted(ROOT.glob("examples/*.py")), ids=lambda path: path.stem)
def test_the_examples_run(example, capsys):
    runpy.run_path(str(example))
    assert re.fullmatch(PRINTED[example.stem], capsys.readouterr().out)


def test_the_library_page_shows_its_example_and_what_that_prints():
    page = (ROOT / "docs" / "library.md").read_text("utf-8")
    program, shown = re.search(r"```python\n(.*?)```\s+```text\n(.*?)```", page, re.S).groups()
    assert (ROOT / "examples" / "extract.py").read_text("utf-8").endswith(program)
    assert re.fullmatch(PRINTED["extract"], shown)


@pytest.mark.parametrize(
    ("page", "name"),
    [("guide", "schema"), ("inputs", "text"), ("outputs", "validate"), ("schemas", "check")],
)
def test_commands_without_a_model_print_what_the_manual_shows(page, name, monkeypatch):
    text = (ROOT / "docs" / f"{page}.md").read_text("utf-8")
    line, shown = re.search(rf"```sh\nconstrain ({name} .*)\n```\s+```\w+\n([^`]*)```", text).groups()
    monkeypatch.chdir(ROOT / "examples")
    printed = command(*shlex.split(line)).stdout
    assert re.fullmatch(re.escape(shown).replace("…", ".*"), printed), printed


def _check_every_record(server):
    url = f"{server.url}/v1/run/records"
    with httpx.Client(base_url=url, headers=server.headers, trust_env=False) as client:
        for entry in client.get(url).json()["records"]:
            data = json.loads(client.get(entry["key"]).json()["json"])
            client.put(entry["key"], json={"id": entry["id"], "data": data}).raise_for_status()


@pytest.mark.parametrize("page", ["README.md", "docs/guide.md"])
@pytest.mark.usefixtures("quick_learning")
def test_every_command_of_the_first_pages_runs_in_order(page, in_scratch_folder, terse_folder, monkeypatch):
    """With a tiny model. test_packaging.py installs the package, and CI runs the command for the tests."""
    monkeypatch.setenv("CONSTRAIN_MODEL", str(terse_folder))
    embedders = ("sentence-transformers/all-MiniLM-L6-v2",)
    monkeypatch.setattr("constrain.jobs.classify.task.DEFAULT_EMBEDDING_MODELS", embedders)
    for number in range(6):
        write(f"my-invoices/{number}.txt", f"Shop {number}\nTotal {number}.50")
    extras = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["optional-dependencies"]
    blocks = re.findall(r"```sh\n(.*?)```", (ROOT / page).read_text("utf-8"), re.S)
    for line in "".join(blocks).splitlines():
        if "pip install" in line:
            assert re.search(r"'\.\[(\w+)\]'", line)[1] in extras
            continue
        piped, words, file = re.fullmatch(r"(?:echo '(.*)' \| )?constrain (.*?)(?: > (\S+))?", line).groups()
        words = shlex.split(words, comments=True) + ([write("piped.txt", piped)] if piped else [])
        if "--serve" in words:
            with served(*words) as server:
                _check_every_record(server)
            continue
        # A random model would write free values and replies until its context is full.
        done = command(
            *words,
            *["--max-tokens", 200 if words[0] == "extract" else 8] * (words[0] in ("extract", "bench")),
        )
        assert done.exit_code == 0, (line, done.stderr)
        write(file or "printed.txt", done.stdout)
    assert all(
        one.is_valid
        for one in constrain.read_records("all-invoices.xlsx" if page == "README.md" else "all.jsonl")
    )


def test_the_record_on_the_records_page_belongs_to_its_document():
    page = (ROOT / "docs" / "records.md").read_text("utf-8")
    shown = re.search(r"```json\n(.*?)```", page, re.S)[1]
    record = constrain.Record.from_json(shown)
    (document,) = constrain.read_documents(ROOT / "examples" / record.id)
    assert json.loads(record.to_json()) == json.loads(shown)
    assert record.source.sha256 == document.sha256
    spans = [document.text[slice(*field.span)] for field in record.fields.values()]
    assert spans == ["Mill Lane Bakery", "7.20", "03/04/25"]


def test_the_command_reference_is_up_to_date(capsys):
    runpy.run_path(f"{ROOT}/docs/make_commands.py")
    assert capsys.readouterr().out == (ROOT / "docs" / "commands.md").read_text("utf-8")


def test_every_command_in_the_manual_has_options_that_exist():
    blocks = (
        block for page in PAGES for block in re.findall(r"```sh\n(.*?)```", page.read_text("utf-8"), re.S)
    )
    written = [line for block in blocks for line in re.findall(r"(?:^|\| )constrain ([^>\n]*)", block, re.M)]
    assert len(written) > 30
    for line in written:
        words, inner = shlex.split(line, comments=True), typer.main.get_command(app)
        while hasattr(inner, "commands"):
            inner = inner.commands[words.pop(0)]
        inner.make_context("constrain", words)


@pytest.mark.parametrize("page", PAGES, ids=lambda path: path.stem)
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / name if name else page
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", one).lower().replace(" ", "-") for one in headings]


def test_version_and_completion():
    assert command("--version").stdout == f"constrain {constrain.__version__}\n"
    asked = {
        "COMP_WORDS": "constrain extract --endp",
        "COMP_CWORD": "2",
        "_CONSTRAIN_COMPLETE": "complete_bash",
    }
    completed = typer.testing.CliRunner().invoke(app, env=asked, prog_name="constrain")
    assert completed.stdout == "--endpoint\n"
