"""`to_pandas`."""

import pytest

import constrain
from made_runs import stored_run
from support import write

pytestmark = pytest.mark.usefixtures("in_scratch_folder")


def test_records_go_to_pandas_as_in_the_spreadsheet():
    stored_run("out.jsonl", write("a.txt", "Tea"))
    frame = constrain.to_pandas(constrain.read_records("out.jsonl"))
    assert (frame.columns[:3].tolist(), frame["total"].sum()) == (["id", "status", "number"], 2.5)
    assert constrain.to_pandas(constrain.read_records("out.jsonl"), "items")["price"].sum() == 7647.5
