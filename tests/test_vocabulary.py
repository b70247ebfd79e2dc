"""What tokens spell, for each family of tokenizer."""

import json
import subprocess
import sys
from unicodedata import normalize

import pytest
from transformers import AutoTokenizer, ByT5Tokenizer, Qwen2Tokenizer

import constrain
from constrain.runtime.decoding.jump_forward import JumpForward
from scripted_model import ScriptedModel
from support import automaton_for, extracted, save_tiny_model

TEXT = 'x {"vendor": "مطبعة ꙮ 😀",\n\t"total": 1290.00}'


@pytest.fixture(scope="module", params=["smollm2", "gpt2", "sentencepiece", "bytes"])
def tokenizer(request, smol_tokenizer, piece_tokenizer):
    return {
        "smollm2": lambda: smol_tokenizer,
        "gpt2": lambda: AutoTokenizer.from_pretrained("openai-community/gpt2"),
        "sentencepiece": lambda: piece_tokenizer,
        "bytes": ByT5Tokenizer,
    }[request.param]()


def test_tokens_spell_the_text_and_special_ones_spell_nothing(tokenizer):
    vocabulary = constrain.Vocabulary.from_tokenizer(tokenizer)
    tokens = tokenizer.encode(TEXT, add_special_tokens=False)
    assert b"".join(vocabulary.token_bytes[token] for token in tokens).decode().lstrip() == TEXT
    assert {vocabulary.token_bytes[token] for token in tokenizer.all_special_ids} == {b""}
    assert vocabulary.end_tokens == {tokenizer.eos_token_id}


def test_forced_text_has_no_leading_space_and_holds_back_what_could_merge(tokenizer):
    vocabulary = constrain.Vocabulary.from_tokenizer(tokenizer)
    schema = {"type": "object", "properties": {"vendor": {"type": "string"}}, "required": ["vendor"]}
    automaton = automaton_for(schema, vocabulary=vocabulary)
    forced = JumpForward(automaton, lambda text: tokenizer.encode(text, add_special_tokens=False)).forced(
        automaton.start
    )
    spelled = b"".join(vocabulary.token_bytes[token] for token in forced.tokens)
    merges = any(data.startswith(b' "') and len(data) > 2 for data in vocabulary.token_bytes)
    assert spelled == (b'{"vendor":' if merges else b'{"vendor": "')


def test_a_constant_that_no_token_can_spell_is_reached_through_escapes(smol_vocabulary):
    value = "\U00050000"  # begins with byte F1, for which SmolLM2 has no token
    automaton = automaton_for({"const": value}, vocabulary=smol_vocabulary)
    state, text = automaton.start, b""
    while not automaton.is_final(state):
        token = automaton.allowed(state)[0]
        state, text = automaton.advance(state, token), text + smol_vocabulary.token_bytes[token]
    assert json.loads(text) == value


def test_the_disk_cache_is_used_and_survives_damage(piece_tokenizer, tmp_path, monkeypatch):
    monkeypatch.setenv("CONSTRAIN_CACHE", str(tmp_path))

    def mask():
        automaton = automaton_for({}, vocabulary=constrain.Vocabulary.from_tokenizer(piece_tokenizer))
        return automaton.mask(automaton.start).tolist()

    built = mask()
    (file,) = tmp_path.rglob("*.npz")
    written = file.stat().st_ino
    assert mask() == built
    assert file.stat().st_ino == written
    file.write_bytes(file.read_bytes()[:100])
    assert mask() == built


def test_the_automaton_does_not_import_torch():
    program = (
        "import sys, constrain;"
        "a = constrain.compile(constrain.load_schema('invoice'), constrain.Vocabulary([b'{', b''], [1]));"
        "print(a.allowed(a.start), {'torch', 'transformers'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "[0] set()\n"


UNCOMPOSED = ["Jose\u0301", "10 k\u2126", "Nguye\u0302\u0303n", "\u0634\u062f\u0651\u064e\u0629"]


@pytest.fixture(scope="module")
def composing_model(quick_folder, tmp_path_factory):
    """Its tokenizer normalises to NFC, as Qwen's does."""
    smol = AutoTokenizer.from_pretrained(quick_folder)
    merges = json.loads(smol.backend_tokenizer.to_str())["model"]["merges"]
    kept = {name: getattr(smol, name) for name in ("eos_token", "pad_token", "unk_token", "chat_template")}
    qwen = Qwen2Tokenizer(vocab=smol.get_vocab(), merges=[*map(tuple, merges)], **kept)
    folder = save_tiny_model(tmp_path_factory.mktemp("composing"), "qwen3", qwen)
    model = constrain.load(folder, device="cpu", dtype="float32")
    assert model.engine.checkpoint.encode("e\u0301") == model.engine.checkpoint.encode("é")
    return ScriptedModel(model)


@pytest.mark.parametrize("text", UNCOMPOSED)
def test_a_tokenizer_that_composes_still_forces_any_text(composing_model, text):
    checkpoint = composing_model.wanting("").engine.checkpoint
    automaton = constrain.compile(constrain.Choices([f"Dear {text}, hello"]), checkpoint.vocabulary)
    forced = JumpForward(automaton, checkpoint.encode).forced(automaton.start)
    assert b"".join(map(checkpoint.vocabulary.spelling, forced.tokens)).decode() == f"Dear {text}, hello"


@pytest.mark.parametrize("kind", ["str", "quote"])
@pytest.mark.parametrize("text", UNCOMPOSED)
def test_a_model_that_reads_composed_letters_still_copies_the_value(composing_model, text, kind):
    scripts = {json.dumps({"name": normalize("NFC", text)}, ensure_ascii=False): 0.99}
    scripts[json.dumps({"name": text}, ensure_ascii=False)] = 0.01
    record = extracted(composing_model.wanting(scripts), f"name {kind}", f"Name: {text}\n")
    assert normalize("NFC", record.data["name"]) == normalize("NFC", text)
    assert (record.fields["/name"].span, record.review) == ((6, 6 + len(text)), [])
