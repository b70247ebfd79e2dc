"""The model that runs when the user names none. docs/benchmarks.md has the figures behind the choice."""

import os
from math import inf

SMALL_MODEL, LARGE_MODEL = "ibm-granite/granite-4.0-350m", "Qwen/Qwen3-4B-Instruct-2507"
ENCODER = "ibm-granite/granite-embedding-107m-multilingual"  # what `learn` trains
SMALL_REVISION = "bd8a1497065c0d6ba1ef19af6b0d2b14bacf71c2"  # the bundled adapter was trained on it
# A publisher's next push must not change our results. Any other model stays at the commit that is cached.
REVISIONS = {
    SMALL_MODEL: SMALL_REVISION,
    LARGE_MODEL.casefold(): "cdbee75f17c01a7cc42f958dc650907174af0554",
    ENCODER: "d6cffd338414d6a1c1f5decfad5fec62eebc90d5",
    "ibm-granite/granite-embedding-278m-multilingual": "a9cb5338491faf32b73dd17b714a31821c021bbf",
    "sentence-transformers/all-mpnet-base-v2": "e8c3b32edf5434bc2275fc9bab85f82640a19130",
    "sentence-transformers/paraphrase-multilingual-minilm-l12-v2": "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
}
EVER_DEFAULT = (SMALL_MODEL, LARGE_MODEL, "HuggingFaceTB/SmolLM2-1.7B-Instruct")

# Bytes for the weights, and half as much again for the KV pool and the activations.
_LARGE_NEEDS = {None: 12e9, "int8": 7e9, "4bit": 4.5e9}
SMALL_NEEDS_IN_FLOAT32 = 2.2e9


def named_default() -> str | None:
    return os.environ.get("CONSTRAIN_MODEL") or None


def default_model(kind: str, free_bytes: float = inf, quantize: str | None = None) -> str:
    """`kind` is that of the device."""
    has_room = kind != "cpu" and free_bytes >= _LARGE_NEEDS[quantize]
    return named_default() or (LARGE_MODEL if has_room else SMALL_MODEL)
