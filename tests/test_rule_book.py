"""Which rules a schema has: those that are written, inferred from its keys, or obeyed by known answers."""

import random
from datetime import date, timedelta

import pytest
from pydantic import BaseModel, ConfigDict

import constrain
from constrain.extraction.rules.discovery import obeyed_rules
from constrain.extraction.rules.inference import members_of
from constrain.results.learned import outline_hash
from constrain.schema import load_schema, ready_made_schemas
from constrain.schema.verbatim import SchemaNode
from support import command, list_of, record_of

NUMBER = {"type": "number"}


def rules(schema, *given, **options):
    return [rule.text for rule in constrain.check_schema(schema, given, **options).rules]


@pytest.mark.parametrize(
    "keys",
    [
        "subtotal vat_amount grandTotal qty unitPrice lineTotal",
        "total_excl_vat total_tax total_incl_vat quantity price amount",
        "montant_ht tva montant_ttc quantité prix_unitaire montant",
        "Nettobetrag Umsatzsteuer Rechnungsbetrag Menge Einzelpreis Gesamtpreis",
        "base_imponible iva importe_total cantidad precio_unitario importe",
        "сумма_без_ндс ндс итого количество цена сумма",
        "المجموع_الفرعي الضريبة الإجمالي الكمية سعر_الوحدة المبلغ",
        "小計 消費税 合計 数量 単価 金額",
    ],
)
def test_the_usual_rules_are_inferred_in_many_languages(keys):
    net, tax, total, quantity, price, amount = keys = keys.split()
    schema = record_of(x=list_of(**dict.fromkeys(keys[3:], NUMBER)), **dict.fromkeys(keys[:3], NUMBER))
    assert rules(schema) == [
        f"{net} + {tax}? ~= {total}",
        f"sum(x.{amount}?) ~= {net} or sum(x.{amount}?) + {tax}? ~= {total}",
        f"x: {quantity} * {price} ~= {amount}",
    ]


def test_descriptions_inner_objects_and_lists_of_taxes_count():
    assert rules("a float: Before tax\nb float: VAT\nc float: Total with tax, in euros") == ["a + b? ~= c"]
    money = record_of(amount=NUMBER, currency={"type": "string"})
    schema = record_of(net=money, taxes=list_of(rate=NUMBER, amount=NUMBER), total=money)
    assert rules(schema) == ["net.amount + sum(taxes.amount?) ~= total.amount"]


@pytest.mark.parametrize(
    "schema",
    [
        "net float, tax_rate float, total float",
        "net_weight float, packaging_weight float, gross_weight float",
        "payments[amount float], total float",
        "tasks[hours float], total_pages int",
        "vendor_address, customer_address, total float",
        "start_date date, end_date date",
        "cv",
        "price float, variants[name, price float]",
        "total_calories float, ingredients[name, amount float]",
        "transactions[text, amount float], closing_balance float",
        "net_income float, income_tax float, total_revenue float",
    ],
)
def test_nothing_is_inferred_for_other_subjects(schema):
    assert rules(schema) == []


def test_a_list_of_deductions_lies_between_net_and_gross():
    assert rules("gross_salary float, net_salary float, deductions[name, amount float]") == [
        "net_salary + sum(deductions.amount?) ~= gross_salary"
    ]


def test_objects_that_refer_to_each_other_are_searched_only_so_far():
    schema = record_of(**{f"part{at}": {"$ref": "#"} for at in range(12)}, a=NUMBER) | {"required": []}
    schema["properties"] |= {f"text{at}": {"type": "string"} for at in range(12)}
    assert len(members_of(SchemaNode.root(load_schema(schema).normal_form))) <= 300


def test_a_written_rule_replaces_the_inferred_one_and_check_lists_each_with_its_origin():
    schema = "net float, tax float, total float, issue_date date, due_date date"
    output = command("check", "--schema", schema, "--rule", "total - tax = net").stdout
    assert [line for line in output.splitlines() if line.startswith("rule")] == [
        "rule      total - tax = net  (from --rule)",
        "rule      due_date >= issue_date  (inferred from the keys)",
    ]
    assert rules(schema, rules=False) == []


