"""The features of the place where a value begins. They decide which candidates are worth a closer look."""

from collections.abc import Sequence
from math import inf, log

import numpy as np

from constrain.grounding.labels import folded, words_of
from constrain.grounding.scoring import scopes
from constrain.grounding.scoring.naming import Column, Match, best_of
from constrain.grounding.scoring.offers import Features
from constrain.grounding.scoring.page import Indices
from constrain.grounding.scoring.parts import COPIED, Kind
from constrain.grounding.scoring.rows import anchor_features, cell_features, end_features, next_in_series
from constrain.grounding.scoring.slots import Slot
from constrain.grounding.scoring.table import Table
from constrain.schema.normal_form.shapes import Number

LEAST_LOG = -14.0  # below this, a model's log-probabilities say nothing more
_SUREST = 14.0  # nats
_SLIGHT_BIAS = 0.1  # of an even share. How unlikely a value is for an empty document matters no further
_SHORT_PAGE = 50  # words
_WORD_DOUBT = 3.0  # nats
_TRACE = 0.003  # a share of the probability that is as good as none


def start_table(slot: Slot, group: Sequence[Slot]) -> Table:
    """`group` has the slots that are decided together."""
    part, offer = slot.part, slot.offer
    features = {name: column[slot.within] for name, column in offer.features.items()}
    if len(slot.within):
        features |= _model(slot, group) | scopes.start_features(slot)
        if part.kind in COPIED:
            features |= _copied(slot)
        elif part.kind is Kind.LISTED:
            features |= _listed(slot)
    return Table(
        len(slot.within),
        features,
        [absence(slot) | _beside_group(slot, group) if slot.may_be_absent else None],
        scopes.scope_of(slot),
    )


def absence(slot: Slot) -> dict[str, float]:
    return _absence(slot) | scopes.absence_features(slot)


def _absence(slot: Slot) -> dict[str, float]:
    role, kind, sheet = slot.role, slot.part.kind, slot.sheet
    odds = float(np.clip(slot.odds.absent, -_SUREST, _SUREST))
    if slot.row and slot.is_anchor:
        stage = "empty" if not slot.row.number else "end"
        return {f"{role}.{stage}": 1, f"model.odds that a {role} list ends": odds} | end_features(
            slot, slot.row
        )
    is_copied = kind in COPIED
    found = {f"absent.{role}": 1, f"absent.{kind}": 1, f"model.absence odds of a {role}": odds}
    if slot.blank_odds:
        gain = float(np.clip(slot.odds.absent - slot.blank_odds.absent, -_SUREST, _SUREST))
        found[f"model.absence odds beside an empty document{'' if is_copied else ', if not copied'}"] = gain
    if not is_copied:
        found["absent.listed values"] = log(max(len(slot.within), 1))
        found["absent.named, if not copied"] = sheet.naming.anywhere(slot.part)
    elif len(slot.within):
        found[f"model.mass on {kind} candidates"] = _mass(slot)
    if slot.words:
        found["absent.words were asked"] = 1
    if kind is Kind.TEXT and sheet.page.is_foreign_to(slot.part.key):
        found["absent.page in another script"] = 1
    if slot.row and slot.part in slot.row.previous:
        found[f"absent.{'as' if slot.row.previous[slot.part] is None else 'unlike'} in the previous row"] = 1
    elif not slot.row:  # a short text cannot fill many fields
        found["absent.words for each field"] = min(
            log((len(sheet.page.words) + 1) / len(sheet.outer_parts)), 2
        )
    return found


def _beside_group(slot: Slot, group: Sequence[Slot]) -> dict[str, float]:
    """If the model finds nothing for any field, it may just be unable to read this document."""
    alike = [one for one in group if one.offer is slot.offer and one.may_be_absent and len(one.within)]
    if slot.part.kind is not Kind.TEXT or len(alike) < 3:
        return {}
    return {
        "model.mass beside the other fields": _mass(slot) - float(np.mean([_mass(one) for one in alike])),
        "model.absence odds beside the other fields": slot.odds.absent
        - float(np.mean([one.odds.absent for one in alike])),
    }


def _mass(slot: Slot) -> float:
    """The log-probability that the model begins some candidate."""
    return max(float(np.logaddexp.reduce(slot.odds.leads - np.log(slot.sharing))), LEAST_LOG)


