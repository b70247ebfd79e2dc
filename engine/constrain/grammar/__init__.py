"""The one byte-level form that every constraint lowers to: regular lexemes under context-free rules."""
