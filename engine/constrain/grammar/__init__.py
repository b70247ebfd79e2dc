"""The byte-level grammar that every constraint is turned into ("lowered" to).

It has two levels. A *lexeme*, such as a string or a number, is a regular expression (`expression`).
Context-free rules (`rules`) put lexemes together.
"""
