"""Requests a second through vLLM among 1,000 labels: our trie beside vLLM's XGrammar back end. Needs a GPU.

    python benchmarks/vllm_labels.py ours
    python benchmarks/vllm_labels.py xgrammar

Each has a process of its own, since vLLM keeps the GPU's memory.
"""

import argparse
import json
import random
import time
from itertools import product

from vllm import LLM, SamplingParams
from vllm.sampling_params import StructuredOutputsParams

VERBS = ["get", "list", "create", "delete", "update", "search", "export", "approve", "cancel", "archive"]
OWNERS = ["user", "team", "vendor", "customer", "store", "project", "device", "region", "account", "course"]
THINGS = ["invoice", "ticket", "address", "report", "order", "payment", "message", "contract", "note", "file"]
LABELS = ["_".join(words) for words in product(VERBS, OWNERS, THINGS)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("masks", choices=["ours", "xgrammar"])
    parser.add_argument("--model", default="Qwen/Qwen3-4B-Instruct-2507")
    parser.add_argument("--batch", type=int, default=256)
    parser.add_argument("--requests", type=int, default=2048)
    args = parser.parse_args()
    if args.masks == "ours":
        engine = {"logits_processors": ["constrain.integrations.vllm:ConstraintProcessor"]}
        request = {"extra_args": {"constrain_choices": json.dumps(LABELS)}}
    else:
        engine = {"structured_outputs_config": {"backend": "xgrammar"}}
        request = {"structured_outputs": StructuredOutputsParams(choice=LABELS)}
    model = LLM(args.model, max_num_seqs=args.batch, max_model_len=512, **engine)
    params = SamplingParams(temperature=0, max_tokens=32, **request)
    wanted = random.Random(0).choices(LABELS, k=args.batch + args.requests)
    prompts = [f"Name the tool that would {label.replace('_', ' ')}. Tool:" for label in wanted]
    model.generate(prompts[: args.batch], params, use_tqdm=False)
    start = time.perf_counter()
    outputs = model.generate(prompts[args.batch :], params, use_tqdm=False)
    rate = len(outputs) / (time.perf_counter() - start)
    valid = sum(output.outputs[0].text in LABELS for output in outputs) / len(outputs)
    print(json.dumps({"masks": args.masks, "requests_per_s": round(rate, 1), "valid": valid}))


if __name__ == "__main__":
    main()
