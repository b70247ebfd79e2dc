"""How the automaton's time and memory grow, and how soon `constrain --help` answers.

python benchmarks/scaling.py
"""

import gc
import json
import random
import statistics
import subprocess
import sys
import time
import tracemalloc

from transformers import AutoTokenizer

import constrain

TOKENIZER = AutoTokenizer.from_pretrained("HuggingFaceTB/SmolLM2-135M-Instruct")
VOCABULARY = constrain.Vocabulary.from_tokenizer(TOKENIZER)


def compiled(schema):
    return constrain.compile(constrain.JsonSchema(schema), VOCABULARY)


def encode(text):
    return TOKENIZER.encode(text, add_special_tokens=False, verbose=False)


def walk(automaton, state, tokens):
    for token in tokens:
        automaton.mask(state)
        state = automaton.advance(state, token)
    return state


def median_seconds(action, repeats=9):
    seconds = []
    for _ in range(repeats):
        start = time.perf_counter()
        action()
        seconds.append(time.perf_counter() - start)
    return statistics.median(seconds)


def microseconds_per_token(depth):
    """On a new automaton each time. Two options stay open until the last key of every level."""
    options = [
        {
            "type": "object",
            "properties": {"next": {"$ref": "#"}, key: {"const": 1}},
            "required": ["next", key],
        }
        for key in "ab"
    ]
    tokens = encode('{"next": ' * depth + "null" + ', "b": 1}' * depth)

    def run():
        automaton = compiled({"anyOf": [{"type": "null"}, *options]})
        walk(automaton, automaton.start, tokens)

    return round(1e6 * median_seconds(run) / len(tokens))


def megabytes_at_each_quarter(steps):
    """Runs the steps, and notes the memory that has been allocated since the first and is still held."""
    tracemalloc.start()
    held = []
    for done, _ in enumerate(steps, 1):
        if done % 25 == 0:
            gc.collect()
            held.append(round(tracemalloc.get_traced_memory()[0] / 1e6, 1))
    tracemalloc.stop()
    return held


def words(rng, characters):
    return " ".join(rng.choices(["invoice", "total", "فاتورة", "1290.00", "café"], k=characters))[:characters]


def long_string(schema):
    automaton, rng = compiled(schema), random.Random(0)
    state = walk(automaton, automaton.start, encode('"'))
    for _ in range(100):
        state = walk(automaton, state, encode(words(rng, 1000)))
        yield


def many_records():
    automaton, rng = compiled(constrain.load_schema("invoice-summary").schema), random.Random(0)
    for _ in range(100):
        for _ in range(100):
            record = {
                "vendor": words(rng, rng.randint(2, 80)),
                "total": rng.randrange(10**8) / 100,
                "currency": rng.choice(["EGP", None]),
                "line_items_count": rng.randint(1, 200),
                "is_paid": rng.random() < 0.5,
            }
            walk(automaton, automaton.start, encode(json.dumps(record, ensure_ascii=False)))
        yield


def main():
    command = [sys.executable, "-m", "constrain_cli", "--help"]
    print(f"--help: {median_seconds(lambda: subprocess.check_output(command)):.2f} s")
    print("µs a token by depth:", {depth: microseconds_per_token(depth) for depth in (10, 30, 120)})
    print("MB over 10,000 records:", megabytes_at_each_quarter(many_records()))
    for schema in ({"type": "string"}, {"type": "string", "maxLength": 100_000}):
        print(f"MB over 100,000 characters of {schema}:", megabytes_at_each_quarter(long_string(schema)))


if __name__ == "__main__":
    main()
