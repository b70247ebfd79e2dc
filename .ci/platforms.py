"""Checks that the README's install resolves, from wheels alone, wherever the README says. It needs uv."""

import os
import re
import subprocess
import sys
from itertools import product
from pathlib import Path

ROOT = Path(__file__).parents[1]
PLATFORMS = (
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
    "aarch64-apple-darwin",
    "x86_64-pc-windows-msvc",
)

readme = (ROOT / "README.md").read_text("utf-8")
oldest, newest = map(int, re.findall(r"Python 3\.(\d+) to 3\.(\d+)", readme)[0])
environment = os.environ | {"MACOSX_DEPLOYMENT_TARGET": re.findall(r"macOS (\d+)", readme)[0]}
torch, extra = re.findall(r"pip install (torch==\S+) '\.\[(\w+)\]'", readme)[0]
failed = False
for platform, minor in product(PLATFORMS, range(oldest, newest + 1)):
    command = ["uv", "pip", "compile", "pyproject.toml", "-", "--extra", extra, "--only-binary", ":all:"]
    command += ["--python-platform", platform, "--python-version", f"3.{minor}", "--quiet"]
    done = subprocess.run(command, input=torch, cwd=ROOT, env=environment, capture_output=True, text=True)
    print(f"{platform}, Python 3.{minor}:", done.stderr if done.returncode else "resolves")
    failed |= bool(done.returncode)
sys.exit(failed)
