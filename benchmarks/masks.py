"""Compile times and mask times, beside llguidance and XGrammar, which you install yourself.

python benchmarks/masks.py TOKENIZER --schemas FILE.jsonl[.xz] [--peers llguidance]
python benchmarks/masks.py TOKENIZER --labels 100 1000 FILE.txt[.xz] [--peers llguidance xgrammar]
"""

import argparse
import json
import lzma
import random
from collections import Counter, defaultdict
from functools import partial
from pathlib import Path

import numpy as np
from timing import seconds, show
from transformers import AutoTokenizer

import constrain


def has(mask, token):
    return int(mask[token >> 5]) >> (token & 31) & 1


def ours(tokenizer):
    """Each engine gives a function that compiles, and that gives one which judges some tokens."""
    vocabulary = constrain.Vocabulary.from_tokenizer(tokenizer)

    def accepts(automaton, tokens):
        state = automaton.start
        for token in tokens:
            if not has(automaton.mask(state), token):
                return False
            state = automaton.advance(state, token)
        return automaton.is_final(state)

    def compiled(schema=None, labels=None):
        constraint = constrain.Choices(labels) if labels else constrain.JsonSchema(schema, "any")
        return partial(accepts, constrain.compile(constraint, vocabulary))

    return compiled


def llguidance(tokenizer):
    from llguidance import LLMatcher, grammar_from, hf

    vocabulary = hf.from_tokenizer(tokenizer)
    mask = np.zeros((vocabulary.vocab_size + 31) // 32, np.int32)
    place = mask.ctypes.data, mask.nbytes

    def accepts(start, tokens):
        matcher = start.deep_copy()
        for token in tokens:
            matcher.unsafe_compute_mask_ptr(*place)
            if not (has(mask, token) and matcher.consume_token(token)):
                return False
        return matcher.is_accepting()

    def compiled(schema=None, labels=None):
        grammar = grammar_from("choice" if labels else "json_schema", json.dumps(labels or schema))
        if (start := LLMatcher(vocabulary, grammar, log_level=0)).is_error():
            raise ValueError(start.get_error())
        return partial(accepts, start)

    return compiled


def xgrammar(tokenizer):
    import xgrammar as library

    vocabulary = library.TokenizerInfo.from_huggingface(tokenizer)
    compiler = library.GrammarCompiler(vocabulary, max_threads=1, cache_enabled=False)
    mask = library.allocate_token_bitmask(1, vocabulary.vocab_size)
    words = mask.numpy()[0]

    def accepts(grammar, tokens):
        matcher = library.GrammarMatcher(grammar, override_stop_tokens=[tokenizer.eos_token_id])
        for token in tokens:
            matcher.fill_next_token_bitmask(mask)
            if not (has(words, token) and matcher.accept_token(token)):
                return False
        return matcher.accept_token(tokenizer.eos_token_id)

    def compiled(schema=None, labels=None):
        if labels:
            return partial(
                accepts, compiler.compile_grammar(f"root ::= {' | '.join(map(json.dumps, labels))}")
            )
        return partial(accepts, compiler.compile_json_schema(json.dumps(schema), strict_mode=False))

    return compiled


def trial(engine, valid, invalid, **constraint):
    """The verdict, and the seconds for compiling with a first mask, for a cold walk and for its replay."""
    made, verdicts = [], []
    try:
        compiling = seconds(lambda: (made.append(engine(**constraint)), made[0]([0])))
    except (ValueError, RuntimeError, constrain.ConstraintError):
        return "refused" if valid or not invalid else "pass", None
    walks = [seconds(lambda: verdicts.extend(map(made[0], valid))) for _ in range(2)]
    if any(map(made[0], invalid)):
        return "lets an invalid one through", None
    return ("pass", [compiling, *walks]) if all(verdicts) else ("stops a valid one", None)


def measure_schemas(engines, encode, file):
    verdicts, times, steps = defaultdict(Counter), defaultdict(list), 0
    for case in map(json.loads, lines_of(file)):
        texts = [(one["valid"], json.dumps(one["data"], ensure_ascii=False)) for one in case.get("tests", ())]
        valid, invalid = (
            [encode(text) for label, text in texts if label is wanted] for wanted in (True, False)
        )
        results = {name: trial(one, valid, invalid, schema=case["schema"]) for name, one in engines.items()}
        is_timed = all(own for _, own in results.values())
        steps += is_timed * sum(map(len, valid))
        for name, (verdict, own) in results.items():
            verdicts[name][verdict] += 1
            times[name] += [own] * is_timed
    for name, own in times.items():
        compiling, cold, replay = np.transpose(own)
        show(
            name,
            **verdicts[name],
            compile_ms=(1e3 * np.percentile(compiling, [50, 99])).round(1).tolist(),
            cold_step_us=1e6 * cold.sum() / steps,
            replay_step_us=1e6 * replay.sum() / steps,
        )


def measure_labels(engines, encode, source):
    labels = made_up_labels(int(source)) if source.isdigit() else lines_of(source)
    some = random.Random(0).sample(labels, min(len(labels), 200))
    valid, invalid = ([encode(label + end) for label in some] for end in ("", "~"))
    for name, engine in engines.items():
        verdict, own = trial(engine, valid, invalid, labels=labels)
        times = {"compile_ms": 1e3 * own[0], "step_us": 1e6 * own[1] / sum(map(len, valid))} if own else {}
        show(name, labels=len(labels), verdict=verdict, **times)


def made_up_labels(count):
    rng, words = (
        random.Random(0),
        ["add", "drop", "find", "send", "page", "file", "team", "bill", "note", "task"],
    )
    return ["{}.{}.{}_{}_{}".format(*rng.choices(words, k=4), number) for number in range(count)]


def lines_of(file):
    data = Path(file).read_bytes()
    return [line.decode() for line in (lzma.decompress(data) if file.endswith(".xz") else data).splitlines()]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tokenizer")
    parser.add_argument("--schemas", nargs="*", default=[])
    parser.add_argument("--labels", nargs="*", default=[])
    parser.add_argument("--peers", nargs="*", default=[], choices=["llguidance", "xgrammar"])
    args = parser.parse_args()
    tokenizer = AutoTokenizer.from_pretrained(args.tokenizer)
    makers = {"constrain": ours, "llguidance": llguidance, "xgrammar": xgrammar}
    engines = {name: makers[name](tokenizer) for name in ("constrain", *args.peers)}

    def encode(text):
        whole = text.encode(errors="backslashreplace").decode()  # a lone surrogate becomes its escape
        return tokenizer.encode(whole, add_special_tokens=False, split_special_tokens=True)

    for engine in engines.values():  # what is compiled only once does not count
        trial(engine, [encode('{"a": "b"}')], [], schema={"properties": {"a": {}}})
        trial(engine, [encode("a")], [], labels=["a", "b"])
    for file in args.schemas:
        measure_schemas(engines, encode, file)
    for source in args.labels:
        measure_labels(engines, encode, source)


if __name__ == "__main__":
    main()
