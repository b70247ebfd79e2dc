"""Rebuilds the bundled adapter and its calibration.

python -m recipe.build DATA WORK

DATA holds `training/` and `known/`, as docs/adapter.md describes. Each stage's adapter is kept in WORK, and a
run that was stopped goes on from there.
"""

import argparse
import json
import os
from pathlib import Path

import torch
from ruamel.yaml import YAML
from safetensors.torch import load_file, save_file

import constrain
from constrain.extraction.confidence import WEIGHTS
from constrain.results.learned import ADAPTER, ADAPTER_CONFIG
from constrain.runtime.engine import Engine
from constrain.runtime.model.adapters import BUNDLED
from constrain.runtime.model.defaults import SMALL_MODEL
from recipe.calibration import fitted, held_out, outcomes, write_weights
from recipe.stages import Stage, train_stage

MIXTURE = Path(__file__).with_name("mixture.yaml")

_SETTINGS = ("peft_type", "task_type", "base_model_name_or_path", "revision", "r", "lora_alpha")


def bundle(folder: Path, target: Path) -> None:
    """Copies an adapter in bfloat16, which halves its size."""
    factors = {name: one.to(torch.bfloat16) for name, one in load_file(folder / ADAPTER).items()}
    save_file(factors, target / ADAPTER, {"format": "pt"})
    (target / ADAPTER).chmod(0o644)
    stored = json.loads((folder / ADAPTER_CONFIG).read_bytes())
    settings = {name: stored[name] for name in _SETTINGS} | {
        "target_modules": sorted(stored["target_modules"])
    }
    (target / ADAPTER_CONFIG).write_text(json.dumps(settings, indent=1) + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    arguments = parser.parse_args()
    engine, kinds, start = Engine(SMALL_MODEL), list(held_out(arguments.data)), None
    workers = min(os.cpu_count() or 1, 4) if engine.device.type == "cpu" else 1
    stages = [Stage(**one) for one in YAML(typ="safe").load(MIXTURE)]
    for stage in stages:
        folder = arguments.work / stage.name
        if (folder / ADAPTER).exists() and stage is not stages[-1]:
            start = folder
            continue
        if not (folder / ADAPTER).exists():
            train_stage(stage, engine, arguments.data, start, folder, workers)
        bundle(start := folder, BUNDLED)
        write_weights(fitted(list(outcomes(constrain.load(SMALL_MODEL), kinds))), WEIGHTS)


if __name__ == "__main__":
    main()
