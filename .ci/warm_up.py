"""Fills the model, bytecode and Numba caches once, which each test worker would otherwise do itself."""

import gc

import constrain

gc.disable()  # the process is short, and importing is quicker without it

model = constrain.load("HuggingFaceTB/SmolLM2-135M-Instruct", device="cpu", dtype="float32")
records = [
    *model.extract({"type": "boolean"}, "Paid."),
    *model.classify(["paid", "open"], "Paid.", embedding_model="sentence-transformers/all-MiniLM-L6-v2"),
]
assert [record.status for record in records] == ["ok", "ok"], records
