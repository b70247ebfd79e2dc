"""Label files as people save them."""

import pytest

import constrain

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
        ("a.tsv", "a, b\tname\nname\tOf a person"),
    ],
)
def test_labels_without_descriptions(tmp_path, name, text):
    (tmp_path / name).write_text(text)
    assert list(constrain.read_labels(tmp_path / name)) == ["a, b", "name"]


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.txt", b"", "has no labels"),
        ("a.txt", b"\xef\xbb\xbf \r\n", "has no labels"),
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
