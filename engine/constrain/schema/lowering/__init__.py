"""From the normal form of a schema to grammar rules, which the automaton can run."""
