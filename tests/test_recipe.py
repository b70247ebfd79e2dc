"""The documents that the bundled adapter is trained on."""

import os
import subprocess
import sys
from random import Random

import pytest

import constrain
from constrain.schema.subschema import exact, json_text
from recipe.sources import source
from support import ROOT

GENERATORS = ["commerce", "messages", "papers", "parts"]
DRAW = f"""
from random import Random
from recipe.sources import source
for name in {GENERATORS}:
    for seed in SEEDS:
        print(name, seed, ascii(source("generated/" + name, None, "")(Random(seed))))
"""


def test_a_generator_depends_only_on_its_seed():
    """And not on the order of a set, or on what was drawn before."""

    def drawn(seeds, hash_seed):
        line = [sys.executable, "-c", DRAW.replace("SEEDS", str(seeds))]
        variables = {**os.environ, "PYTHONHASHSEED": hash_seed}
        return sorted(subprocess.check_output(line, cwd=ROOT, env=variables, text=True).splitlines())

    first = drawn([*range(8)], "1")
    assert len({line.split(" ", 2)[2] for line in first}) == 8 * len(GENERATORS) > 0
    assert drawn([*range(8)][::-1], "2") == first


@pytest.mark.parametrize("name", GENERATORS)
def test_every_generated_answer_fits_its_schema(name):
    draw = source(f"generated/{name}", None, "")
    for seed in range(60):
        group = draw(Random(seed))
        schema = constrain.JsonSchema(group.schema)
        assert group.documents
        for text, data in group.documents:
            assert text.strip(), seed
            assert schema.objection(json_text(exact(data))) is None, seed
