"""An option's flag, keyword, range check and resume setting all follow from its one declaration."""

import inspect
from dataclasses import dataclass
from typing import Annotated

import pytest
import typer
from typer.testing import CliRunner

import constrain
from constrain.integrations.ray import SUPPORT as RAY
from constrain.jobs.keywords import keywords_of
from constrain.jobs.local import extraction
from constrain.jobs.local.backend import LocalBackend
from constrain.jobs.options import ClassifyOptions, ExtractOptions, GenerateOptions, Support, option
from constrain.results.store.settings import Settings
from constrain_cli.options import Flags, grouped
from support import command

LOCAL = LocalBackend.support


@dataclass(frozen=True, kw_only=True)
class LaterOptions(ExtractOptions):
    """As a later version might have them."""

    doubt_below: float = option(0.5, "Mark a value below this.", min=0, max=1)
    tidy: bool = option(True, "Tidy up.")


def test_a_new_option_is_a_flag():
    app, seen = typer.Typer(rich_markup_mode=None), []

    @app.command()
    @grouped
    def extract(own: Annotated[Flags, LaterOptions]):
        seen.append(LaterOptions(**own))

    assert "Mark a value below this." in CliRunner().invoke(app, ["--help"]).stdout
    assert CliRunner().invoke(app, ["--doubt-below", "2"]).exit_code == 2
    CliRunner().invoke(app, [])
    CliRunner().invoke(app, ["--doubt-below", "0", "--no-tidy", "--no-ground"])
    assert seen == [LaterOptions(), LaterOptions(doubt_below=0, tidy=False, ground=False)]


def test_a_new_option_is_a_keyword():
    @keywords_of(LaterOptions)
    def extract(self, schema, documents, options):
        return options

    keyword = inspect.signature(extract).parameters["doubt_below"]
    assert (keyword.kind, keyword.default, keyword.annotation) == (keyword.KEYWORD_ONLY, 0.5, float)
    assert extract(None, schema="invoice", documents=[], doubt_below=1) == LaterOptions(doubt_below=1)
    with pytest.raises(TypeError, match="unexpected keyword argument 'doubt'"):
        extract(None, "invoice", [], doubt=1)


def test_a_back_end_refuses_by_name_what_it_has_not_declared():
    support = Support("this server", {"repair"}, defaults={"ground": False})
    assert support.settle(LaterOptions(repair=1)) == LaterOptions(repair=1, ground=False)
    assert support.settle(LaterOptions(ground=False, examples=[])).ground is False
    for name, value in {"doubt-below": 0, "tidy": False, "ground": True}.items():
        with pytest.raises(constrain.InputError, match=f"this server cannot honour --{name}$"):
            support.settle(LaterOptions(**{name.replace("-", "_"): value}))


def test_ray_refuses_to_explain_before_it_is_started(monkeypatch):
    monkeypatch.setattr("constrain.integrations.ray._connected", lambda _: pytest.fail("Ray was started"))
    result = command("generate", "--json", "Hi", "--explain", "--ray", "local")
    assert (result.exit_code, "Ray cannot honour --explain" in result.stderr) == (2, True)
    assert RAY.settle(GenerateOptions(think=3)).think == 3


def test_a_run_resumes_after_an_option_is_added_unless_that_option_changes():
    def changes(first, second):
        return [
            one.split()[0] for one in Settings(first.resume_settings()).differences(second.resume_settings())
        ]

    assert changes(ExtractOptions(max_tokens=5), LaterOptions(repair=2)) == []
    assert changes(ExtractOptions(), LaterOptions(doubt_below=0.9, seed=1)) == ["seed", "doubt_below"]
    assert changes(LaterOptions(), LaterOptions(doubt_below=0, tidy=False)) == ["doubt_below", "tidy"]
    assert changes(LaterOptions(doubt_below=0), LaterOptions(doubt_below=0.0)) == []


def test_default_options_store_nothing_that_the_first_release_did_not():
    """A run from then lacks any other setting, and could no longer be resumed."""
    defaults = (LOCAL.settle(kind()) for kind in (ExtractOptions, GenerateOptions, ClassifyOptions))
    stored = {name: value for one in defaults for name, value in one.resume_settings().items() if value}
    assert stored == {"ground": True}
    assert ClassifyOptions(embedding_model="a").resume_settings()["embedding_models"] == ("a",)


@pytest.mark.parametrize(
    ("kind", "given", "message"),
    [
        (ExtractOptions, {"max_tokens": 0}, "max_tokens must be at least 1, not 0"),
        (ExtractOptions, {"temperature": float("nan")}, "temperature must be at least 0"),
        (ExtractOptions, {"think": None}, "think must be at least 0"),
        (ExtractOptions, {"date_order": "ydm"}, "date_order must be one of dmy, mdy, ymd, not 'ydm'"),
        (ExtractOptions, {"examples": ["text"]}, 'a mapping with "text" and "data"'),
        (ExtractOptions, {"examples": [{"text": "a", "data": 1}], "schema_column": "s"}, "a schema column"),
        (GenerateOptions, {"instructions": "a\0"}, "not text"),
        (ClassifyOptions, {"min_confidence": "0.5"}, "from 0 to 1"),
        (ClassifyOptions, {"top": 1.5}, "a number of labels"),
    ],
)
def test_a_bad_value_is_refused_by_name(kind, given, message):
    with pytest.raises(constrain.InputError, match=message):
        kind(**given)


def test_examples_are_read_once_and_worked_out_once_for_a_schema(tiny_model, monkeypatch):
    results, worked = [], extraction.worked_examples
    monkeypatch.setattr(
        extraction, "worked_examples", lambda *given: results.append(worked(*given)) or results[-1]
    )
    examples = ({"text": text, "data": True} for text in ("Paid", "Settled"))
    assert len(list(tiny_model.extract({"type": "boolean"}, ["a", "b", "c"], examples=examples))) == 3
    assert results == [[("Paid", "true"), ("Settled", "true")]]


def test_a_warning_points_at_the_users_call(tiny_model):
    with pytest.warns(UserWarning, match="nothing to repair") as caught:
        tiny_model.extract({"type": "boolean"}, [], repair=1)
    assert caught[0].filename == __file__
