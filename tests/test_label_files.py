"""Label files as people save them."""

import pytest

import constrain
from constrain.jobs.classify.labels import LabelSet
from constrain.jobs.options import ClassifyOptions

LABELS = {"billing": "Charges, refunds", "007": "", "وصول البطاقة": "Where is it?"}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "billing\tCharges, refunds\n007\nوصول البطاقة\tWhere is it?"),
        (
            "a.txt",
            "\ufeffbilling \r\n\r\n 007  \r\nbilling\tCharges, refunds\r\nوصول البطاقة\tWhere is it? \r\n",
        ),
        ("a.txt", "Label\tDescription\nbilling\tCharges, refunds\n007\t\nوصول البطاقة\tWhere is it?"),
        ("a.tsv", "billing\tCharges, refunds\n007\nوصول البطاقة\tWhere is it?"),
        ("a.tsv", "id\tcode\ttitle\n1\tbilling\tCharges, refunds\n2\t007\n3\tوصول البطاقة\tWhere is it?"),
        ("a.csv", 'label,description\nbilling,"Charges, refunds"\n007,\nوصول البطاقة,Where is it?\n'),
        (
            "A.CSV",
            "\ufeffLabels;\r\n;\r\nDESCRIPTION ;Label\r\nCharges, refunds;billing\r\n;\r\n;007\r\n"
            "Where is it?;وصول البطاقة\r\n",
        ),
        ("a.json", '{"billing": "Charges, refunds", "007": null, "وصول البطاقة": "Where is it?"}'),
        (
            "a.json",
            '{"labels": [{"name": "billing", "description": "Charges, refunds"}, "007",'
            '{"Label": "وصول البطاقة", "description": "Where is it?"}]}',
        ),
        ("a.txt", 'code,description\nbilling,"Charges, refunds"\n007\nوصول البطاقة,Where is it?'),
        (
            "a.csv",
            "category;name;description\nx;billing;Charges, refunds\nx;007\ny;وصول البطاقة;Where is it?",
        ),
        ("a.txt", "billing;Charges, refunds\n007\nوصول البطاقة; Where is it?"),
        ("a.txt", 'Support queues\n\n"billing","Charges, refunds"\n"007",\n"وصول البطاقة";Where is it?'),
        ("a.md", "# Queues\n- **billing:** Charges, refunds\n- `007`\n- **وصول البطاقة** - Where is it?"),
        (
            "a.md",
            "| Label | Description |\n|:---|---|\n| billing | Charges, refunds |\n| 007 | |\n"
            "| وصول البطاقة | Where is it? |",
        ),
        (
            "a.csv",
            '# By Ann, in May\nlabel,description\nbilling,"Charges, refunds"\n# Old\n007,\n'
            "وصول البطاقة,Where is it?",
        ),
        ("a.txt", "Sure:\n```yaml\nbilling: Charges, refunds\n007:\nوصول البطاقة: Where is it?\n```"),
        ("a.txt", "sep=;\nOur queues;\n;\nbilling;Charges, refunds\n007;\nوصول البطاقة;Where is it?"),
        ("a.txt", 'billing,"Charges, refunds"\n007,\nوصول البطاقة,Where is it?'),
        ("a.yaml", "billing: Charges, refunds\n007:\nوصول البطاقة: Where is it?"),
    ],
)
def test_every_way_of_saving_gives_the_same_labels(tmp_path, name, text):
    (tmp_path / name).write_bytes(text.encode())
    assert list(constrain.read_labels(tmp_path / name).items()) == list(LABELS.items())


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", 'label\n"a, b"\nname\n'),
        ("a.csv", "Category\na, b\nname"),
        ("a.json", '["a, b", "name", "name"]'),
        ("a", '[\n"a, b",\n"name"]'),
        ("a.txt", "\"a, b\",\n'name'"),
        ("a.txt", "“a, b”\n`name`"),
        ("a.txt", '"a, b", "name"'),
        ("a.txt", "['a, b', 'name']"),
        ("a.txt", "# Queues\na, b\n#\n  ## More\nname"),
        ("a.txt", "Labels\na, b\nname"),
        ("a.txt", "Our queues:\na, b\nname"),
        ("a.txt", "Queues\n======\na, b\nname"),
        ("a.txt", "Ticket categories\n\n\na, b\nname"),
        ("a.txt", "Here you are.\n```text\na, b\nname\n```\nAnything else?"),
        ("a.txt", "a, b\nname\n```"),
        ("a.json", '```json\n["a, b", "name"]\n```'),
        ("a.txt", "Queues\n1. a, b\n2) name"),
        ("a.txt", "Money:\n* a, b\n\nPeople:\n  - [ ] name\nThat is all."),
        ("a.txt", "a,\xa0b\n\u200bname\na, b"),
        ("a.csv", 'label\n"a,\u202fb"\nname\ufeff'),
        ("a.txt", "\uf0b7\ta, b\no\tname"),
        ("a.txt", "•a, b\n•name"),
        ("a.txt", "a)\ta, b\nb)\tname"),
        ("a.tsv", "a, b\tname\nname\tOf a person"),
    ],
)
def test_labels_without_descriptions(tmp_path, name, text):
    (tmp_path / name).write_text(text)
    assert list(constrain.read_labels(tmp_path / name)) == ["a, b", "name"]


