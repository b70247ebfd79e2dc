"""Finding a table's separator and header."""

from random import Random

import pytest

from edited_tables import separated_text, workbook_bytes
from support import read, write

pytestmark = pytest.mark.usefixtures("in_scratch_folder")


PIECES = ["a", "b c", "Text", "id", " | ", ";", ",", '"', '""', "'", "\n", "\t", "é", "😀", "=1", "#"]


@pytest.mark.parametrize("way", [",", ";", "\t", "|", "xlsx"])
def test_any_table_reads_back_row_for_row(way):
    random = Random(way)
    for _ in range(20 if way == "xlsx" else 400):
        names = random.choice([["text"], ["id", "text"], ["text", "note", "id"]])
        names = ["id", "text"] if len(names) == 1 and way in ";|" else names
        texts = [
            "x" + "".join(random.choices(PIECES, k=random.randint(0, 6))) + "y"
            for _ in range(random.randint(1, 6))
        ]
        # A cell of several lines that each have a tab could as well be rows without quotes.
        texts = [text.replace("\t", " ") if way == "\t" and "\n" in text else text for text in texts]
        rows = [
            names,
            *(
                [{"text": text, "id": str(at), "note": "n"}[name] for name in names]
                for at, text in enumerate(texts)
            ),
        ]
        name = write(
            {"xlsx": "a.xlsx", "\t": "a.tsv"}.get(way, "a.csv"),
            workbook_bytes(rows) if way == "xlsx" else separated_text(rows, way),
        )
        assert [text for _, text in read(name)] == texts, rows


@pytest.mark.parametrize(
    ("name", "content", "texts"),
    [
        ("a.csv", "text\nHello\nCall | Text | Email\nBye\n", ["Hello", "Call | Text | Email", "Bye"]),
        ("a.csv", "text\nHello\nCall, Text, Email\nBye\n", ["Hello", "bad_row", "Bye"]),
        ("a.tsv", 'id\ttext\tnote\n1\t"Open\tn\n\n2\tShort\n3\tA\t5"\n', ['"Open', "Short", "A"]),
        ("a.tsv", 'id\ttext\n1\t"Open\n2\tB\nmore\n3\tC\n4\tA 5"\n5\tD\n', ["bad_row", "D"]),
        ("a.csv", "\ufeffid,text\n1,A\n\ufeffid,text\n2,B\nText,ID\nC,3\n", ["A", "B", "C"]),
        ("a.csv", "id,text,text\n1,A,B\n", ["missing_column"]),
        ("a.csv", "Text\nid;text\n1;A\n2;B\n", ["missing_column"]),
    ],
)
def test_the_plain_reading_or_a_message(name, content, texts):
    assert [text for _, text in read(write(name, content))] == texts


def test_the_user_can_settle_either_doubt():
    assert read(write("a.csv", "id,text,text\n1,A,B\n"), text_columns=["text.1", "text.2"]) == [
        ("1", "A\n\nB")
    ]
    assert read(write("a.csv", "Text\nid;text\n1;A\n2;B\n"), separator=";") == [("1", "A"), ("2", "B")]
    assert len(read("a.csv", separator=",")) == 3
