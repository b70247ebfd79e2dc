"""Contenders in transformers' own `generate`: plain, or with another library's masks."""

from collections.abc import Callable, Sequence
from time import perf_counter
from typing import Any

import torch
from torch import Tensor
from transformers import GenerationConfig

from constrain.documents import Document
from constrain.errors import InputError
from constrain.evaluation.bench.case import BenchReply, Case, Contender, Round
from constrain.evaluation.bench.own import prompting
from constrain.jobs.model import Model
from constrain.jobs.prompts.instructions import with_soft_wraps
from constrain.schema import JsonSchema
from constrain.schema.subschema import exact, json_text

_BATCH = 16
_SEPARATORS = (", ", ": ")
_Processor = Callable[[Tensor, Tensor], Tensor]
_Masks = Callable[[], _Processor]  # a fresh one for each batch


def peer(model: Model, network: Any, case: Case, name: str) -> Contender:
    """`network` is a second copy of the model, with its own attention. Labels are given as an `enum`."""
    checkpoint, (chat, wraps) = model.engine.checkpoint, prompting(model, case)
    is_json, ends = isinstance(case.constraint, JsonSchema), sorted(checkpoint.vocabulary.end_tokens)
    schema = (
        case.constraint.schema
        if isinstance(case.constraint, JsonSchema)
        else {"enum": list(case.constraint.labels)}
    )
    start, masks = perf_counter(), None
    if name != "transformers":
        try:
            masks = _LIBRARIES[name](network, checkpoint.tokenizer, json_text(exact(schema)))
        except Exception as error:  # each library raises its own classes
            raise InputError(f"{name} cannot take this constraint: {str(error).strip()[:300]}") from error
    compile_ms = round(1e3 * (perf_counter() - start), 1) if masks else None
    network.generation_config = GenerationConfig()  # no penalties

    def answer(prompts: list[list[int]], mask_times: list[float]) -> list[BenchReply]:
        width, began, processor = max(map(len, prompts)), perf_counter(), masks and masks()

        def timed(tokens: Tensor, scores: Tensor) -> Tensor:
            start = perf_counter()
            scores = processor(tokens, scores) if processor else scores
            mask_times.append(perf_counter() - start)
            return scores

        rows = network.generate(
            input_ids=torch.tensor([ends[:1] * (width - len(p)) + p for p in prompts], device=network.device),
            attention_mask=torch.tensor(
                [[0] * (width - len(p)) + [1] * len(p) for p in prompts], device=network.device
            ),
            max_new_tokens=case.max_tokens,
            do_sample=False,
            eos_token_id=ends,
            pad_token_id=checkpoint.tokenizer.eos_token_id,
            logits_processor=[timed],
        )[:, width:].tolist()
        replies = []
        for row in rows:
            length = next((at for at, token in enumerate(row) if token in ends), len(row))
            text = b"".join(map(checkpoint.vocabulary.spelling, row[:length])).decode(errors="replace")
            text = text.strip().strip('"') if masks and not is_json else text
            replies.append(BenchReply(text, length, 1e3 * (perf_counter() - began), length == len(row)))
        return replies

    def run(documents: Sequence[Document]) -> Round:
        prompts = [
            chat.tokens(with_soft_wraps(document.text) if wraps else document.text) for document in documents
        ]
        order = sorted(range(len(prompts)), key=lambda at: len(prompts[at]))  # less padding
        replies: dict[int, BenchReply] = {}
        mask_times: list[float] = []
        for first in range(0, len(order), _BATCH):
            batch = order[first : first + _BATCH]
            replies |= zip(batch, answer([prompts[at] for at in batch], mask_times), strict=True)
        return Round([replies[at] for at in range(len(prompts))], sum(mask_times) if masks else None)

    return Contender(run, compile_ms)


def _outlines(network: Any, tokenizer: Any, schema: str) -> _Masks:
    import outlines

    model = outlines.from_transformers(network, tokenizer)
    processor = outlines.Generator(model, outlines.types.JsonSchema(schema)).logits_processor

    def fresh() -> Any:
        processor.reset()
        return processor

    return fresh


def _xgrammar(network: Any, tokenizer: Any, schema: str) -> _Masks:
    import xgrammar

    about = xgrammar.TokenizerInfo.from_huggingface(
        tokenizer, vocab_size=network.config.get_text_config().vocab_size
    )
    grammar = xgrammar.GrammarCompiler(about).compile_json_schema(
        schema, any_whitespace=False, separators=_SEPARATORS
    )
    return lambda: xgrammar.contrib.hf.LogitsProcessor(grammar)


def _llguidance(network: Any, tokenizer: Any, schema: str) -> _Masks:
    from llguidance import LLMatcher, hf
    from llguidance import numpy as bits

    width = network.config.get_text_config().vocab_size
    layout = {"item_separator": _SEPARATORS[0], "key_separator": _SEPARATORS[1], "whitespace_flexible": False}
    start = LLMatcher(
        hf.from_tokenizer(tokenizer, width), LLMatcher.grammar_from_json_schema(schema, layout), log_level=0
    )
    if start.is_error():
        raise ValueError(start.get_error())

    def fresh() -> _Processor:
        matchers: list[Any] = []

        def process(tokens: Tensor, scores: Tensor) -> Tensor:
            for matcher, token in zip(matchers, tokens[:, -1].tolist(), strict=False):
                if not matcher.is_stopped():
                    matcher.consume_token(token)
            matchers.extend(start.deep_copy() for _ in range(len(tokens) - len(matchers)))
            mask, masked = bits.allocate_token_bitmask(len(matchers), width), scores.cpu().numpy()
            for row, matcher in enumerate(matchers):
                bits.fill_next_token_bitmask(matcher, mask, row)
            bits.apply_token_bitmask_inplace(masked, mask)
            return torch.as_tensor(masked, device=scores.device)

        return process

    return fresh


_LIBRARIES = {"outlines": _outlines, "xgrammar": _xgrammar, "llguidance": _llguidance}
