import gc
import os
from pathlib import Path

import pytest

import constrain
from support import SMOL, save_tiny_model, sentencepiece_tokenizer

if "PYTEST_XDIST_WORKER" in os.environ:  # before torch is imported: threads that wait for a core crawl
    os.environ["OMP_NUM_THREADS"] = "1"

gc.set_threshold(100_000)  # at the default, walking what torch imports takes a tenth of the time


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    os.environ["CONSTRAIN_CACHE"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def smol_tokenizer():
    from transformers import AutoTokenizer

    return AutoTokenizer.from_pretrained(SMOL)


@pytest.fixture(scope="session")
def smol_vocabulary(smol_tokenizer):
    return constrain.Vocabulary.from_tokenizer(smol_tokenizer)


@pytest.fixture(scope="session")
def piece_tokenizer():
    return sentencepiece_tokenizer()


@pytest.fixture(scope="session")
def tiny_folder(tmp_path_factory, smol_tokenizer):
    """A model with random weights: only the mask can make its output valid."""
    return save_tiny_model(tmp_path_factory.mktemp("tiny"), "llama", smol_tokenizer)


@pytest.fixture(scope="session")
def tiny_model(tiny_folder):
    return constrain.load(tiny_folder, device="cpu", dtype="float32")


@pytest.fixture(scope="session")
def smol_model():
    return constrain.load(SMOL, device="cpu", dtype="float32")


@pytest.fixture(scope="session")
def shared_data():
    folder = Path(__file__).parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the public data sets are not in ../shared/data")
    return folder