def _model(slot: Slot, group: Sequence[Slot]) -> Features:
    kind, role, leads = slot.part.kind, slot.role, slot.odds.leads
    if kind is Kind.WRITTEN:
        return {}
    share = _shares(slot)
    if kind is Kind.LISTED:
        features = {"model.listed share": share, "model.listed chance": np.exp(share)}
        if slot.blank_odds:
            blank = np.exp(slot.blank_odds.leads - np.logaddexp.reduce(slot.blank_odds.leads))[slot.within]
            bias = np.log(len(blank) * blank + _SLIGHT_BIAS)
            features |= {
                "model.listed bias": bias,
                "model.listed gain": (share + log(len(blank)) - bias).clip(0),
            }
        return features
    if kind is not Kind.TEXT:  # a model that copies "60.000" has found 60000 too
        share = by_place(share, slot.offer.places[slot.within])
    features = {
        f"model.{kind} share in a {role}": share,
        f"model.{kind} chance": np.exp(share),
        f"model.{kind} sharing": np.log(slot.sharing) * (role != "row"),  # a long table repeats its names
    }
    if kind is Kind.TEXT:
        features |= _by_line(slot) | _by_word(slot)
    alike = [
        other for other in group if other.offer is slot.offer and np.array_equal(other.within, slot.within)
    ]
    if len(alike) > 1:
        every = np.logaddexp.reduce([other.odds.leads.clip(LEAST_LOG) for other in alike], 0)
        among = leads.clip(LEAST_LOG) - every
        features[f"model.{kind} among fields"] = (among + log(len(alike))).clip(-_SUREST)
        features[f"model.{kind} chance among fields"] = np.exp(among) - 1 / len(alike)
    return features


def _by_line(slot: Slot) -> Features:
    """A model often points into the middle of a long value, such as the town of an address."""
    page, lines = slot.sheet.page, slot.offer.lines[slot.within]
    mass = np.bincount(lines, lead_chances(slot), len(page.lines) + 3)
    sorts = np.array([line.sort for line in page.lines])
    is_set_out = (1 - page.by_line("is_prose")[lines]) * (slot.role == "field")
    opens = is_set_out * (
        slot.offer.starts[slot.within] == np.array([line.start for line in page.lines])[lines]
    )
    return {
        "model.share of the line": np.log(mass[lines] + _TRACE) * is_set_out,
        "model.share of such lines": np.log(np.bincount(sorts, mass[: len(sorts)])[sorts[lines]] + _TRACE)
        * is_set_out,
        "model.share of the next lines": np.log1p((mass[lines + 1] + mass[lines + 2]) / _TRACE) * opens,
        "model.share of the line before": np.log1p(mass[lines - 1] / _TRACE) * opens,
    }


def _by_word(slot: Slot) -> Features:
    if not slot.words:
        return {}
    firsts, lasts = np.array([span for span, _ in slot.words]).T
    starts = slot.offer.starts[slot.within][:, None]
    inside, before = (firsts <= starts) & (starts < lasts), lasts + 1 == starts
    share, chance = word_evidence(slot).T
    return {
        "model.word is asked": inside.any(1).astype(float),
        "model.word belongs": inside @ share,
        "model.word chance": inside @ chance,
        "model.word before belongs": before @ chance,
        "model.word after belongs": ((firsts - 1 == (inside @ lasts)[:, None]) @ chance),
    }


def word_evidence(slot: Slot) -> Column:
    """For each of the slot's words: how well it belongs, as a log-share and as a chance."""
    return np.array([(max(one.share, -_WORD_DOUBT), one.chance**0.5) for _, one in slot.words])


def lead_chances(slot: Slot) -> Column:
    """The model's chance for each candidate, by its first token alone."""
    chances: Column = np.exp(_shares(slot)) / slot.sharing
    return chances


def _shares(slot: Slot) -> Column:
    leads = slot.odds.leads
    shares: Column = (leads - np.logaddexp.reduce(leads - np.log(slot.sharing))).clip(LEAST_LOG)
    return shares


def by_place(log_probs: Column, places: Indices) -> Column:
    """For each row, the best of the rows with the same place."""
    distinct, numbers = np.unique(places, return_inverse=True)
    best = np.full(len(distinct), -np.inf)
    np.maximum.at(best, numbers, log_probs)
    return best[numbers]


