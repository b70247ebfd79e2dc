"""From words and their places on pages to text in the order in which a person reads it.

A line stays whole, so that a label stays beside its value. `columns` and `stacks` find the exceptions.
`tables` and `rows` then put each row of a table on one line, and `writing` makes the text.
"""
