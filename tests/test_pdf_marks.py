"""Lines that strike text out in a PDF, and tick boxes that it only draws."""

import pytest

from made_files import pdf_of
from support import document

pytestmark = pytest.mark.usefixtures("in_scratch_folder")

PRICE = "BT/F 12 Tf 20 100 Td(Price 100 80 net)Tj ET "  # the 100 runs from 50.7 to 70.7


def dashes(start, end):
    return "".join(f"{start + x} 103 3.5 0.6 re " for x in range(0, int(end - start), 6)) + "f"


def read(content, page="", objects=(), **options):
    fonts = "/Z<</Type/Font/Subtype/Type1/BaseFont/ZapfDingbats>>"
    for key, name in (("W", "ABCDEF+Wingdings-Regular"), ("W2", "Wingdings#202")):
        fonts += f"/{key}<</Type/Font/Subtype/TrueType/BaseFont/{name}/Encoding/WinAnsiEncoding>>"
    data = pdf_of(content, page, objects=objects).replace(
        b"/Font<<", f"/XObject<</X 5 0 R>>/Font<<{fonts}".encode(), 1
    )
    one = document("a.pdf", data, **options)
    return " ".join(one.text.split()), one.unread


@pytest.mark.parametrize(
    ("content", "page"),
    [
        (PRICE + "50.7 103.5 m 70.7 103.5 l S", ""),
        (PRICE + "1 0 0 rg 50.7 103 23 0.6 re f", ""),
        (PRICE + "0.4 w 50.7 102.5 m 70.7 102.5 l 50.7 104.5 m 70.7 104.5 l S", ""),
        ("0 0 300 200 re f 1 g 1 G " + PRICE + "50.7 103.5 m 70.7 103.5 l S", ""),
        (PRICE + "50.7 103.5 m 70.7 103.5 l S", "/Rotate 90"),
        ("0 1 -1 0 200 0 cm " + PRICE + "50.7 103.5 m 70.7 103.5 l S", ""),
        (PRICE + dashes(50.7, 71), ""),
        (PRICE + "2 0 0 1 50.7 103.5 cm/X Do", ""),
        (PRICE, "/Annots[<</Subtype/StrikeOut/Rect[0 0 300 200]/QuadPoints[50 110 71 110 50 97 71 97]>>]"),
        (PRICE, "/Annots[<</Subtype/StrikeOut/Rect[50 97 71 110]>>]"),
    ],
)
def test_struck_text_is_left_out(content, page):
    line = "<</Subtype/Form/BBox[0 -5 10 5]/Length 15>>stream\n0 0 m 10 0 l S \nendstream"
    assert read(content, page, [line]) == ("Price 80 net", ())


@pytest.mark.parametrize(
    "content",
    [
        PRICE + "50.7 98.5 m 70.7 98.5 l 50.7 110 m 70.7 110 l S",  # under and over
        PRICE + "10 96 200 16 re S 48 96 m 48 112 l S",  # a table
        "1 1 0 rg 50 98 21 11 re f 0 g " + PRICE,  # a highlight
        "0 103.5 m 300 103.5 l S 1 g 18 95 95 16 re f 0 g " + PRICE,  # a rule behind a heading
        "1 G 50.7 103.5 m 70.7 103.5 l S " + PRICE,
        PRICE + "0 0 10 10 re W n 50.7 103.5 m 70.7 103.5 l S",
        PRICE + "115 103.5 m 200 103.5 l S",  # a leader
    ],
)
def test_other_lines_leave_the_text_alone(content):
    assert read(content) == ("Price 100 80 net", ())


@pytest.mark.parametrize(
    "line", ["0 103.5 m 300 103.5 l S", "50 100 m 71 107 l S", "49 103 m 55 106 62 101 72 104 c S"]
)
def test_a_line_that_may_strike_text_out_is_flagged(line):
    text, (cause,) = read(PRICE + line)
    assert (text, cause.startswith("page 1: a line through"), "100" in cause) == (
        "Price 100 80 net",
        True,
        True,
    )


@pytest.mark.parametrize("line", ["43 103.5 m 80 103.5 l S", "16 103.5 m 118 103.5 l S", dashes(0, 300)])
def test_a_line_with_a_length_of_its_own_takes_nothing_away(line):
    text, (cause,) = read(PRICE + line)
    assert (text, "a line through" in cause) == ("Price 100 80 net", True)


def test_a_digit_between_struck_ones_stands():
    lines = "".join(f"{20 + 8.896 * at} 102.5 4.448 0.5 re " for at in range(3))
    assert read(f"BT/F 8 Tf 20 100 Td(12345)Tj ET {lines} f")[0].replace(" ", "") == "24"


def test_the_gap_that_it_leaves_does_not_part_a_sentence():
    assert document("a.pdf", pdf_of(PRICE + "50.7 103.5 m 70.7 103.5 l S")).text == "Price 80 net\n\f"


def test_ocr_does_not_bring_struck_text_back():
    assert "100" not in read(PRICE + "50.7 103.5 m 70.7 103.5 l S", ocr="always")[0]


