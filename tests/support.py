"""Vocabularies, tiny models and walks that several test files use."""

import json
import os
import re
import subprocess
import sys
import time
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from typer.testing import CliRunner

import constrain
from constrain_cli.app import app

ROOT = Path(__file__).parents[1]
COMMAND = [sys.executable, "-m", "constrain_cli"]
EMBEDDER = "sentence-transformers/all-MiniLM-L6-v2"
SMOL = "HuggingFaceTB/SmolLM2-135M-Instruct"
PRINTED_NUMBER = {"type": "number", "x-verbatim": True}

END = 256
# Every byte, an end token, and tokens that split a character or span several JSON parts.
_AWKWARD = [
    *('{"', '":', '": "', '", "', '"}', '"]', '"},', "}]", "}}", "]]", "[[", "[]", "{}", '""', '":"","a":'),
    *('a": 1, "a"', '": [], "', 'b":0,"b', "true", "null, ", "false]", "0.", "00", "123", "-1", "1e", "e+"),
    *(
        "9, ",
        '1, "',
        "  ",
        " \n ",
        "aa",
        "abab",
        "abcabc",
        "\\n",
        "\\u00",
        '\\"',
        "é",
        'é"',
        "😀",
        "2024-",
        "a",
        "-29",
    ),
]
_SPLIT = [b"a\xc3", b'\xa9"', b"\xa9a", b"\xf0\x9f", b"\x98\x80"]
TOY = constrain.Vocabulary(
    [*(bytes([byte]) for byte in range(256)), b"", *(text.encode() for text in _AWKWARD), *_SPLIT],
    end_tokens=[END],
)


def write(name, content):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
    return name


def read(*inputs, **options):
    """Each document's id, with its text or its error code."""
    documents = constrain.read_documents(*inputs, **options)
    found = [(d.id, d.check().code if d.check() else d.text) for d in documents]
    assert documents.count() == len(found)
    return found


def document(name, content, **options):
    (one,) = constrain.read_documents(write(name, content), **options)
    return one


def command(*arguments):
    return CliRunner().invoke(app, [*map(str, arguments)], catch_exceptions=False)


@contextmanager
def served(*arguments, folder=".", token=None, port=0, may_warn=False):
    """The real command, as a process with its `url`, its `page`, and the `headers` with its token.

    It must stop cleanly, unless the test has killed it.
    """
    variables = {**os.environ, "CONSTRAIN_TOKEN": token or "", "COLUMNS": "200"}
    line = [*COMMAND, *map(str, arguments), "--port", str(port)]
    with subprocess.Popen(line, cwd=folder, env=variables, stderr=subprocess.PIPE, text=True) as process:
        try:
            said = ""
            while not (found := re.search(r"Ready at ((\S+)/(?:\?token=(\S+))?) ", said)):
                said += (more := process.stderr.readline())
                assert more, said
            process.page, process.url = found[1], found[2]
            process.headers = {"Authorization": f"Bearer {token or found[3]}"}
            yield process
        finally:
            process.terminate()
            said = process.communicate(timeout=60)[1]
        assert (process.returncode, "" if may_warn else said) in ((143, ""), (-9, ""))


def eventually(condition, seconds=60):
    """Waits until it gives something true, and returns that."""
    end = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < end
        time.sleep(0.05)
    return result


def lines(text):
    return [json.loads(line) for line in text.split("\n") if line]


def record_of(**properties):
    return {"type": "object", "properties": properties, "required": list(properties)}


def list_of(**properties):
    return {"type": "array", "items": record_of(**properties)}


def printed_number(key):
    """A schema in which even a random model has to copy the number from the document."""
    return record_of(**{key: PRINTED_NUMBER})


def flags(record):
    return {entry.pointer: entry.reason for entry in record.review}


def extracted(model, schema, document, **options):
    """The record of one document. No value is flagged for its confidence unless that is asked for."""
    (record,) = model.extract(schema, document, **{"min_confidence": 0, **options})
    return record


def automaton_for(schema, layout="fixed", vocabulary=TOY):
    return constrain.compile(constrain.JsonSchema(schema, layout), vocabulary)


def state_after(automaton, text):
    """Feeds text byte by byte to an automaton over TOY. None if it is turned down."""
    state = automaton.start
    for byte in text.encode() if isinstance(text, str) else text:
        if not automaton.mask(state)[byte >> 5] >> (byte & 31) & 1:
            return None
        state = automaton.advance(state, byte)
    return state


def accepts(automaton, text):
    state = state_after(automaton, text)
    return state is not None and automaton.is_final(state)


