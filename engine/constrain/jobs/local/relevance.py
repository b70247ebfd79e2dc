"""Whether a document is of the kind that a schema is for.

A small model answers that question badly with a yes or a no. So if the schema has a title, the model is asked
what the document is. The document fits if it makes the title about as likely as an empty document does.
"""

from collections.abc import Sequence

from constrain.documents import Document, Problem
from constrain.extraction.mentions.labels import words_of
from constrain.jobs.prompts.chat import Chat
from constrain.runtime.decoding.label_search import Goal, LabelSearch
from constrain.runtime.decoding.label_tree import LabelTree
from constrain.runtime.engine import Engine
from constrain.runtime.plans import Plan, together
from constrain.schema import JsonSchema
from constrain.schema.outline import Outline

_WHAT, _NO_DOCUMENT = "What kind of document is this?", "N/A"
_OPENING = 800  # characters of the document that the model is shown
_BENEFIT_OF_DOUBT = 0.5  # nats; keeping a wrong document does less harm than dropping a right one


class Relevance:
    def __init__(self, engine: Engine) -> None:
        self._engine, self._chat = engine, Chat(engine.checkpoint, "", ())
        self._without_document: dict[str, float | None] = {}

    def fits(self, schema: JsonSchema, document: Document) -> Plan[bool]:
        """Whether the document is of the schema's kind. True if the model cannot tell."""
        opening, pictures = document.text.strip()[:_OPENING], document.pictures[:1]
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
                self._score(question, pictures, "", answer) for answer in ("Yes", "No")
            )
        return score is None or bar is None or score + _BENEFIT_OF_DOUBT >= bar

    def _score(self, question: str, pictures: Sequence[bytes], lead: str, answer: str) -> Plan[float | None]:
        """The log-probability of `answer`, or None if the question is too long."""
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
    """The schema's title with an article, such as "an invoice". A Pydantic class's title is its name."""
    title = schema.normal_form.annotation(schema.normal_form.root, "title")
    if not isinstance(title, str) or not words_of(title):
        return None
    name = title if title.isupper() else " ".join(words_of(title))
    return f"{'an' if name[0].lower() in 'aeiou' else 'a'} {name}"
