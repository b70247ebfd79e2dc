"""A model on the hub or in a folder: its small files at once, its weights when they are needed."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import torch
import transformers
from transformers import AutoConfig, AutoModelForCausalLM, AutoTokenizer, GenerationConfig

from constrain.automaton import Vocabulary
from constrain.errors import ModelError
from constrain.results.learned import ADAPTER_CONFIG, Learned, digest_of
from constrain.runtime.model.adapters import Adapter, merged, with_bundled
from constrain.runtime.model.defaults import SMALL_REVISION
from constrain.runtime.model.downloads import CONFIG, Snapshot, locate, locate_as_begun
from constrain.runtime.model.vision import Vision

LEARNED_CONTEXT = 8192  # so that a long document is read in parts that are small enough to train on
LOCAL_CODE = {
    "trust_remote_code": False,
    "use_kernels": False,
}  # transformers would fetch kernels from the hub
_UNSTATED_CONTEXT = 32_768  # for models without positions, such as state-space ones


class Checkpoint:
    def __init__(self, name: str, learned: Learned | None = None, revision: str | None = None) -> None:
        """`revision` is the one with which a run began."""
        self.name = name
        if learned:
            learned.require("extract")
        with loading(name):
            self._snapshot = locate_as_begun(name, revision)
            self.adapter = Adapter.find(self._snapshot.folder)
            if learned and not self.adapter and not learned.has_encoder:
                raise ValueError(f"its {ADAPTER_CONFIG} is missing")
        own, base = (
            self._snapshot.folder,
            (self.adapter.base, self.adapter.base_revision) if self.adapter else None,
        )
        base = base or (next(iter(learned.bases.items())) if learned else None)
        with loading(name, base and base[0]):
            if base:
                self._snapshot = locate(*base)
            self._folder = configured(self._snapshot).folder
            self.revision = digest_of(own) if base else self._snapshot.commit
            # The hub's cache names a model's folder after its commit.
            self.fits_bundled = not self.adapter and self._folder.name == SMALL_REVISION
            self.config = AutoConfig.from_pretrained(self._folder, trust_remote_code=False)
            self.sees = (
                type(self.config) in transformers.MODEL_FOR_IMAGE_TEXT_TO_TEXT_MAPPING
                and not self.config.is_encoder_decoder
            )
            if not self.sees and type(self.config) not in transformers.MODEL_FOR_CAUSAL_LM_MAPPING:
                raise ValueError(f"it is a {self.config.model_type} model, which does not generate text")
            self.tokenizer: Any = self._tokenizer()
            self.vocabulary = Vocabulary.from_tokenizer(self.tokenizer, self._end_tokens())
            if not self.vocabulary.alphabet:
                raise ValueError("it has no tokenizer files")
            if self.sees and not self.tokenizer.chat_template:
                self.tokenizer.chat_template = self.vision.processor.chat_template
        text_config = self.config.get_text_config()
        self.context: int = getattr(text_config, "max_position_embeddings", None) or _UNSTATED_CONTEXT
        if learned and self.adapter:
            self.context = min(self.context, LEARNED_CONTEXT)

    def _tokenizer(self) -> Any:
        """An adapter may have been trained with a chat template of its own."""
        if self.adapter and (self.adapter.folder / "tokenizer_config.json").exists():
            return AutoTokenizer.from_pretrained(self.adapter.folder, trust_remote_code=False)
        return AutoTokenizer.from_pretrained(self._folder, trust_remote_code=False)

    @cached_property
    def vision(self) -> Vision:
        """The picture processor. Only a model that `sees` has one."""
        with loading(self.name):
            return Vision(str(self._folder), self.config)

    def load_network(
        self, device: torch.device, dtype: torch.dtype, bundled: bool = False, **options: Any
    ) -> Any:
        """`bundled` merges the extraction adapter in. It is only for a checkpoint that `fits_bundled`."""
        with loading(self.name):
            source = self._snapshot.with_weights()
            if not (self.adapter or bundled):
                network = self._read_weights(source, dtype=dtype, **options)
            else:
                network = self._read_weights(source, dtype=dtype)
                network = merged(network, self.adapter.folder) if self.adapter else with_bundled(network)
                # bitsandbytes quantizes only as it reads, and a later merge would round the adapter away.
                if options:
                    with TemporaryDirectory(
                        ignore_cleanup_errors=True
                    ) as folder:  # Windows keeps a mapped file
                        network.save_pretrained(folder)
                        network = self._read_weights(folder, dtype=dtype, **options)
            return (network if "device_map" in options else network.to(device)).eval()

    def _read_weights(self, source: str | Path, **options: Any) -> Any:
        kind: Any = transformers.AutoModelForImageTextToText if self.sees else AutoModelForCausalLM
        network, outcome = kind.from_pretrained(source, output_loading_info=True, **LOCAL_CODE, **options)
        if missing := sorted(outcome["missing_keys"]):  # transformers would fill them at random
            raise ValueError(f"{len(missing)} weights are missing, such as {missing[0]}")
        return network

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
            named.append(GenerationConfig.from_pretrained(self._folder).eos_token_id)
        return [t for ids in named if ids is not None for t in (ids if isinstance(ids, list) else [ids])]


def configured(snapshot: Snapshot) -> Snapshot:
    if not (snapshot.folder / CONFIG).exists():
        raise ValueError(f"the folder has no {CONFIG}")
    return snapshot


@contextmanager
def loading(name: str, base: str | None = None) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # the hub, safetensors and each tokenizer have their own classes
        cause = str(error).strip().split("\n")[0] or type(error).__name__
        what = repr(name) if base in (None, name) else f"{base!r}, on which {name!r} builds,"
        raise ModelError(f"the model {what} cannot be loaded: {cause}") from error
