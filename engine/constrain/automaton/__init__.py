"""Token masks: a grammar and a vocabulary, joined lazily."""

from constrain.automaton.automaton import Automaton, compile
from constrain.automaton.parser import State
from constrain.automaton.vocabulary import Vocabulary

__all__ = ["Automaton", "State", "Vocabulary", "compile"]
