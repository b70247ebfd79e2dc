"""Whether a document is of the kind that a schema is for."""

from constrain.documents import Problem
from constrain.jobs.constrained import Setup
from constrain.jobs.errands import Plan
from constrain.runtime.engine import Engine
from constrain.runtime.label_search import Goal, LabelSearch
from constrain.runtime.label_tree import LabelTree

_QUESTION = (
    "Before you extract anything: is this the kind of document that those fields are meant for? Yes or no?"
)
_LEAD = 'The answer is "'


def is_of_this_kind(engine: Engine, setup: Setup, text: str) -> Plan[bool]:
    """The question comes after the document, which is then still cached for the extraction."""
    tree = LabelTree(engine.checkpoint.encode_in_mid_text(["Yes", "No"]))
    prompt = setup.chat.prompt([f"{text}\n\n{_QUESTION}"], engine.loop().context, tree.longest, _LEAD)
    if isinstance(prompt, Problem):
        return True
    search = LabelSearch(prompt, tree, (), Goal())
    yield [search]
    return search.stop != "finished" or search.scores()[0][0] == 0
