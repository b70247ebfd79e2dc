"""The report of `learn` in words. The command shows it, and the model's folder keeps it as its card."""

from collections.abc import Iterator
from operator import itemgetter
from typing import Any

import constrain
from constrain.learning.assessment import FEW_VALUES
from constrain.learning.known import FEWEST

_SPEEDS = {
    "encoder": "The encoder reads every field, so the language model is not loaded.",
    "both": "Where the encoder is unsure, the language model is asked too. More answers make that rarer.",
    "language_model": "Some fields need the language model, so it reads every document.",
}


def findings(report: dict[str, Any]) -> Iterator[str]:
    training, held_out, model_labelled = itemgetter("training", "kept_out", "model_labelled")(
        report["documents"]
    )
    yield f"Trained on {training:,} documents."
    if model_labelled:
        yield f"{model_labelled:,} of the answers are model-labelled, and count in no figure here."
    if min(report["method"].get(name) or 1 for name in ("passes", "adapter_passes")) < 1:
        yield "Time ran out before every document was read. --minutes gives training longer."
    if sources := {*report["method"].get("sources", {}).values()}:
        yield _SPEEDS[max(sources, key=[*_SPEEDS].index)]
    if invalid := report["method"].get("no_valid_record"):
        yield (
            f"The encoder found no valid record for {invalid:,} of the documents that were kept out. "
            "The language model writes such records."
        )
    if unvaried := report["method"].get("unvaried"):
        yield (
            "These are empty or the same in every answer, so the encoder has learned nothing else. "
            f"If they can differ, add answers that show it: {', '.join(unvaried)}"
        )
    yield from (
        f"The answers obey this rule, so it is checked: {rule}" for rule in report["method"].get("rules", ())
    )
    if not held_out:
        yield f"How right it is has not been measured. That takes at least {FEWEST} checked records."
        yield f"Values below a confidence of {report['min_confidence']:g} are flagged."
        yield from [_promise(report["target"])] if "target" in report else []
        return
    yield f"Tested on {held_out:,} checked documents, each with a model that had not seen it."
    before, after = (percent(report["accuracy"][when]) for when in ("before", "after"))
    if report["helped"] is None:
        yield f"Right after learning: {after} of the values."
    else:
        yield f"Right before learning: {before} of the values. Right after: {after}."
    if report["accuracy"]["values"] < FEW_VALUES:
        yield f"These figures rest on only {report['accuracy']['values']} values, and may be far off."
    if report["helped"] is False and report["accuracy"]["after"] == 1:
        yield "The base model gets these documents right already."
    elif report["helped"] is False:
        yield "Learning made these documents no more right. Try more known answers, or check those you have."
    passing = f"Values below a confidence of {report['min_confidence']:g} are flagged."
    if report["unflagged"]:
        shares = percent(report["unflagged"]), percent(report["unflagged_right"])
        yield passing + " {} pass unflagged, and {} of those are right.".format(*shares)
    else:
        yield passing + " None passed unflagged."
    if "target" in report:
        yield _promise(report["target"])


def _promise(target: dict[str, Any]) -> str:
    precision, values, needed = f"{100 * target['precision']:g}%", target["values"], target["values_needed"]
    if target["promised"]:
        return f"With 95% certainty, at least {precision} of unflagged values are right on such documents."
    if values < needed:
        return (
            f"The data are too few to promise {precision}: "
            f"that takes at least {needed:,} kept-out values, and there are {values:,}."
        )
    return f"The data are too few, or the errors too many, to promise {precision} at any threshold."


def field_rows(report: dict[str, Any]) -> list[tuple[str, ...]]:
    sources = report["method"].get("sources", {})

    def source_of(name: str) -> str:
        own = (source for at, source in sources.items() if f"{name}/".startswith(f"{at}/") or not at)
        return next(own, "").replace("_", " ")

    rows = (
        (name, f"{scores['values']:,}", percent(scores["before"]), percent(scores["after"]), source_of(name))
        for name, scores in report["fields"].items()
    )
    header = ("Field", "Known values", "Right before", "Right after", "Read by")
    return [row if sources else row[:-1] for row in (header, *rows)]


def card(report: dict[str, Any]) -> str:
    header, *rows = (
        [cell.replace("|", "\\|").replace("<", "&lt;") for cell in row] for row in field_rows(report)
    )
    table = (f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows))
    bases = (f"- `{name}`" + (f" at revision `{at}`" if at else "") for name, at in report["bases"].items())
    paragraphs = [
        f"# A model for `constrain {report['job']}`",
        f"`constrain learn` {constrain.__version__} made this folder. Use it with:",
        f"    constrain {report['job']} --model FOLDER INPUT...",
        "It needs these base models, whose licences apply:",
        "\n".join(bases),
        "## How well it does",
        *findings(report),
        "\n".join(table),
        "A value that is null both in the known answer and in the record is not counted. "
        "The figures hold for documents like those that it learned from.",
        "The folder holds no document text, but trained weights can still reveal some of it. "
        "Share it only with those who may see the documents.",
    ]
    return "\n\n".join(paragraphs) + "\n"


def percent(share: float | None) -> str:
    return "n/a" if share is None else f"{share:.1%}"
