"""The report of `learn` in words. The command shows it, and the model's folder keeps it as its card."""

from collections.abc import Iterator
from operator import itemgetter
from typing import Any

import constrain
from constrain.learning.assessment import FEW_VALUES


def findings(report: dict[str, Any]) -> Iterator[str]:
    training, held_out, model_labelled = itemgetter("training", "kept_out", "model_labelled")(
        report["documents"]
    )
    yield f"Trained on {training:,} documents, and tested on {held_out:,} that were kept out."
    if model_labelled:
        yield (
            f"{model_labelled:,} of the answers are model-labelled. Nobody has checked them, "
            'so there "right" means that the two models agree.'
        )
    if report["method"].get("passes", 1) < 1:
        yield "Time ran out before every document was read. --minutes gives training longer."
    before, after = (percent(report["accuracy"][when]) for when in ("before", "after"))
    yield f"Right before learning: {before} of the values. Right after: {after}."
    if report["accuracy"]["values"] < FEW_VALUES:
        yield f"These figures rest on only {report['accuracy']['values']} values, and may be far off."
    if not report["helped"] and report["accuracy"]["after"] == 1:
        yield "Learning did not help on these documents, which the base model gets right already."
    elif not report["helped"]:
        yield "Learning did not help on these documents. Try more known answers, or check the ones you have."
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
    rows = (
        (name, f"{scores['values']:,}", percent(scores["before"]), percent(scores["after"]))
        for name, scores in report["fields"].items()
    )
    return [("Field", "Known values", "Right before", "Right after"), *rows]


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
    return "none" if share is None else f"{share:.1%}"
