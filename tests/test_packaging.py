"""The wheel holds all that the command needs."""

import os
import shutil
import subprocess
import sysconfig
import venv
from pathlib import Path

from support import ROOT, lines

INSTALL = ["-m", "pip", "install", "-q", "--no-deps", "--no-compile", "--no-build-isolation"]


def files_in(folder):
    return {path.relative_to(folder) for path in folder.rglob("*.*") if "__pycache__" not in path.parts}


def test_the_readmes_commands_work_one_after_the_other(tmp_path, quick_folder):
    """First a plain installation and a run, and then the editable installation that the tests use."""
    source, home = tmp_path / "source", tmp_path / "venv"
    shutil.copytree(ROOT, source, ignore=shutil.ignore_patterns(".*", "build", "*.egg-info", "__pycache__"))
    venv.create(home)
    python, command = home / "bin" / "python", home / "bin" / "constrain"
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": str(home)}))
    # A plain path brings the dependencies, but not the hook of this checkout's editable installation.
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    subprocess.run([python, *INSTALL, source], check=True)
    for package in ("engine/constrain", "cli/constrain_cli"):
        assert files_in(packages / package.split("/")[1]) == files_in(source / package)

    arguments = ["extract", "--schema", "receipt", "sample:receipt", "--max-tokens", "9"]
    arguments += ["--model", quick_folder]
    # The copy compiles its kernels anew, which is quicker unoptimised.
    environment = {**os.environ, "CONSTRAIN_CACHE": str(tmp_path / "cache"), "NUMBA_OPT": "0"}
    del environment["NUMBA_CACHE_DIR"]
    done = subprocess.run([command, *arguments], env=environment, cwd=tmp_path, capture_output=True)
    records = lines(done.stdout.decode())
    assert len(records) == 7, done.stderr
    assert all(record["source"]["path"].startswith(str(packages)) and record["data"] for record in records)
    assert records[0]["id"] == "sample:receipt/amsterdam-bikes.txt"
    assert list((tmp_path / "cache").rglob("*.nbi"))

    subprocess.run([python, *INSTALL, "--editable", source], check=True)
    where = [python, "-c", "import constrain.automaton as found; print(found.__file__)"]
    assert subprocess.check_output(where, cwd=tmp_path, text=True).startswith(str(source))
    subprocess.run([command, "--help"], cwd=tmp_path, check=True, capture_output=True)