def test_what_a_reviewer_puts_in_its_place_is_read():
    marks = "<</Subtype/StrikeOut/Rect[50 97 71 110]>><</Subtype/Caret/Rect[62 98 68 110]/Contents(95)>>"
    assert read(PRICE, f"/Annots[{marks}]") == ("Price 95 80 net", ())


YES, NO = "BT/F 11 Tf 36 101 Td(Yes)Tj ET ", "BT/F 11 Tf 96 101 Td(No)Tj ET "
BOX, OTHER_BOX = "0.6 w 20 100 10 10 re S ", "80 100 10 10 re S "
CIRCLE = "5 0 m 5 2.8 2.8 5 0 5 c -2.8 5 -5 2.8 -5 0 c -5 -2.8 -2.8 -5 0 -5 c 2.8 -5 5 -2.8 5 0 c"


@pytest.mark.parametrize(
    "ticked",
    [
        BOX + "20 100 m 30 110 l 20 110 m 30 100 l S",
        BOX + "22 105 m 24.5 102 l 31 112 l S",
        BOX + "22 102 6 6 re f",
        "20 100 10 10 re B",
        "20 100 10 10 re f 1 G 1.5 w 22 105 m 24.5 102.5 l 28 108 l S 0 G",
        BOX + "BT/F 10 Tf 21.7 101.4 Td(X)Tj ET",
        BOX + "BT/Z 9 Tf 21.3 102 Td(4)Tj ET",
        "20 100 10 10 re 20.7 100.7 8.6 8.6 re f* 20 100 m 30 110 l S",
        "20 100 m 30 100 l S 30 100 m 30 110 l S 20 110 m 30 110 l S 20 100 m 20 110 l S 20 100 m 30 110 l S",
    ],
)
@pytest.mark.parametrize("page", ["", "/Rotate 270"])
def test_a_drawn_box_is_read_as_a_form_field_is(ticked, page):
    assert read(f"{YES}{NO}{OTHER_BOX}{ticked}", page) == ("[x] Yes [ ] No", ())


def test_a_box_needs_no_other_and_a_circle_needs_its_opposite():
    assert read(YES + BOX) == ("[ ] Yes", ())
    assert read(YES + BOX + "22 105 m 24.5 102 l 29 109 l S") == ("[x] Yes", ())
    circles = f"{YES}{NO}1 0 0 1 85 105 cm {CIRCLE} S 1 0 0 1 -60 0 cm {CIRCLE} S "
    assert read(circles) == ("Yes No", ())
    assert read(f"{circles} 0.5 0 0 0.5 0 0 cm {CIRCLE} f") == ("[x] Yes [ ] No", ())


@pytest.mark.parametrize(
    ("font", "ticked", "empty"), [("W", r"\376", "o"), ("W", "x", r"\250"), ("W2", "R", r"\243")]
)
def test_a_box_from_a_font_of_symbols(font, ticked, empty):
    boxes = f"BT/{font} 11 Tf 20 101 Td({ticked})Tj 60 0 Td({empty})Tj ET"
    assert read(YES + NO + boxes) == ("[x] Yes [ ] No", ())


def test_a_cross_that_is_drawn_over_a_glyph():
    boxes = "BT/Z 12 Tf 20 101 Td(o)Tj 60 0 Td(o)Tj ET 20 101 m 29 109 l 20 109 m 29 101 l S"
    assert read(YES + NO + boxes) == ("[x] Yes [ ] No", ())


@pytest.mark.parametrize(
    ("drawn", "text"),
    [
        ("20 100 10 10 re f", "Yes"),  # a bullet
        ("20 100 10 10 re f 1 g 23 103 4 4 re f", "Yes"),  # a logo
        ("1 G 20 100 10 10 re S", "Yes"),
        ("60 100 10 10 re 70 100 10 10 re 80 100 10 10 re S", "Yes"),  # for the digits of a date
        ("60 100 8 8 re f 71 100 8 8 re S", "Yes"),  # a rating
        (BOX + "BT/F 9 Tf 22.5 102 Td(7)Tj ET", "7 Yes"),
        ("20 20 10 10 re S", "Yes"),
    ],
)
def test_other_squares_are_no_tick_boxes(drawn, text):
    assert read(YES + drawn) == (text, ())


def test_the_key_of_a_chart_is_no_answer():
    key = "0.2 0.4 0.8 rg 20 100 10 10 re f 0.8 0.2 0.2 rg 140 100 10 10 re f"
    assert read(f"{YES}{NO}BT/F 11 Tf 156 101 Td(Maybe)Tj ET {OTHER_BOX}{key}") == ("Yes No Maybe", ())


def test_a_shaded_box_is_ticked_only_by_ink():
    shaded = f"{YES}{NO}{OTHER_BOX}0.8 g 20 100 10 10 re B "
    assert read(shaded) == ("Yes [ ] No", ("page 1: the box beside 'Yes' may be ticked",))
    assert read(shaded + "20 100 m 30 110 l 20 110 m 30 100 l S") == ("[x] Yes [ ] No", ())


@pytest.mark.parametrize("mark", ["24.4 104.4 1.1 1.1 re f", "22 104 6 2 re f"])
def test_a_box_that_may_be_ticked_is_flagged(mark):
    assert read(YES + BOX + mark) == ("Yes", ("page 1: the box beside 'Yes' may be ticked",))
