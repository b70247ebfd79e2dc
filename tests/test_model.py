"""What the library's `Model` takes as documents."""

from pathlib import Path

import pytest

import constrain
from made_files import pdf
from support import printed_number, write

pytestmark = pytest.mark.usefixtures("in_scratch_folder")


def test_what_would_give_names_or_lines_as_documents_is_refused(tiny_model):
    import pandas

    with Path(write("in/a.txt", "Total 5")).open() as file:
        for given in (pandas.DataFrame({"text": ["Total 5"]}), file):
            with pytest.raises(constrain.InputError, match="no list of documents"):
                tiny_model.extract("total int", given)
    assert [one.id for one in tiny_model.extract("total int", [Path("in")])] == ["in/a.txt"]
    for name in ("in/", "in/*.txt"):
        with pytest.warns(UserWarning, match="read_documents") as warned:
            list(job := tiny_model.extract("total int", [name]))
        assert warned[0].filename == __file__
    with pytest.warns(UserWarning, match="only once"):
        constrain.to_pandas(job)


def test_paths_and_bytes_are_documents_and_a_file_name_gets_a_warning(tiny_model):
    given = [Path(write("a.txt", "Total 5")), pdf([(20, 20, "Total 6")]), b"Total 7", b"\xff\0"]
    records = list(tiny_model.extract(printed_number("total"), given))
    assert [(one.id, one.data) for one in records] == [
        ("a.txt", {"total": 5}),
        ("1", {"total": 6}),
        ("2", {"total": 7}),
        ("3", None),
    ]
    assert next(tiny_model.extract(printed_number("total"), b"Total 8")).data == {"total": 8}
    with pytest.warns(UserWarning, match=r"Path\('a.txt'\)"):
        list(tiny_model.extract("total int", "a.txt"))
