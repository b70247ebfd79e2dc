"""The wheel holds all that the command needs."""

import os
import shutil
import subprocess
import sys

from support import ROOT, lines

INSTALL = [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--no-compile", "--no-build-isolation"]


def files_in(folder):
    return {path.relative_to(folder) for path in folder.rglob("*.*") if "__pycache__" not in path.parts}


def test_the_installed_command_runs_on_the_bundled_samples(tmp_path, quick_folder):
    source, target = tmp_path / "source", tmp_path / "installed"
    shutil.copytree(ROOT, source, ignore=shutil.ignore_patterns(".*", "build", "*.egg-info", "__pycache__"))
    subprocess.run([*INSTALL, "--target", target, source], check=True)
    for package in ("engine/constrain", "cli/constrain_cli"):
        assert files_in(target / package.split("/")[1]) == files_in(source / package)

    arguments = ["extract", "--schema", "receipt", "sample:receipt", "--max-tokens", "9"]
    arguments += ["--model", quick_folder]
    # The copy compiles its kernels anew, which is quicker unoptimised.
    environment = {**os.environ, "PYTHONPATH": str(target), "NUMBA_OPT": "0"}
    done = subprocess.run(
        [target / "bin" / "constrain", *arguments], env=environment, cwd=tmp_path, capture_output=True
    )
    records = lines(done.stdout.decode())
    assert len(records) == 7, done.stderr
    assert all(record["source"]["path"].startswith(str(target)) and record["data"] for record in records)
    assert records[0]["id"] == "sample:receipt/amsterdam-bikes.txt"