def random_walk(automaton, rng, steps):
    """Yields (state, text so far) along random allowed tokens, favouring those that make structure."""
    spellings, state, text = automaton.vocabulary.token_bytes, automaton.start, b""
    for _ in range(steps):
        yield state, text
        allowed = automaton.allowed(state).tolist()
        assert allowed, f"dead end after {text!r}"
        candidates = [rng.choice(allowed) for _ in range(rng.choice([1, 1, 20]))]
        token = max(candidates, key=lambda t: sum(byte in b'",]}' for byte in spellings[t]))
        if token in automaton.vocabulary.end_tokens:
            return
        state, text = automaton.advance(state, token), text + spellings[token]


@cache
def sentencepiece_tokenizer():
    """A Llama tokenizer (leading space, raw bytes as <0xNN>), trained on the bundled samples."""
    from tokenizers import Tokenizer, models, pre_tokenizers, trainers
    from transformers import LlamaTokenizer

    trainee = Tokenizer(models.BPE())
    trainee.pre_tokenizer = pre_tokenizers.Metaspace()
    files = [*sorted(ROOT.glob("sample_data/*/*.txt")), *sorted(ROOT.glob("sample_data/*/*.json"))]
    lines = [line.strip() for file in files for line in file.read_text(encoding="utf-8").splitlines()]
    specials = ["<unk>", "<s>", "</s>", *(f"<0x{byte:02X}>" for byte in range(256))]
    trainee.train_from_iterator(lines, trainers.BpeTrainer(vocab_size=1500, special_tokens=specials))
    learned = json.loads(trainee.to_str())["model"]
    return LlamaTokenizer(vocab=learned["vocab"], merges=[tuple(pair) for pair in learned["merges"]])


def shortened(tokenizer, size):
    """A byte-level BPE tokenizer cut down to its first tokens, with its special tokens and chat template."""
    model = json.loads(tokenizer.backend_tokenizer.to_str())["model"]
    vocab = {piece: token for piece, token in model["vocab"].items() if token < size}
    merges = [(left, right) for left, right in model["merges"] if left + right in vocab]
    kept = ("bos_token", "eos_token", "pad_token", "unk_token", "chat_template")
    short = type(tokenizer)(vocab=vocab, merges=merges, **{name: getattr(tokenizer, name) for name in kept})
    short.add_tokens([*tokenizer.added_tokens_decoder.values()])
    return short


_SIZES = {
    "hidden_size": 32,
    "num_hidden_layers": 2,
    "num_attention_heads": 4,
    "max_position_embeddings": 2048,
}
_GROUPED = {**_SIZES, "intermediate_size": 48, "num_key_value_heads": 2, "head_dim": 8}
_MIXED = {"sliding_window": 5, "layer_types": ["sliding_attention", "full_attention"]}
ARCHITECTURES = {
    "llama": _GROUPED,
    "qwen3": _GROUPED,
    "mistral": {**_GROUPED, "sliding_window": 5},
    "gemma": _GROUPED,
    "gemma2": {**_GROUPED, **_MIXED, "attn_logit_softcapping": 0.05, "final_logit_softcapping": 2.0},
    "gemma3_text": {**_GROUPED, **_MIXED},
    "granite": {**_GROUPED, "logits_scaling": 4.0},
    "granitemoehybrid": {
        **_GROUPED,
        "layer_types": ["attention"] * 2,
        "num_local_experts": 0,
        "shared_intermediate_size": 48,
        "position_embedding_type": "rope",
        "mamba_n_heads": 8,
    },
    "gpt_oss": {**_GROUPED, **_MIXED, "num_local_experts": 2, "num_experts_per_tok": 1},
    "gpt2": _SIZES,
}
UNPACKABLE = {
    "lfm2": {**_GROUPED, "layer_types": ["conv", "full_attention"]},
    "mamba": {"hidden_size": 32, "num_hidden_layers": 2, "state_size": 4},
    "bloom": {"hidden_size": 32, "n_layer": 2, "n_head": 4},
}


def tiny_network(architecture, vocab_size=300, **changes):
    import torch
    from transformers import AutoConfig, AutoModelForCausalLM

    settings = {**(ARCHITECTURES | UNPACKABLE)[architecture], "initializer_range": 0.2, **changes}
    config = AutoConfig.for_model(
        architecture, vocab_size=vocab_size, bos_token_id=1, eos_token_id=2, pad_token_id=0, **settings
    )
    torch.manual_seed(0)
    return AutoModelForCausalLM.from_config(config, attn_implementation="eager").eval()


def save_tiny_model(folder, architecture, tokenizer, **changes):
    # Logits wider than the vocabulary, as many real models have.
    tiny_network(architecture, len(tokenizer) + 40, **changes).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return folder
