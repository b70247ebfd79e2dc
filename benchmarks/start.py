"""A warm run on one short document, beside importing torch and transformers and loading the model alone.

python benchmarks/start.py MODEL DTYPE [OPTIONS OF EXTRACT]
"""

import subprocess
import sys
from functools import partial
from statistics import median

from timing import seconds, show

MODEL, DTYPE, *OPTIONS = sys.argv[1:]
LOADING = f"""
import torch, transformers
transformers.AutoTokenizer.from_pretrained({MODEL!r})
transformers.AutoModelForCausalLM.from_pretrained({MODEL!r}, dtype={DTYPE!r})
"""
OURS = [
    "-m",
    "constrain_cli",
    "extract",
    "--schema",
    "shop, total float, day date?",
    "--input-format",
    "text",
]
DOCUMENT = b"Corner Cafe\n14 March 2025\nTea 2.50\nTotal 2.50\n"

runs = [
    partial(subprocess.run, [sys.executable, *words], input=DOCUMENT, capture_output=True, check=True)
    for words in ([*OURS, "--model", MODEL, "--dtype", DTYPE, *OPTIONS], ["-c", LOADING])
]
_, *rounds = ([seconds(run) for run in runs] for _ in range(6))
ours, loading = map(median, zip(*rounds, strict=True))
show("one document", constrain_s=ours, loading_s=loading, ratio=ours / loading)
