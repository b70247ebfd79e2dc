"""The program's entry point, under the habits of Windows."""

import os
import subprocess
import sys

import pytest

from support import COMMAND, lines, write

pytestmark = pytest.mark.usefixtures("in_scratch_folder")

_AS_ON_WINDOWS = """
import os, sys, types, typer
for name, module in [*sys.modules.items()]:
    if name in ("typer.core", "click.core"):
        module.os = types.SimpleNamespace(**vars(os) | {"name": "nt"})
from constrain_cli.__main__ import main
main()
"""


def on_windows(*arguments):
    return subprocess.check_output([sys.executable, "-c", _AS_ON_WINDOWS, *arguments], text=True)


def test_a_pattern_reaches_include_as_it_was_typed():
    for name in ("notes.txt", "in/a.txt", "in/b.md"):
        write(name, "Total 5")
    assert [one["id"] for one in lines(on_windows("text", "in", "--include", "*.txt"))] == ["in/a.txt"]


def test_commands_expand_the_patterns_that_name_their_files():
    for name in ("a.jsonl", "b.jsonl"):
        write(name, '{"total": 5}\n')
    assert "total" in on_windows("schema", "infer", "*.jsonl")
    assert "2" in on_windows("validate", "--schema", "total int", "*.jsonl")


def test_output_is_utf8_whatever_the_code_page():
    line = [*COMMAND, "check", "--schema", "المجموع int"]
    printed = subprocess.check_output(line, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert "المجموع" in printed.decode()
