"""Inputs as people save them, and records as they are written."""

import json
from pathlib import Path

import pytest

import constrain
from constrain.documents import Source
from support import read, write

pytestmark = pytest.mark.usefixtures("in_scratch_folder")


def test_folders_and_globs_give_each_document_once_in_order():
    for name in [
        "docs/b.txt",
        "docs/a[1].TXT",
        "docs/sub/c.md",
        "docs/b.json",
        "docs/out.jsonl",
        "docs/.hidden",
    ]:
        write(name, "text")
    Path("docs/sub/up").symlink_to("..")
    expected = ["docs/a[1].TXT", "docs/b.txt", "docs/sub/c.md"]
    assert [name for name, _ in read("./docs/", "docs/*.txt", "docs/sub/../b.txt")] == expected
    assert read("docs/a[1].TXT") == [("docs/a[1].TXT", "text")]


@pytest.mark.parametrize("name", ["gone.txt", "*.txt", "sample:nothing", "."])
def test_an_input_that_names_nothing_is_an_error(name):
    with pytest.raises(constrain.InputError):
        constrain.read_documents(name)


def test_text_files():
    assert read(write("windows.txt", "\ufeffa\r\nb\r\n")) == [("windows.txt", "a\nb\n")]
    assert read(write("arabic.txt", "فاتورة".encode("cp1256"))) == [("arabic.txt", "unreadable")]
    assert read("arabic.txt", encoding="cp1256") == [("arabic.txt", "فاتورة")]
    assert read(write("wide.txt", "total".encode("utf-16-le"))) == [("wide.txt", "unreadable")]
    assert read(write("old.DOC", "text")) == [("old.DOC", "unsupported_format")]
    Path("dangling.txt").symlink_to("nowhere")
    assert read("dangling.txt") == [("dangling.txt", "unreadable")]


def test_jsonl_rows_keep_their_ids_and_fail_alone():
    lines = [
        '\ufeff{"id": "00123", "text": "a\u2028b"}'.encode(),
        b"",
        b'{"ID": 1.50, "Text": "b"}',
        b'{"text": "no id"}',
        b'{"id": "cut", "te',
        b'{"id": "other", "body": "c"}',
        b'{"id": "latin", "text": "caf\xe9"}',
        b'{"id": 0, "text": null}',
    ]
    assert read(write("rows.jsonl", b"\r\n".join(lines))) == [
        ("00123", "a\u2028b"),
        ("1.50", "b"),
        ("rows.jsonl:4", "no id"),
        ("rows.jsonl:5", "bad_row"),
        ("other", "bad_row"),
        ("latin", "unreadable"),
        ("0", "empty"),
    ]


def test_columns_can_be_named_and_joined():
    write("rows.jsonl", '{"key": "k", "subject": "Hi", "body": "Help"}')
    assert read("rows.jsonl", text_columns=["subject", "body"], id_column="key") == [("k", "Hi\n\nHelp")]


def test_a_record_is_one_line_of_utf8_that_keeps_its_digits():
    text = '{"a": "caf\\u00e9 \u2028\x85", "b": 1290.00}'
    record = constrain.Record(
        id="\udcff", status="ok", source=Source(0, None, None, None), model="m", text=text
    )
    assert '"data": {"a": "café \\u2028\\u0085", "b": 1290.00}' in record.to_json()
    assert json.loads(record.to_json().encode())["id"] == "\udcff"


def test_the_input_format_overrides_the_extension():
    assert read(write("rows.log", '{"id": true, "text": "a"}'), input_format="jsonl") == [("true", "a")]