@pytest.mark.parametrize(
    "labels",
    [
        ["C#", "#1 priority", "#urgent", "F# minor", "*nix", "-1", "+1", "-", "C++"],
        ["Food, drink", "Rent, rates", "Tax: income", "Tax: sales"],
        ['12" pizza', '"Best" seller', "'s-Hertogenbosch", "Kids' shoes", '"A" or "B"'],
        ["1. FC Köln", "Hamburger SV", "Fever; unspecified"],
        ["1. Bundesliga", "2. Bundesliga"],
        ["10. Klasse", "12. Schuljahr"],
        ["# of items", "price"],
        ["***", "**", "*"],
        ["++", "---", "●●○"],
        ["Home|Garden", "Home|Kitchen"],
        ["billing", "", "late parcel", "other"],
        ["late parcel", "", "lost card", "", "other"],
    ],
)
def test_real_labels_stay_as_they_are(tmp_path, labels, caplog):
    (tmp_path / "a.txt").write_text("\n".join(labels), "utf-8")
    assert constrain.read_labels(tmp_path / "a.txt") == dict.fromkeys(filter(None, labels), "")
    assert not caplog.text


@pytest.mark.parametrize(
    ("name", "text", "labels", "warning"),
    [
        ("a.txt", "a;b;c", ["a", "b", "c"], "taken for 3 labels"),
        ("a.txt", "a;Charges\nb\nc", ["a;Charges", "b", "c"], "taken for one label"),
        ("a.txt", "a\tOne\na\tTwo", ["a"], "'Two' is left out"),
        ("a.csv", "label\n+++\n---", ["+++", "---"], ""),
    ],
)
def test_no_label_is_lost_or_guessed_in_silence(tmp_path, caplog, name, text, labels, warning):
    (tmp_path / name).write_text(text)
    assert (list(constrain.read_labels(tmp_path / name)), warning in caplog.text) == (labels, True)


def test_a_known_answer_with_a_no_break_space_finds_its_label(tmp_path):
    (tmp_path / "a.txt").write_text("other\nlate\xa0parcel", "utf-8")
    assert LabelSet(tmp_path / "a.txt", ClassifyOptions()).numbers_of("late\xa0parcel") == [1]


def test_a_title_is_named_and_quotes_make_any_line_a_label(tmp_path, caplog):
    (file := tmp_path / "a.txt").write_text("Labels\nBoxes")
    assert (list(constrain.read_labels(file)), "'Labels' is taken for a title" in caplog.text) == (
        ["Boxes"],
        True,
    )
    file.write_text('"Labels"\n"# of boxes"\n"a;b"\n"12"" tape"')
    assert list(constrain.read_labels(file)) == ["Labels", "# of boxes", "a;b", '12" tape']


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.txt", b"", "has no labels"),
        ("a.txt", b"\xef\xbb\xbf \r\n", "has no labels"),
        ("a.txt", b"# To do\n", "has no labels"),
        ("a.txt", b"late parcel\n\nlost card\nother", "may be a title or a label"),
        ("a.json", b"[]", "has no labels"),
        ("a.csv", b"label\n", "has no labels"),
        ("a.txt", "billing".encode("utf-16-le"), "--encoding"),
        ("a.csv", b"billing\nbug", 'column named "label"'),
        ("a.csv", b"label,description\na,b,c", "more cells than the header"),
        ("a.csv", b"label,description\n,b", "has no label"),
        ("a.csv", b"person\nlocation\nname\ndate", 'column named "label"'),
        ("a.csv", b'label,description\na,"b\nc,d', "unexpected end of data"),
        ("a.json", b'{"a": "b", "c": ["d", "e"]}', "is not text"),
        ("a.json", b'["a",', "not valid JSON"),
        ("a.json", b'["a", null]', "is not text"),
        ("a.json", b'[{"x": "a"}]', 'has no "label"'),
        ("a.xlsx", b"PK", "is not a workbook"),
    ],
)
def test_a_bad_file_is_named_with_its_cause(tmp_path, name, data, cause):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(constrain.InputError, match=f"{name}: .*{cause}"):
        constrain.read_labels(tmp_path / name)
