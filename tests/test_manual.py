"""The manual says what the product does."""

import re
import runpy
import shlex

import pytest
import typer

import constrain
from constrain_cli.app import app
from support import ROOT, command

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
PRINTED = {
    "extract": r"ok shop='Nile Paper' total=129.5 \(24, 30\)\n1.0\n",
    "masks": r"False b'\]'\n",
    "transformers_generate": r"\[' 1989', ' \d{4}'\]\n",
}


@pytest.mark.parametrize("example", sorted(ROOT.glob("examples/*.py")), ids=lambda path: path.stem)
def test_the_examples_run(example, capsys):
    runpy.run_path(str(example))
    assert re.fullmatch(PRINTED[example.stem], capsys.readouterr().out)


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
