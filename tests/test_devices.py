"""Choosing a device."""

import warnings
from types import SimpleNamespace

import pytest
import torch

import constrain
from constrain.runtime.model import devices

pytestmark = pytest.mark.usefixtures("in_scratch_folder")


@pytest.mark.parametrize("is_noticed_late", [False, True])
def test_an_old_driver_is_named_and_the_cpu_is_used(monkeypatch, is_noticed_late):
    def is_available():
        if not is_noticed_late:
            warnings.warn("The NVIDIA driver on your system is too old", stacklevel=1)
        return is_noticed_late

    def capability(_):
        raise RuntimeError("The NVIDIA driver on your system is too old")

    monkeypatch.setattr(
        devices.torch,
        "cuda",
        SimpleNamespace(is_available=is_available, device_count=lambda: 1, get_device_capability=capability),
    )
    with pytest.warns(UserWarning, match="too old. Using cpu"):
        assert devices.choose_device() == torch.device("cpu")
    with pytest.raises(constrain.ModelError, match="too old"):
        devices.choose_device("cuda")


def test_a_small_mac(monkeypatch):
    monkeypatch.setattr(torch.mps, "recommended_max_memory", lambda: 5_700_000_000)
    monkeypatch.setattr(torch.mps, "driver_allocated_memory", lambda: 8_100_000_000)
    assert 0 < devices.cache_bytes(torch.device("mps")) < 1.7 * 5_700_000_000 - 8_100_000_000
    assert devices.choose_dtype("auto", torch.device("mps")) == torch.bfloat16


@pytest.mark.filterwarnings("error")
def test_a_card_that_this_build_of_torch_cannot_use_is_named(monkeypatch, tmp_path):
    monkeypatch.setattr(torch.version, "cuda", None)
    monkeypatch.setenv("PATH", str(tmp_path))
    devices.choose_device()
    (tmp_path / "nvidia-smi").touch(0o755)
    with pytest.warns(UserWarning, match="torch has no CUDA.*Using"):
        devices.choose_device()
    with pytest.raises(constrain.ModelError, match="torch has no CUDA"):
        devices.choose_device("cuda")
    assert devices.choose_device("cpu") == torch.device("cpu")


@pytest.mark.parametrize(("free", "place"), [(5e9, "meta"), (0.5e9, "cpu")])
def test_an_embedder_stays_on_the_cpu_if_the_kv_pool_has_filled_the_gpu(monkeypatch, free, place):
    from constrain.runtime.model.embedder import Embedder

    monkeypatch.setattr(devices, "free_bytes", lambda _: free)
    embedder = Embedder("sentence-transformers/all-MiniLM-L6-v2", torch.device("meta"))  # stands for a GPU
    assert embedder.load().device.type == place
