"""Whether a document is of the kind that a schema is for.

A small model cannot answer that with a yes or a no. So if the schema has a title, the model is asked what
the document is, and the title has to be as likely an answer as it is for no document at all.
"""

from collections.abc import Sequence

from constrain.documents import Problem
from constrain.grounding.labels import words_of
from constrain.jobs.chat import Chat
from constrain.jobs.errands import Plan, together
from constrain.jobs.outline import Outline
from constrain.runtime.decoding.label_search import Goal, LabelSearch
from constrain.runtime.decoding.label_tree import LabelTree
from constrain.runtime.engine import Engine
from constrain.schema import JsonSchema

_WHAT, _NO_DOCUMENT = "What kind of document is this?", "N/A"
_OPENING = 800  # characters, which are enough to tell
_BENEFIT_OF_DOUBT = 0.5  # nats; a record too many does less harm than one too few


class Relevance:
    def __init__(self, engine: Engine) -> None:
        self._engine, self._chat = engine, Chat(engine.checkpoint, "", ())
        self._without_document: dict[str, float | None] = {}

    def fits(self, schema: JsonSchema, text: str, pictures: Sequence[bytes]) -> Plan[bool]:
        """Where there is no telling, it does."""
        opening, pictures = text.strip()[:_OPENING], pictures[:1]
        if kind := kind_of(schema):
            score = yield from self._score(f"{opening}\n\n{_WHAT}", pictures, "This document is", f" {kind}")
            if kind not in self._without_document:
                blank = f"{_NO_DOCUMENT}\n\n{_WHAT}"
                self._without_document[kind] = yield from self._score(
                    blank, (), "This document is", f" {kind}"
                )
            bar = self._without_document[kind]
        else:
            fields = "\n".join(Outline(schema.normal_form).fields()[:20])
            question = (
                f"{opening}\n\nIs this the kind of document that has these fields? Yes or no?\n{fields}"
            )
            score, bar = yield from together(
                self._score(question, pictures, "", one) for one in ("Yes", "No")
            )
        return score is None or bar is None or score + _BENEFIT_OF_DOUBT >= bar

    def _score(self, question: str, pictures: Sequence[bytes], lead: str, answer: str) -> Plan[float | None]:
        tree = LabelTree(self._engine.checkpoint.encode_in_mid_text([answer]))
        prompt = self._chat.prompt(
            [question], self._engine.loop().context, tree.longest, lead, pictures=pictures
        )
        if isinstance(prompt, Problem):
            return None
        search = LabelSearch(prompt, tree, (), Goal())
        search.pictures = pictures
        yield [search]
        return search.scores()[0][1] if search.stop == "finished" else None


def kind_of(schema: JsonSchema) -> str | None:
    """By its title, which for a Pydantic class is its name."""
    title = schema.normal_form.annotation(schema.normal_form.root, "title")
    if not isinstance(title, str) or not words_of(title):
        return None
    name = title if title.isupper() else " ".join(words_of(title))
    return f"{'an' if name[0].lower() in 'aeiou' else 'a'} {name}"
