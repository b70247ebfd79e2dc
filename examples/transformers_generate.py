"""A constraint in transformers' own `generate`, with beam search."""

from typing import Any

from transformers import AutoModelForCausalLM, AutoTokenizer

import constrain
from constrain.integrations.transformers import ConstraintProcessor

name = "HuggingFaceTB/SmolLM2-135M-Instruct"
tokenizer = AutoTokenizer.from_pretrained(name, padding_side="left")
network: Any = AutoModelForCausalLM.from_pretrained(name, dtype="float32")

processor = ConstraintProcessor(constrain.Regex(r" \d{4}"), tokenizer)
batch = tokenizer(
    ["The Berlin Wall fell in", "People first walked on the Moon in"], padding=True, return_tensors="pt"
)
rows = network.generate(**batch, logits_processor=[processor], num_beams=2, max_new_tokens=8)
print(processor.texts(rows))
