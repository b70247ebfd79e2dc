"""Pictures as a vision-language model takes them."""

from collections.abc import Sequence
from io import BytesIO
from typing import Any

import torch
import transformers


class Vision:
    def __init__(self, source: str, config: Any) -> None:
        self.processor = _processor(source, config)
        self._placeholder = str(self.processor.image_token)
        self.placeholder: int = self.processor.tokenizer.convert_tokens_to_ids(self._placeholder)

    def tokens(self, picture: bytes) -> list[int]:
        """What stands in the prompt for this picture, in place of the template's placeholder."""
        return list(self._process([picture])["input_ids"][0].tolist())

    def inputs(self, pictures: Sequence[bytes], prompt: list[int], network: Any) -> dict[str, Any]:
        """The network's arguments beside the tokens of the prompt."""
        inputs = dict(self._process(pictures).to(network.device, dtype=network.dtype))
        tokens = inputs.pop("input_ids")
        inputs.pop("attention_mask", None)
        for name, value in inputs.items():
            if getattr(value, "shape", None) == tokens.shape:  # it says which tokens are a picture's
                kinds = dict(zip(tokens[0].tolist(), value[0].tolist(), strict=True))
                inputs[name] = torch.tensor(
                    [[kinds.get(token, 0) for token in prompt]], device=network.device
                )
        return inputs

    def _process(self, pictures: Sequence[bytes]) -> Any:
        from PIL import Image

        images = [Image.open(BytesIO(picture)).convert("RGB") for picture in pictures]
        text = self._placeholder * len(images)
        return self.processor(text=[text], images=[images], add_special_tokens=False, return_tensors="pt")


def _processor(source: str, config: Any) -> Any:
    """Without its parts for video and sound. We use neither, and the first needs torchvision."""
    from transformers.models.auto.image_processing_auto import AutoImageProcessor

    kind = transformers.PROCESSOR_MAPPING[type(config)]
    loaders = {"image_processor": AutoImageProcessor, "tokenizer": transformers.AutoTokenizer}
    parts = [
        loaders[name].from_pretrained(source, trust_remote_code=False) if name in loaders else None
        for name in kind.get_attributes()
    ]
    lenient: Any = type(kind.__name__, (kind,), {"check_argument_for_proper_class": lambda *_: None})
    return lenient.from_args_and_dict(parts, kind.get_processor_dict(source)[0])
