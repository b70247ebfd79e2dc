"""Kernels are compiled before the first document."""

import subprocess
import sys

import pytest

import constrain
from constrain.runtime import cpu
from constrain.runtime.cpu.threads import compiled

SCHEMA = {
    "type": "object",
    "properties": {
        "shop": {"type": "string"},
        "street": {"type": "string", "x-verbatim": False},  # so the model has something to write
        "total": {"type": "number"},
    },
    "required": ["shop", "street", "total"],
    "additionalProperties": False,
}

TEXTS = [
    'Shop: QUARRYMEAD "BEST" BAKERY LTD\nStreet: 1408 WIDDERSHINS LANE\nTotal: 1284.50',
    "Shop: Café Zéphyr\nStreet: 77 Rue des Alouettes,\nBâtiment 4\nTotal: 19.99",
]


@pytest.mark.skipif(not cpu.can_run(), reason="the kernels need AVX2")
@pytest.mark.parametrize("has_avx512", [False, True])
@pytest.mark.parametrize("mode", [None, "int8"])
def test_no_kernel_is_left_for_the_first_document_to_compile(monkeypatch, tiny_folder, mode, has_avx512):
    monkeypatch.setattr(cpu, "is_best", lambda: not has_avx512)
    compiled.cache_clear()
    model = constrain.load(tiny_folder, device="cpu", dtype="float32", quantize=mode)
    after_loading = compiled.cache_info()
    list(model.extract(SCHEMA, TEXTS[:1], max_tokens=20))
    assert compiled.cache_info().hits > after_loading.hits
    assert compiled.cache_info().misses == after_loading.misses


def test_no_mask_kernel_is_left_for_the_first_document_to_compile(quick_folder):
    program = f"""
import constrain
from constrain.automaton.kernels import distinct, follow, set_bits, walk
model = constrain.load({str(quick_folder)!r}, device="cpu")
for texts in [], {TEXTS!r}:
    list(model.extract({SCHEMA!r}, texts, ground=False, max_tokens=30))
    print([len(kernel.signatures) for kernel in (distinct, follow, set_bits, walk)])
"""
    before, after = subprocess.check_output([sys.executable, "-c", program], text=True).splitlines()
    assert before == after
