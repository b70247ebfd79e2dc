"""Extraction on one device, GPU or CPU: beside `transformers.generate`, and against the device's peak.

    python benchmarks/devices.py [--model NAME] [--schema S INPUT...] [--variants NAME...]
    python benchmarks/devices.py --random-weights [TOKENIZER] --tests

It prints a line of JSON for each measurement. Without inputs, the documents are the bundled invoices with
their lines shuffled. `--random-weights` builds a model of the shape of Qwen3-4B, the default on a GPU, so
that nothing is downloaded. `--tests` first runs the CUDA tests.
"""

import argparse
import gc
import random
import subprocess
import sys
import tempfile
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np
import torch
import transformers
from timing import seconds, show
from tokenizers import ByteLevelBPETokenizer

import constrain
from constrain.jobs.prompts.instructions import instructions_for
from constrain.runtime import engine
from constrain.runtime.model.runner import PackedRunner
from constrain.runtime.scheduling.scheduler import Segment

ROOT = Path(__file__).parents[1]
SAMPLE, MAX_TOKENS, PROMPT = "invoice-summary", 160, 512
QWEN3_4B = {
    "hidden_size": 2560,
    "intermediate_size": 9728,
    "num_hidden_layers": 36,
    "num_attention_heads": 32,
    "num_key_value_heads": 8,
    "head_dim": 128,
    "vocab_size": 151_936,
    "max_position_embeddings": 262_144,
    "tie_word_embeddings": True,
}
VARIANTS: dict[str, dict[str, Any]] = {
    "portable": {},  # without Triton kernels or overlap
    "batch-32": {"batch_size": 32},
    "batch-256": {"batch_size": 256},
    "int8": {"quantize": "int8"},
    "4bit": {"quantize": "4bit"},
}


def shuffled_samples(count: int) -> list[str]:
    """All different, or the prefix cache would serve each from the one before."""
    texts, rng = [one.text for one in constrain.read_documents(f"sample:{SAMPLE}")], random.Random(0)
    rows = [rng.choice(texts).splitlines() for _ in range(count)]
    return ["\n".join(rng.sample(own, len(own))) for own in rows]


def trained_tokenizer() -> Any:
    """It knows the bundled samples, so it spells them in about as many tokens as a real one."""
    trainee = ByteLevelBPETokenizer()
    trainee.train([*map(str, ROOT.glob("sample_data/*/*.*"))], special_tokens=["<end>"], show_progress=False)
    turns = "{% for one in messages %}{{ one.role }}: {{ one.content }}<end>{% endfor %}"
    return transformers.PreTrainedTokenizerFast(
        tokenizer_object=trainee._tokenizer,
        eos_token="<end>",
        pad_token="<end>",
        chat_template=turns + "{% if add_generation_prompt %}assistant: {% endif %}",
    )


def save_random_model(folder: str, tokenizer_name: str) -> None:
    tokenizer = (
        transformers.AutoTokenizer.from_pretrained(tokenizer_name) if tokenizer_name else trained_tokenizer()
    )
    config = transformers.AutoConfig.for_model("qwen3", eos_token_id=tokenizer.eos_token_id, **QWEN3_4B)
    torch.manual_seed(0)
    with torch.device("cuda" if torch.cuda.is_available() else "cpu"):
        transformers.AutoModelForCausalLM.from_config(config, dtype=torch.bfloat16).save_pretrained(folder)
    tokenizer.save_pretrained(folder)


def measure_extraction(
    run: str, model: constrain.Model, schema: str, texts: list[str], **options: Any
) -> int:
    """Returns the mean length of an answer, in tokens."""

    def extract(some: list[str]) -> list[constrain.Record]:
        return list(model.extract(schema, some, max_tokens=MAX_TOKENS, **options))

    extract(texts[-1:])  # Numba and the automaton's first masks
    records: list[constrain.Record] = []
    first = seconds(lambda: records.extend(extract(texts)))  # with cold caches
    again, alone = seconds(lambda: extract(texts)), seconds(lambda: extract(texts[:1]), 3)
    output = round(sum(record.tokens.output for record in records) / len(texts))
    show(
        run,
        documents_per_s=len(texts) / again,
        first_round=len(texts) / first,
        one_document_s=alone,
        validity=sum(record.is_valid for record in records) / len(texts),
        prompt_tokens=round(sum(record.tokens.prompt for record in records) / len(texts)),
        output_tokens=output,
    )
    return output


