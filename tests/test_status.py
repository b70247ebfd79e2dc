"""The command's exit: a full or closed standard output, and files that are still open."""

import os
import subprocess
from pathlib import Path

import pytest

from support import COMMAND, write

pytestmark = pytest.mark.usefixtures("in_scratch_folder")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize(
    "arguments", [["schema", "show", "cv"], ["text", "sample:cv"], ["check", "--schema", "cv"], ["--version"]]
)
def test_a_full_disk_on_standard_output(arguments):
    with Path("/dev/full").open("w") as full:
        done = subprocess.run([*COMMAND, *arguments], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr.count("\n"), "No space left" in done.stderr) == (3, 1, True)


@pytest.mark.skipif(os.name != "posix", reason="needs a shell")
def test_a_closed_standard_output():
    done = subprocess.run(
        ["sh", "-c", '"$@" >&-', "-", *COMMAND, "--version"], stderr=subprocess.PIPE, text=True
    )
    assert (done.returncode, done.stderr) == (0, "")


def test_what_a_schema_module_wrote_reaches_its_file():
    lines = ["import pydantic", "LOG = open('seen.log', 'w')", "LOG.write('seen')"]
    write("logs.py", "\n".join([*lines, "class Bill(pydantic.BaseModel): total: float"]))
    subprocess.run([*COMMAND, "schema", "show", "logs.py:Bill"], capture_output=True, check=True)
    assert Path("seen.log").read_text() == "seen"