def _copied(slot: Slot) -> Features:
    part, sheet, offer, within = slot.part, slot.sheet, slot.offer, slot.within
    page, is_text = sheet.page, part.kind is Kind.TEXT
    lines, kind = offer.lines[within], "text" if is_text else "figure"
    others = [one for one in (slot.row.item.outside_lists() if slot.row else ()) if one is not part]
    others += [one for one in sheet.outer_parts if one.path != part.path[: len(one.path)]]
    beside, over, near = (Match(*(column[within] for column in match)) for match in offer.labels(part))
    rival_beside, rival_over, rival_near = (
        best_of((offer.labels(other)[side].overall[within] for other in others), len(within))
        for side in range(3)
    )
    is_prose = page.by_line("is_prose")[lines]
    features = {
        f"label.key beside a {kind}": beside.key * (1 - is_prose),
        f"label.fit beside a {kind}": beside.overall * (1 - is_prose),
        f"label.nearest word to a {kind}": beside.nearest * (1 - is_prose),
        "label.key in prose": beside.key * is_prose,
        "label.description in prose": beside.description * is_prose,
        "label.fit above": over.overall,
        f"label.of another field beside a {kind}": (rival_beside - beside.overall).clip(0),
        "label.of another field above": (rival_over - over.overall).clip(0),
    }
    if is_text:
        features |= {
            "text.is its own key": near.key * (1 - is_prose),
            "prose.is its own key": near.key * is_prose,
            "text.is in its description": near.description,
            "text.names another field": rival_near * (1 - near.nearest),
        }
    else:
        features["label.fit after"] = near.overall
    if part.kind is Kind.NUMBER:
        is_integer = all(shape.is_integer for shape in part.site.shapes if isinstance(shape, Number))
        is_bare = np.char.isdigit([page.text[slice(*one.place or (0, 0))] for one in slot.candidates])
        size = offer.features["number.size"][within]
        features["number.size of an integer"] = size * is_integer
        features["number.integer is zero"] = (offer.sizes[within] == 0) * is_integer
        features |= _among_labelled(slot, beside.key)
        features["number.is bare"] = is_bare * (size < log(4)) * (not is_integer)
    if slot.row:
        return features | (anchor_features if slot.is_anchor else cell_features)(slot, slot.row)
    earlier = [one for one in sheet.outer_parts if sheet.turns[one] < sheet.turns[part]]
    if part.kind is Kind.DATE and len(within) > 1:  # a document's own date tends to be printed first
        is_first_date = not any(one.kind is Kind.DATE for one in earlier)
        features["order.first date"] = (offer.starts[within] == offer.starts[within].min()) * is_first_date
    if len(sheet.outer_parts) < 3 or len(page.lines) < 3:
        return features
    rank = len(earlier) / (len(sheet.outer_parts) - 1)
    return features | {
        f"order.{kind} away from its turn": abs(lines / (len(page.lines) - 1) - rank),
        f"order.line of a {kind}": np.log1p(lines) * (1 - rank),
    }


def _among_labelled(slot: Slot, named: Column) -> Features:
    """A receipt may have five lines that say "total"."""
    values = slot.offer.sizes[slot.within]
    is_named = (named > 0.5) * (1 - slot.offer.features["number.three decimals"][slot.within])
    if is_named.sum() < 2:
        return {}
    return {
        "label.largest of its numbers": is_named * (values >= 0.99 * values[is_named > 0].max()),
        "label.later of its numbers": is_named * np.cumsum(is_named) / is_named.sum(),
        "label.one of several": is_named,
    }


def _listed(slot: Slot) -> Features:
    values, naming = [one.data.decode() for one in slot.candidates], slot.sheet.naming
    if not all(value.startswith('"') for value in values):
        return {"listed.is false": np.equal(values, "false").astype(float)}
    likeness = ([naming.likeness(folded(word), False).max() for word in words_of(value)] for value in values)
    words = np.array([np.mean(some) if some else 0.0 for some in likeness])
    printed = np.array([one.place is not None for one in slot.candidates], float)
    length = log(max(len(slot.sheet.page.words) / _SHORT_PAGE, 1))  # a long text has most words somewhere
    features = {
        "listed.its words": words,
        "listed.is printed": printed,
        "listed.in a long text": words * length,
    }
    if slot.row and slot.is_anchor:
        following = next_in_series(slot.sheet, slot.row)
        starts = np.array([(one.place or (inf,))[0] for one in slot.candidates])
        features["listed.next in its series"] = np.array(
            [one.data == following for one in slot.candidates], float
        )
        features["listed.printed first"] = (starts == starts.min()) * printed * (not slot.row.number)
    elif slot.row and slot.row.anchors:
        line = slot.sheet.page.line_at(slot.row.anchors[-1][0])
        on_row = folded(slot.sheet.page.text[line.start : line.end])
        features["listed.is in the row"] = np.array(
            [folded(value.strip('"')) in on_row for value in values], float
        )
    return features