def measure_steps(run: str, model: constrain.Model, peak: float) -> None:
    """Forward passes alone. Only the products with the layers' weights count as work done."""
    loop, config = model.engine.loop(model.engine.checkpoint.fits_bundled), model.engine.checkpoint.config
    with torch.device("meta"):
        layers = transformers.AutoModelForCausalLM.from_config(config).get_decoder().layers
    weights = sum(one.numel() for one in layers.parameters())
    weights -= sum(
        one.numel() for one in layers[-1].mlp.parameters()
    )  # it runs only where a token is sampled
    rng = np.random.default_rng(0)

    def step(requests: int, new: int) -> float:
        slots = np.arange(requests * PROMPT).reshape(requests, PROMPT)
        segments = [Segment(rng.integers(1000, 9000, new).tolist(), own, 1) for own in slots]
        return seconds(lambda: loop.runner.step(segments)[0, 0].item(), 9)

    tokens = loop.scheduler.step_tokens
    rate = tokens / step(tokens // PROMPT, PROMPT)
    show(
        run,
        prefill_tokens_per_s=round(rate),
        share_of_peak=2 * weights * rate / peak,
        decode_ms=1e3 * step(1, 1),
    )


def peak_flops(device: torch.device, dtype: torch.dtype) -> float:
    """The best rate of torch's own kernel on a large matrix product."""
    matrix, count = torch.randn(*[8192 if device.type == "cuda" else 2048] * 2).to(device, dtype), 10
    best = min(seconds(lambda: [matrix @ matrix for _ in range(count)][-1][0, 0].item()) for _ in range(4))
    return 2 * count * len(matrix) ** 3 / best


def measure_transformers(model: constrain.Model, schema: str, texts: list[str], output_tokens: int) -> None:
    """Every answer is made as long as ours are on average, since random weights never end one.

    That favours `generate`, whose batch would otherwise wait for its longest answer.
    """
    checkpoint, device = model.engine.checkpoint, model.engine.device
    network, tokenizer = checkpoint.load_network(device, model.engine.dtype), checkpoint.tokenizer
    told = instructions_for(constrain.load_schema(schema), None)
    chats = [[{"role": "system", "content": told}, {"role": "user", "content": text}] for text in texts]

    def generate(some: list[Any], size: int) -> None:
        some = sorted(some, key=lambda chat: len(chat[1]["content"]))  # so that little is padding
        for first in range(0, len(some), size):
            prompts = tokenizer.apply_chat_template(
                some[first : first + size], add_generation_prompt=True, tokenize=False
            )
            batch = tokenizer(prompts, padding=True, padding_side="left", return_tensors="pt").to(device)
            lengths = {"min_new_tokens": output_tokens, "max_new_tokens": output_tokens}
            tokenizer.batch_decode(network.generate(**batch, **lengths, do_sample=False)[:, -output_tokens:])

    # cuDNN's attention makes a plan for each new length, and `generate` has a new one in every step.
    torch.backends.cuda.enable_cudnn_sdp(False)
    generate(chats[:2], 2)
    for size in (16, 64, 128) if device.type == "cuda" else (16,):
        some = chats[: 4 * size]
        show(
            f"transformers, batch {size}", documents_per_s=len(some) / seconds(partial(generate, some, size))
        )


def loaded(name: str | None, device: str, variant: str | None = None) -> constrain.Model:
    gc.collect()
    portable = patch.object(engine, "cuda_runner", lambda net, plan, _: PackedRunner(net, plan.pool.capacity))
    with portable if variant == "portable" else nullcontext():
        return constrain.load(name, device=device, **VARIANTS.get(variant or "", {}))


def main(folder: str) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("inputs", nargs="*")
    parser.add_argument("--schema", default=SAMPLE)
    parser.add_argument("--model")
    parser.add_argument("--random-weights", metavar="TOKENIZER", nargs="?", const="")
    parser.add_argument("--tests", action="store_true")
    parser.add_argument("--device", default="auto")
    parser.add_argument("--documents", type=int, default=256)
    parser.add_argument("--variants", nargs="*", default=[], choices=VARIANTS)
    args = parser.parse_args()
    texts = [one.text for one in constrain.read_documents(*args.inputs)] if args.inputs else None
    texts = (texts or shuffled_samples(args.documents))[: args.documents]
    if args.tests:
        subprocess.run([sys.executable, "-m", "pytest", "tests/test_cuda.py"], cwd=ROOT, check=True)
    if is_random := args.random_weights is not None:
        save_random_model(folder, args.random_weights)
    name = folder if is_random else args.model

    model = loaded(name, args.device)
    device, peak = model.engine.device, peak_flops(model.engine.device, model.engine.dtype)
    card = torch.cuda.get_device_name(device) if device.type == "cuda" else device.type
    show("device", name=card, torch=torch.__version__, peak_tflops=peak / 1e12)
    output_tokens = measure_extraction("default", model, args.schema, texts)
    measure_extraction("no grounding", model, args.schema, texts, ground=False)
    measure_steps("default", model, peak)
    measure_transformers(model, args.schema, texts, output_tokens)
    for variant in args.variants:
        del model
        model = loaded(name, args.device, variant)
        measure_extraction(variant, model, args.schema, texts)
        measure_steps(variant, model, peak)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(scratch)
