"""A Pydantic class accepts every record that its tightened schema allows."""

import datetime
import enum
import ipaddress
import random
import uuid
from decimal import Decimal
from fractions import Fraction
from typing import Annotated, Literal

import pydantic
import pytest
from pydantic import AfterValidator, BaseModel, Field, StringConstraints

import constrain
from support import TOY, accepts, random_walk


class Card(BaseModel):
    kind: Literal["card"]
    last4: str = Field(pattern=r"^\d{4}$", alias="lastFour")


class Cash(BaseModel):
    kind: Literal["cash"] = "cash"


class Node(BaseModel):
    children: list["Node"] = []


TYPES = {
    "decimal": Decimal,
    "money": Annotated[Decimal, Field(gt=0, max_digits=5, decimal_places=2)],
    "few digits": Annotated[Decimal, Field(max_digits=3)],
    "bound after a validator": Annotated[int, AfterValidator(lambda n: n), Field(ge=5, lt=9)],
    "float": Annotated[float, Field(gt=0.1, lt=0.3)],
    "http url": pydantic.HttpUrl,
    "any url": pydantic.AnyUrl,
    "email": pydantic.EmailStr,
    "named email": pydantic.NameEmail,
    "date": datetime.date,
    "past date": pydantic.PastDate,
    "date range": Annotated[
        datetime.date, Field(gt=datetime.date(2020, 2, 28), le=datetime.date(2020, 3, 2))
    ],
    "datetime": datetime.datetime,
    "aware": pydantic.AwareDatetime,
    "naive": pydantic.NaiveDatetime,
    "future": pydantic.FutureDatetime,
    "time": datetime.time,
    "timedelta": datetime.timedelta,
    "uuid": uuid.UUID,
    "uuid4": pydantic.UUID4,
    "address": pydantic.IPvAnyAddress,
    "interface": ipaddress.IPv6Interface,
    "stripped": Annotated[str, StringConstraints(strip_whitespace=True, min_length=2, pattern="^[ a]*$")],
    "not a word": Annotated[str, Field(pattern=r"^\W\D$")],
    "bytes": Annotated[bytes, Field(max_length=3)],
    "complex": complex,
    "fraction": Fraction,
    "enum": enum.Enum("Colour", {"RED": "red", "ONE": 1}),
    "tuple": tuple[int, str],
    "mapping": dict[str, bool],
    "integer keys": dict[int, bool],
    "enum keys": dict[Literal["a", "b"], bool],
    "set": Annotated[set[Literal[1, 2, 3]], Field(min_length=2)],
    "set of strings": Annotated[frozenset[str], Field(min_length=2)],
    "multiple": Annotated[int, Field(multiple_of=7)],
    "tagged union": Annotated[Card | Cash, Field(discriminator="kind")],
    "recursive": Node,
}


def holding(annotation):
    return pydantic.create_model("Holder", value=(annotation, ...))


@pytest.mark.parametrize("name", TYPES)
def test_the_class_accepts_every_record(name):
    model = holding(TYPES[name])
    constraint = constrain.JsonSchema(model)
    automaton, rng = constrain.compile(constraint, TOY), random.Random(name)
    for _ in range(20):
        for state, text in random_walk(automaton, rng, 60):
            whole = text + automaton.ending(state)
            assert constraint.validator.objection(whole) is None
            model.model_validate_json(whole)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("money", "129.50"),
        ("http url", '"https://shop.example.com/a?b=1"'),
        ("email", '"mona.ali@example.com"'),
        ("datetime", '"2024-03-01T09:30:00"'),
        ("date range", '"2020-02-29"'),
        ("timedelta", '"PT90M"'),
    ],
)
def test_tightening_leaves_the_usual_values(name, value):
    assert accepts(
        constrain.compile(constrain.JsonSchema(holding(TYPES[name])), TOY), f'{{"value": {value}}}'
    )


def test_keys_that_the_class_would_reject_are_refused():
    with pytest.raises(constrain.ConstraintError, match="a JSON key is text"):
        constrain.JsonSchema(holding(dict[float, str])).lower()


def test_finding_the_class(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "shop_models.py").write_text(
        "from __future__ import annotations\nfrom pydantic import BaseModel\n"
        "class Invoice(BaseModel):\n    lines: list[Line] | None\nclass Line(BaseModel):\n    amount: float\n"
    )
    names = ["shop_models.py", "shop_models", "shop_models.py:Line", "shop_models:Line"]
    assert [constrain.load_schema(name).model_class.__name__ for name in names] == ["Invoice"] * 2 + [
        "Line"
    ] * 2
    with pytest.raises(constrain.ConstraintError, match="there are: Invoice, Line"):
        constrain.load_schema("shop_models.py:Order")
    (tmp_path / "broken.py").write_text("1 / 0")
    with pytest.raises(
        constrain.ConstraintError, match=r"broken\.py:A: importing it failed with ZeroDivision"
    ):
        constrain.load_schema("broken.py:A")
