"""From a schema's keywords to its normal form, a union of typed shapes.

`keywords` reads each keyword into a *term*, a statement about a JSON value. `algebra` multiplies terms
out into *shapes*, each of which describes values of one JSON type. `normalise` drives both.
"""
