"""The wheel holds all that the command needs."""

import json
import os
import shutil
import subprocess
import sys

from support import ROOT


def test_the_installed_command_runs_on_the_bundled_samples(tmp_path, tiny_folder):
    source, target = tmp_path / "source", tmp_path / "installed"
    shutil.copytree(ROOT, source, ignore=shutil.ignore_patterns(".*", "build", "*.egg-info", "__pycache__"))
    subprocess.run(
        [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--target", target, source], check=True
    )
    modules = {path.relative_to(ROOT / "engine") for path in (ROOT / "engine").rglob("*.py")}
    assert modules == {path.relative_to(target) for path in (target / "constrain").rglob("*.py")}

    arguments = [
        "extract",
        "--schema",
        "receipt",
        "sample:receipt",
        "--model",
        tiny_folder,
        "--max-tokens",
        "9",
    ]
    # The copy compiles its kernels anew, which is quicker unoptimised.
    environment = {**os.environ, "PYTHONPATH": str(target), "NUMBA_OPT": "0"}
    done = subprocess.run(
        [target / "bin" / "constrain", *arguments], env=environment, cwd=tmp_path, capture_output=True
    )
    records = [json.loads(line) for line in done.stdout.splitlines()]
    assert len(records) == 7, done.stderr
    assert all(record["id"].startswith(str(target)) and record["data"] for record in records)
