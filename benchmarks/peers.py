"""The tools that we compare with. Each function gives one that takes texts and returns the replies."""

import json
from concurrent.futures import ThreadPoolExecutor

import httpx


def peer(name, model, dtype, schema, instructions, max_tokens):
    """`name` is "outlines", "transformers", or the URL of a server such as llama.cpp's."""
    ask = (
        _server(name, schema, max_tokens) if "://" in name else _local(name, model, dtype, schema, max_tokens)
    )
    system = {"role": "system", "content": instructions}
    return lambda texts: ask([[system, {"role": "user", "content": text}] for text in texts])


def data_in(reply):
    """The JSON object in a reply, whatever stands around it."""
    try:
        return json.JSONDecoder().raw_decode(reply[reply.index("{") :])[0]
    except ValueError:
        return None


def _server(url, schema, max_tokens):
    form = {"type": "json_schema", "json_schema": {"name": "record", "schema": schema}}

    def reply(chat):
        asked = {"messages": chat, "response_format": form, "max_tokens": max_tokens, "temperature": 0}
        answer = httpx.post(f"{url}/chat/completions", json=asked, timeout=None, trust_env=False)
        return answer.raise_for_status().json()["choices"][0]["message"]["content"]

    return lambda chats: list(ThreadPoolExecutor(8).map(reply, chats))


def _local(name, model, dtype, schema, max_tokens):
    from transformers import AutoModelForCausalLM, AutoTokenizer

    network = AutoModelForCausalLM.from_pretrained(model, dtype=dtype)
    tokenizer, masks = AutoTokenizer.from_pretrained(model, padding_side="left"), []
    if name == "outlines":
        import outlines

        kind = (
            outlines.types.JsonSchema(schema) if "type" in schema else outlines.types.Choice(schema["enum"])
        )
        masks = [outlines.Generator(outlines.from_transformers(network, tokenizer), kind).logits_processor]

    def replies(chats):
        order, found = sorted(range(len(chats)), key=lambda at: len(chats[at][1]["content"])), {}
        for some in (order[first : first + 16] for first in range(0, len(order), 16)):
            prompts = tokenizer.apply_chat_template(
                [chats[at] for at in some], add_generation_prompt=True, padding=True, return_tensors="pt"
            )
            for mask in masks:
                mask.reset()
            made = network.generate(
                **prompts, logits_processor=masks, max_new_tokens=max_tokens, do_sample=False
            )
            texts = tokenizer.batch_decode(made[:, prompts.input_ids.shape[1] :], skip_special_tokens=True)
            found |= zip(some, texts, strict=True)
        return [found[at] for at in range(len(chats))]

    return replies
