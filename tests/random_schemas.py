"""Seeded random schemas and values, from a pool small enough that the values often fit."""

_KEYS = ["a", "b", "ab", "é", 'q"', ""]
_SCALARS = [
    None,
    True,
    False,
    0,
    1,
    -1,
    7,
    100,
    2.5,
    -0.25,
    0.001,
    "",
    "a",
    "ab",
    "abab",
    "é",
    "😀",
    "a\n",
    "12",
]
_PATTERNS = [
    "^a",
    "b$",
    "^(ab)*$",
    "^[a-c]{2,5}$",
    r"\d",
    "^.$",
    "é|😀",
    r"^\S+$",
    "^(?!ab)",
    "^(?=.*a)(?=.*b)",
    r"\bab?\b",
    "(?<!a)b",
]
_FORMATS = ["date", "time", "uuid", "email", "ipv4", "no-such-format"]
_TYPES = ["null", "boolean", "integer", "number", "string", "array", "object"]


def random_value(rng, depth=2):
    kind = rng.random()
    if depth and kind < 0.2:
        return [random_value(rng, depth - 1) for _ in range(rng.randrange(4))]
    if depth and kind < 0.4:
        return {key: random_value(rng, depth - 1) for key in rng.sample(_KEYS, rng.randrange(3))}
    return rng.choice(_SCALARS)


def random_schema(rng, depth=3, density=1.0):
    """`density` scales how many keywords it has."""

    def branch():
        return random_schema(rng, depth - 1, density / 2)

    def branches():
        return [branch() for _ in range(rng.randint(1, 3))]

    def inner():
        if rng.random() < 0.1:
            return rng.choice([True, False, {"$ref": "#"}])
        return random_schema(rng, depth - 1, density)

    def bound():
        return rng.choice([-10, -1, -0.25, 0, 0.001, 1, 2.5, 7, 99, 100, 1e20])

    keywords = {
        "enum": lambda: [random_value(rng) for _ in range(rng.randint(1, 4))],
        "const": lambda: random_value(rng),
        "pattern": lambda: rng.choice(_PATTERNS),
        "format": lambda: rng.choice(_FORMATS),
        "required": lambda: rng.sample(_KEYS, rng.randrange(3)),
        **dict.fromkeys(["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"], bound),
        **dict.fromkeys(["minLength", "minItems", "minProperties"], lambda: rng.randrange(4)),
        "maxProperties": lambda: rng.randrange(4),
        "multipleOf": lambda: rng.choice([1, 2, 7, 50, 0.5, 0.25, 0.01, 2.5]),
        "uniqueItems": lambda: True,
        "dependentRequired": lambda: {key: rng.sample(_KEYS, 2) for key in rng.sample(_KEYS, 2)},
        **dict.fromkeys(["maxLength", "maxItems"], lambda: rng.choice([0, 1, 2, 5, 11, 14, 30])),
    }
    chances = {"enum": 0.08, "const": 0.03, "format": 0.08}
    chances |= dict.fromkeys(["minProperties", "maxProperties", "multipleOf", "dependentRequired"], 0.1)
    if depth:
        keywords |= {
            "properties": lambda: {key: inner() for key in rng.sample(_KEYS, rng.randrange(4))},
            "additionalProperties": inner,
            "items": inner,
            "prefixItems": lambda: [inner() for _ in range(rng.randint(1, 2))],
            "anyOf": branches,
        }
        rare = {
            **dict.fromkeys(["allOf", "oneOf"], branches),
            **dict.fromkeys(["not", "if"], branch),
            **dict.fromkeys(["contains", "unevaluatedItems", "unevaluatedProperties"], inner),
            **dict.fromkeys(["minContains", "maxContains"], lambda: rng.randrange(3)),
            "patternProperties": lambda: {pattern: inner() for pattern in rng.sample(_PATTERNS, 2)},
            "propertyNames": lambda: random_schema(rng, 0, density) | {"type": "string"},
            "dependentSchemas": lambda: {rng.choice(_KEYS): branch()},
        }
        keywords |= rare
        chances |= dict.fromkeys(rare, 0.12)
        chances |= {"properties": 0.6, "items": 0.5}
    schema = {key: make() for key, make in keywords.items() if rng.random() < density * chances.get(key, 0.2)}
    if "if" in schema:
        schema |= {key: branch() for key in ("then", "else") if rng.random() < 0.7}
    if rng.random() < 0.8 * density:
        schema["type"] = rng.sample(_TYPES + ["array", "object"][: 2 * depth], 1) + rng.sample(
            _TYPES, rng.randrange(2)
        )
    return schema