def test_the_bundled_schemas_carry_their_rules():
    origins = {
        name: {rule.origin for rule in constrain.check_schema(name).rules} for name in ready_made_schemas()
    }
    assert {name: own for name, own in origins.items() if own} == {
        key: {"schema"} for key in ["invoice", "order", "receipt"]
    }


def test_rules_are_found_in_a_class_and_in_a_recursive_schema():
    class Part(BaseModel):
        model_config = ConfigDict(json_schema_extra={"x-rules": ["low <= high"]})
        low: int
        high: int
        parts: list["Part"]

    assert rules(Part) == ["low <= high", "parts: low <= high"]


@pytest.mark.parametrize(
    ("rule", "cause"),
    [
        ("net + tx = total", 'no key "tx" there; is it "tax"'),
        ("net + tax", "cannot be read"),
        ("net < tax < total", "cannot be read"),
        ("net ** 2 = total", "cannot be read"),
        ("net = tax and tax = total", "cannot be read"),
        ("open('made', 'w') = net", "cannot be read"),
        ("net.__class__ = 1", 'no key "__class__"'),
        ("name + 1 = net", "name is not a number"),
        ("items.price = net", "items is a list"),
        ("sum(net) = total", "net is not in a list"),
        ("net: tax = 1", "net is not a list"),
        ("1 = 1", "names no key"),
        ("(" * 400 + "net" + ")" * 400 + " = 1", "cannot be read"),
    ],
    ids=range(13),
)
def test_a_bad_rule_is_refused_by_name(rule, cause):
    schema = load_schema("name, net float, tax float, total float, items[price float]").schema
    with pytest.raises(constrain.InputError, match=cause) as refusal:
        constrain.check_schema(schema, rule)
    assert repr(rule) in str(refusal.value)
    assert '"x-rules" at #/x-rules' in constrain.check_schema(schema | {"x-rules": [rule]}).error


def test_rules_that_could_never_apply_are_refused():
    assert "must be a list" in constrain.check_schema(record_of(a=NUMBER) | {"x-rules": "a > 1"}).error
    assert "#/if/x-rules" in constrain.check_schema({"if": {"x-rules": ["a > 1"]}, "then": {}}).error


def test_rules_change_no_hash_and_a_key_of_that_name_does():
    plain, ruled = (load_schema(record_of(a=NUMBER) | more) for more in ({}, {"x-rules": ["a > 1"]}))
    assert (plain.sha256, outline_hash(plain)) == (ruled.sha256, outline_hash(ruled))
    assert load_schema({"const": {"x-rules": []}}).sha256 != load_schema({"const": {}}).sha256


def test_the_rules_that_known_answers_obey_are_found_and_chance_gives_none():
    rng = random.Random(0)

    def answer():
        rows = [{"k": rng.randint(1, 9), "l": rng.randint(11, 999)} for _ in range(rng.randint(1, 5))]
        rows = [row | {"m": row["k"] * row["l"]} for row in rows]
        a, b, start = (
            sum(row["m"] for row in rows),
            rng.choice([None, rng.randint(1, 10)]),
            rng.randint(0, 300),
        )
        days = (str(date(2024, 1, 1) + timedelta(days)) for days in (start, start + rng.randint(0, 60)))
        return {
            "rows": rows,
            "a": a,
            "b": b,
            "c": a + (b or 0),
            "n": len(rows),
            **dict(zip("st", days, strict=True)),
        }

    schema = load_schema("rows[k int, l float, m float], a float, b float?, c float, n int, s date, t date")
    answers = [answer() for _ in range(60)]
    found = obeyed_rules(schema, answers)
    assert sorted(found) == [
        "a + b? ~= c",
        "count(rows) = n",
        "rows: k * l ~= m",
        "sum(rows.m) ~= a",
        "t >= s",
    ]
    assert rules(schema, *found, rules=False) == found
    shuffled = [{key: rng.choice(answers)[key] for key in own} | {"rows": []} for own in answers]
    assert (
        obeyed_rules(schema, shuffled) == obeyed_rules(schema, answers[:1]) == obeyed_rules(schema, []) == []
    )
