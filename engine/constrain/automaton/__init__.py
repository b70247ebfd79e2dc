"""Token masks: a grammar and a vocabulary, joined lazily."""

from constrain.automaton.automaton import Automaton, State
from constrain.automaton.grammar_automaton import GrammarAutomaton
from constrain.automaton.label_automaton import LabelAutomaton
from constrain.automaton.vocabulary import Vocabulary
from constrain.grammar.label_trie import LabelNode
from constrain.grammar.rules import Constraint

__all__ = ["Automaton", "State", "Vocabulary", "compile"]


def compile(constraint: Constraint, vocabulary: Vocabulary) -> Automaton:
    """Raises ConstraintError for a constraint that cannot be guaranteed, or that nothing satisfies."""
    match constraint.lower(vocabulary.alphabet):
        case (LabelNode(trie=labels),):
            return LabelAutomaton(labels, vocabulary)
        case symbols:
            return GrammarAutomaton(symbols, vocabulary)
