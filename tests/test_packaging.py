"""The wheel holds all that the command needs, and each extra what its name says."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tomllib
import venv
from pathlib import Path

import pytest

import constrain
from made_files import pdf
from support import ROOT, lines, write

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


def run_without(libraries, *arguments):
    """The command, where these libraries are not installed."""
    hidden = f"import sys; sys.modules.update(dict.fromkeys({libraries}))"
    program = f"{hidden}; from constrain_cli.__main__ import main; main()"
    return subprocess.run([sys.executable, "-c", program, *arguments], capture_output=True, text=True)


def test_all_has_every_extra_that_does_not_serve_special_hardware():
    extras = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["optional-dependencies"]
    named = {*re.search(r"\[(.*)\]", extras["all"][0])[1].split(",")}
    assert named == extras.keys() - {"all", "dev", "quantize", "ray"}


def test_extract_needs_no_library_of_the_extra_classify(in_scratch_folder, terse_folder):
    missing, given = ["sklearn", "sentence_transformers"], [write("a.txt", "Paid"), "--model", terse_folder]
    assert run_without(missing, "extract", "--schema", "paid bool", *given).returncode == 0


def test_classify_names_its_extra(tiny_model, monkeypatch):
    monkeypatch.setitem(sys.modules, "sentence_transformers", None)
    with pytest.raises(constrain.ModelError, match=r"constrain-extract\[classify\]"):
        tiny_model.classify(["paid", "open"], "Paid", embedding_model="./embedder")


def test_the_extra_pdf_reads_text_and_names_the_extra_for_a_scan(in_scratch_folder):
    from PIL import Image

    Image.effect_noise((400, 400), 99).save("scan.pdf")
    files = write("text.pdf", pdf([(20, 20, "Total 6")])), "scan.pdf"
    done = run_without(["rapidocr", "onnxruntime", "cv2", "pi_heif"], "text", *files)
    assert "Total 6" in done.stdout
    assert "constrain-extract[images]" in done.stdout + done.stderr
