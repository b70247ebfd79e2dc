"""Shards, and Ray."""

import json
import os
import subprocess
import time
from contextlib import suppress
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

import psutil
import pytest

from constrain.errors import InputError
from constrain.integrations.ray import Cluster, _Worker
from constrain.jobs.classify.labels import LabelSet
from constrain.jobs.options import ClassifyOptions
from constrain_cli.run import JobSpec
from support import COMMAND, command, lines, write

CLASS = """
from pydantic import BaseModel, Field, field_validator

class Note(BaseModel):
    word: str = Field(max_length=6)

    @field_validator("word")
    @classmethod
    def is_even(cls, word):
        assert len(word) % 2 == 0
        return word
"""


@pytest.fixture
def usual(quick_folder, in_scratch_folder):
    write("in/a.txt", "a file of its own")
    write("in/rows.jsonl", "\n".join(json.dumps({"id": f"r{n}", "text": f"row {n}"}) for n in range(200)))
    model = "--model", quick_folder, "--dtype", "float32", "--temperature", "1", "--no-ground"
    return ["extract", "--schema", write("note.py", CLASS), "in/a.txt", "in/rows.jsonl", *map(str, model)]


def essence(text):
    return [
        (one["source"]["index"], one["id"], one["status"], one["data"], one["model"]) for one in lines(text)
    ]


def test_shards_join_to_the_whole_and_each_resumes(usual):
    whole, parts = essence(command(*usual, "--limit", 11).stdout), []
    for index in range(3):
        shard = *usual, "--shard", f"{index}/3", "-o", f"{index}.jsonl", "--resume"
        command(*shard, "--limit", 5)
        command(*shard, "--limit", 11)
        parts.append(essence(Path(f"{index}.jsonl").read_text()))
    assert (sorted(record for part in parts for record in part), all(parts)) == (whole, True)
    other = command(*usual, "--shard", "1/3", "-o", "0.jsonl", "--resume")
    assert (other.exit_code, "shard was" in other.stderr) == (2, True)
    assert "quantize was" in command(*shard, "--quantize", "4bit").stderr


@pytest.mark.parametrize("is_of_an_earlier_release", [False, True])
def test_a_resumed_shard_keeps_what_it_has_finished(usual, monkeypatch, is_of_an_earlier_release):
    def shards(*first):
        for index in range(2):
            more = "--limit", 6 + len(first), "--shard", f"{index}/2", "-o", f"{index}.jsonl", "--resume"
            assert command(usual[0], *first, *usual[1:], *more).exit_code == 0
        return [[record["id"] for record in lines(Path(f"{index}.jsonl").read_text())] for index in range(2)]

    with monkeypatch.context() as patch:
        if is_of_an_earlier_release:
            patch.setattr(
                "constrain_cli.run.shard_as_begun", lambda shard, _: replace(shard, takes_turns=True)
            )
        before = shards()
    added = () if is_of_an_earlier_release else (write("in/0.txt", "new"),)
    after = shards(*added)
    assert [[name for name in shard if name != "in/0.txt"] for shard in after] == before
    assert sorted(after[0] + after[1]) == [*added, "in/a.txt", "r0", "r1", "r2", "r3", "r4"]


@pytest.mark.parametrize("options", ["--shard 3/3", "--shard 1", "--workers 2", "--concurrency 2"])
def test_what_makes_no_sense_is_refused(usual, options):
    result = command(*usual, *options.split())
    assert (result.exit_code, options.split()[0].strip("-") in result.stderr) == (2, True)


@pytest.mark.skipif(not find_spec("ray"), reason="Ray is not installed")
def test_ray_gives_the_same_records_though_a_worker_is_killed(usual, tiny_folder):
    usual += ["--model", str(tiny_folder)]  # slower, which leaves time to kill a worker
    expected = essence(command(*usual).stdout)
    command(*usual, "-o", "out.jsonl", "--limit", 3)
    # Without a cluster file in its home, Ray asks the clouds' metadata services where it is.
    write("ray_bootstrap_config.yaml", "{}")
    on_loopback = {
        "HOME": str(Path.cwd()),
        "RAY_USAGE_STATS_ENABLED": "0",
        "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
    }
    options = "--ray", "local", "--workers", "2", "-o", "out.jsonl", "--resume", "--report", "run.json"
    with Path("said.txt").open("w") as said:
        run = subprocess.Popen(
            [*COMMAND, *usual, *options], env=os.environ | on_loopback, stdout=said, stderr=said
        )
    try:
        while run.poll() is None and Path("out.jsonl").read_text().count("\n") < 10:
            time.sleep(0.02)
        workers = []
        for process in psutil.Process(run.pid).children(recursive=True):
            with suppress(psutil.Error):
                workers += [process] * ("MapWorker" in " ".join(process.cmdline()))
        assert len(workers) == 2, Path("said.txt").read_text()
        assert Path("out.jsonl").read_text().count("\n") < len(expected)
        max(workers, key=lambda process: process.status() == psutil.STATUS_RUNNING).kill()
        assert run.wait(240) == 1, Path("said.txt").read_text()  # the validator rejects some
    finally:
        run.terminate()
    assert essence(Path("out.jsonl").read_text()) == expected
    report = json.loads(Path("run.json").read_text())
    assert (report["documents"], report["resumed"], report["workers"], report["loop"]) == (
        201,
        3,
        2,
        "packed",
    )


@pytest.mark.skipif(not find_spec("ray"), reason="Ray is not installed")
def test_a_job_reaches_a_worker_with_its_options(tiny_model, tiny_folder):
    """Ray is not started: the job is pickled as for a cluster, and its one worker runs here."""
    import pyarrow as pa
    from ray import cloudpickle

    class Here(Cluster):
        def __init__(self):
            self.model, self.device, self.workers, self._options = str(tiny_folder), "cpu", 1, {}

        def batches(self, make, documents):
            table = pa.table({"number": [0], "documents": [cloudpickle.dumps(documents)]})
            for row in _Worker(make, self.model, {"device": "cpu", "dtype": "float32"})(table):
                yield 0, cloudpickle.loads(row["outcome"][0])

    options = ClassifyOptions(ranker="none", top=2, examples=[{"text": "A crash", "data": "bug"}])
    spec = JobSpec(LabelSet(["bug", "billing"], options), options, [])
    job = Here().run(spec.start, ["Hi"])
    (there,), (here,) = job, spec.start(tiny_model, ["Hi"])
    assert (len(there.alternatives), there.alternatives, there.tokens) == (2, here.alternatives, here.tokens)
    assert [job.report()[name] for name in ("documents", "labels", "workers", "loop")] == [1, 2, 1, "packed"]
    assert Here().run(lambda model, given: model.extract("ticket", given), []).task.options.ground
    with pytest.raises(InputError, match="Ray cannot honour --explain"):
        Here().run(lambda model, given: model.generate_records("ticket", given, explain=True), [])
