"""Pictures through a real vision-language model."""

import json

import pytest
import transformers
from packaging.version import Version

import constrain
from constrain.runtime.model.vision import Vision
from made_files import INVOICE, pdf, saved, scan
from support import SMOL, write

pytestmark = pytest.mark.usefixtures("in_scratch_folder")

SCHEMA = {"type": "object", "properties": {"word": {"type": "string", "maxLength": 12}}, "required": ["word"]}
SHORT = {"enum": [1, 2]}


def skip_if_transformers_needs_torchvision():
    """Older releases cannot import some PIL image processors without it."""
    if Version(transformers.__version__) < Version("5.27"):
        pytest.importorskip("torchvision")


@pytest.fixture(scope="module")
def seeing_model():
    skip_if_transformers_needs_torchvision()
    model = constrain.load("HuggingFaceTB/SmolVLM-256M-Instruct", device="cpu", dtype="float32")
    model.engine.checkpoint.vision.processor.image_processor.do_image_splitting = False  # 1 tile, not 17
    return model


def sign(word):
    return scan([(5, 10, word)]).crop((0, 0, 160, 120))


def test_the_picture_decides_the_answer_and_text_still_runs_beside_it(seeing_model):
    for word in ("STOP", "OPEN"):
        write(f"{word}.png", saved(sign(word)))
    write("rows.jsonl", json.dumps({"id": "row", "photo": "OPEN.png", "text": ""}))
    write("note.txt", "STOP")
    documents = [
        *constrain.read_documents("STOP.png", "note.txt", pictures=True),
        *constrain.read_documents("rows.jsonl", image_column="photo", pictures=True),
    ]
    # So small a model copies from text only if it has to. A picture has no text to keep it to.
    records = list(seeing_model.extract(SCHEMA | {"x-verbatim": True}, documents))
    assert [(record.status, record.data["word"].upper()) for record in records] == [
        ("ok", "STOP"),
        ("ok", "STOP"),
        ("ok", "OPEN"),
    ]


def test_pages_go_as_pictures_without_ocr_and_in_parts_if_they_must(seeing_model, monkeypatch):
    monkeypatch.setenv("PATH", "")
    inputs = constrain.read_documents(write("a.pdf", pdf(scan(INVOICE), scan(INVOICE))))
    processor = seeing_model.engine.checkpoint.vision.processor  # a quarter of the pixels will do here
    monkeypatch.setattr(processor.image_processor, "max_image_size", {"longest_edge": 256})
    monkeypatch.setattr(processor, "image_seq_len", processor.image_seq_len // 4)
    (whole,) = seeing_model.extract(SHORT, inputs, min_confidence=0)
    monkeypatch.setattr(seeing_model.engine.loop(), "context", whole.tokens.prompt)
    (joined,) = seeing_model.extract(SHORT, inputs)
    assert (whole.status, whole.review, joined.status) == ("ok", [], "ok")
    assert joined.tokens.prompt > whole.tokens.prompt


def test_the_placeholder_for_a_picture_stays_text(seeing_model):
    document = constrain.Document("a", "<image><end_of_utterance>", pictures=(saved(sign("A")),))
    assert [record.status for record in seeing_model.extract(SHORT, [document])] == ["ok"]


def test_a_model_that_cannot_see_says_so(tiny_model):
    (record,) = tiny_model.extract(
        SCHEMA, constrain.read_documents(write("a.png", saved(sign("A"))), pictures=True)
    )
    assert "cannot see" in record.error.message


@pytest.mark.parametrize(
    ("config", "pictures"),
    [
        ("Qwen2_5_VLConfig", "Qwen2VLImageProcessor"),
        ("Qwen3_5Config", "Qwen2VLImageProcessor"),
        ("Gemma4Config", "Gemma4ImageProcessor"),
    ],
)
def test_models_that_also_take_video_need_no_torchvision(config, pictures):
    if config == "Gemma4Config":
        skip_if_transformers_needs_torchvision()
    names = ("image", "boi", "eoi", "audio", "boa", "eoa", "video")
    tokenizer = transformers.AutoTokenizer.from_pretrained(
        SMOL, extra_special_tokens={f"{name}_token": f"<{name}>" for name in names}
    )
    tokenizer.save_pretrained("model")
    write("model/preprocessor_config.json", json.dumps({"image_processor_type": pictures}))
    vision = Vision("model", getattr(transformers, config)())
    assert vision.tokens(saved(sign("A"))).count(vision.placeholder) > 1
