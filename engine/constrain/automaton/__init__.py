"""Token masks: a grammar and a vocabulary, joined lazily."""

from constrain.automaton.automaton import Automaton, State
from constrain.automaton.grammar_automaton import GrammarAutomaton
from constrain.automaton.label_automaton import LabelAutomaton
from constrain.automaton.vocabulary import Vocabulary
from constrain.errors import ConstraintError
from constrain.grammar.label_trie import LabelNode
from constrain.grammar.rules import Constraint

__all__ = ["Automaton", "State", "Vocabulary", "compile"]


def compile(constraint: Constraint, vocabulary: Vocabulary) -> Automaton:
    """Raises ConstraintError for a constraint that cannot be guaranteed, or that nothing satisfies."""
    if isinstance(constraint, str | type) or not hasattr(constraint, "lower"):
        kinds = "JsonSchema(schema), Choices(labels), Regex(pattern) or Grammar(gbnf)"
        raise ConstraintError(f"a {type(constraint).__name__} is not a constraint: pass {kinds}")
    match constraint.lower(vocabulary.alphabet):
        case (LabelNode(trie=labels),):
            return LabelAutomaton(labels, vocabulary)
        case symbols:
            return GrammarAutomaton(symbols, vocabulary)
