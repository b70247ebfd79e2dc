"""The extractor in which a learned encoder points at the values."""

from collections.abc import Sequence
from functools import partial

from constrain.documents import Document, Problem
from constrain.documents.chunks import Chunk, split, too_long
from constrain.extraction.encoder.filling import Filler
from constrain.extraction.encoder.network import Pointer
from constrain.extraction.encoder.passage import Passage
from constrain.extraction.encoder.pointing import pointed_at
from constrain.extraction.extractor import Extracted
from constrain.extraction.mentions.dates import DateOrder
from constrain.runtime.batched import Batched
from constrain.runtime.plans import Plan
from constrain.schema import JsonSchema
from constrain.schema.outline import Outline
from constrain.schema.verbatim import SchemaNode

_CHUNK = 60_000  # characters. The scores of all its words are in memory together
_BATCH = 64


class PointingExtractor:
    """Each value fits its place in the schema. The whole may not, and may lack fields."""

    def __init__(self, network: Pointer, schema: JsonSchema, date_order: DateOrder | None = None) -> None:
        self._point, self._date_order = partial(pointed_at, network), date_order
        self._filler = Filler(network.form, SchemaNode.root(schema.normal_form))
        self._outline = Outline(schema.normal_form)

    def chunks(self, document: Document) -> list[Chunk] | Problem:
        text = document.text
        return too_long(text) or (
            [Chunk((0, len(text)))] if len(text) <= _CHUNK else split(text, _CHUNK, len)
        )

    def extract(self, document: Document, seed: int, turns: Sequence[str] = ()) -> Plan[Extracted | Problem]:
        passage = Passage(document.text, document.layout, self._date_order)
        request = Batched(self._point, [passage], _BATCH)
        yield [request]
        data, predictions = self._filler.filled(passage, request.outputs[0])
        return Extracted(self._outline.answer(data), predictions, passage.mentions)
