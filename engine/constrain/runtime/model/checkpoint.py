"""A model on the hub or in a folder: its small files at once, its weights when they are needed."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import Any

import torch
import transformers
from transformers import AutoConfig, AutoModelForCausalLM, AutoTokenizer, GenerationConfig
from transformers.utils.hub import cached_file

from constrain.automaton import Vocabulary
from constrain.errors import ModelError
from constrain.runtime.model.vision import Vision

_UNSTATED_CONTEXT = 32_768  # for models without positions, such as state-space ones


class Checkpoint:
    def __init__(self, name: str) -> None:
        self.name = name
        with loading(name):
            self._source, self.revision = locate(name)
            self.config = AutoConfig.from_pretrained(self._source, trust_remote_code=False)
            self.sees = (
                type(self.config) in transformers.MODEL_FOR_IMAGE_TEXT_TO_TEXT_MAPPING
                and not self.config.is_encoder_decoder
            )
            if not self.sees and type(self.config) not in transformers.MODEL_FOR_CAUSAL_LM_MAPPING:
                raise ValueError(f"it is a {self.config.model_type} model, which does not generate text")
            self.tokenizer: Any = AutoTokenizer.from_pretrained(self._source, trust_remote_code=False)
            self.vocabulary = Vocabulary.from_tokenizer(self.tokenizer, self._end_tokens())
            if not self.vocabulary.alphabet:
                raise ValueError("it has no tokenizer files")
            if self.sees and not self.tokenizer.chat_template:
                self.tokenizer.chat_template = self.vision.processor.chat_template
        text_config = self.config.get_text_config()
        self.context: int = getattr(text_config, "max_position_embeddings", None) or _UNSTATED_CONTEXT

    @cached_property
    def vision(self) -> Vision:
        """The picture processor. Only a model that `sees` has one."""
        with loading(self.name):
            return Vision(self._source)

    def load_network(self, device: torch.device, dtype: torch.dtype, **options: Any) -> Any:
        with loading(self.name):
            kind: Any = transformers.AutoModelForImageTextToText if self.sees else AutoModelForCausalLM
            loaded = kind.from_pretrained(
                self._source, dtype=dtype, trust_remote_code=False, output_loading_info=True, **options
            )
            network, outcome = loaded
            if missing := sorted(outcome["missing_keys"]):  # transformers would fill them at random
                raise ValueError(f"{len(missing)} weights are missing, such as {missing[0]}")
            return (network if "device_map" in options else network.to(device)).eval()

    def encode(self, text: str) -> list[int]:
        """Tokens for text alone: nothing is added, and special-token strings stay text."""
        tokens: list[int] = self.tokenizer.encode(
            text, add_special_tokens=False, split_special_tokens=True, verbose=False
        )
        return tokens

    def encode_in_mid_text(self, texts: Sequence[str]) -> list[list[int]]:
        """Many texts, each without the space that SentencePiece would put before it."""
        lead = "" if self.vocabulary.spelling(self.encode("a")[0]) == b"a" else "\n"
        skipped = len(self.encode(lead))
        return [self.encode(lead + text)[skipped:] for text in texts]

    def _end_tokens(self) -> list[int]:
        """The end tokens in the config and in the generation config. Each may name any number."""
        named = [getattr(self.config.get_text_config(), "eos_token_id", None)]
        with suppress(OSError):
            named.append(GenerationConfig.from_pretrained(self._source).eos_token_id)
        return [t for ids in named if ids is not None for t in (ids if isinstance(ids, list) else [ids])]


def locate(name: str) -> tuple[str, str | None]:
    """What to load the model from, and its commit if it is on the hub. Raises ValueError."""
    source = str(Path(name).expanduser()) if name.startswith("~") else name
    try:
        config = cached_file(source, "config.json")
    except (OSError, ValueError) as error:
        reason = str(error).split("\n")[0]
        raise ValueError(
            f"it is neither a model folder nor a model that the hub gives us ({reason})"
        ) from None
    if config is None:
        raise ValueError("the folder has no config.json")
    # The hub's cache keeps each file in a folder named after its commit.
    return source, None if Path(source).is_dir() else Path(config).parent.name


@contextmanager
def loading(name: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # the hub, safetensors and each tokenizer have their own classes
        cause = str(error).strip().split("\n")[0] or type(error).__name__
        raise ModelError(f"the model {name!r} cannot be loaded: {cause}") from error
