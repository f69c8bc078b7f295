import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from otbrun import InputError
from otbrun.boxes import checksum, format_rows, from_file, to_file
from otbrun.sequences import boxfile
from otbrun.sequences.boxfile import read_rows

ZERO_BASED = [[9.5, -4, 30, 40], [10, 20, 31, 41]]


def read(tmp_path, content):
    path = tmp_path / "boxes.txt"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return from_file(read_rows(path), 1)


@pytest.mark.parametrize(
    "text",
    [
        "10.5,-3,30,40\n11,21,31,41\n",
        "10.5\t-3\t30\t40\n11,21,31,41",
        "  10.5   -3   30   40  \r\n  11  21  31  41\r\n",
        "10.5, -3, 30, 40\r11, 21, 31, 41\r",
        "\ufeff10.5;-3;30;40\n11;21;31;41\n",
        "10,5;-3;30;40\n11;21;31;41\n",
        "10,5\t-3\t30\t40\n11\t21\t31\t41\n",
        "\n10.5,-3,30,40\n\n,,,\n11,21,31,41,\n\n",
        "1.05e+01,-3.0E0,3e1,40\n11,21,31,41\n",
        "x,y,w,h\n10.5,-3,30,40\n11,21,31,41\n",
        "Results of run 3\n\nLeft;Top;Width (px);Height (px)\n10.5;-3;30;40\n11;21;31;41\n",
        "# a comment\n10.5|-3|30|40\n11|21|31|41 # another\n",
        "frame,x,y,w,h\n1,10.5,-3,30,40\n2,11,21,31,41\n",
        ",x,y,w,h\n0,10.5,-3,30,40\n1,11,21,31,41\n",
        "0,1,2,3\n10.5,-3,30,40\n11,21,31,41\n",
        ",0,1,2,3\n0,10.5,-3,30,40\n1,11,21,31,41\n",
        "x,y,w,h\n-,-,-,-\n10.5,-3,30,40\n#remark 2\n11,21,31,41\n",
        "w,h,x,y\n30,40,10.5,-3\n31,41,11,21\n",
        "Boxes as x y w h\n10.5 -3 30 40\n11 21 31 41\n",
        '"10.5","-3","30","40"\n[11, 21, 31, 41]\n',
        "Höhe und Breite\n10.5,-3,30,40\n11,21,31,41\n".encode("cp1252"),
    ],
)
def test_files_as_people_save_them_give_the_same_boxes(tmp_path, text):
    assert read(tmp_path, text).tolist() == ZERO_BASED


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "line 1: no boxes"),
        ("x,y,w,h\n", "line 1: no boxes"),
        ("1,2,3,4\n\n1,2,3\n", "line 3: expected 4 numbers"),
        ("1,2,3,4\n1,2,3,4,5\n", "line 2: expected 4 numbers"),
        ("1,2,x,4\n1,2,3,4\n", "line 1: expected 4 numbers"),
        ("1,2,3,4\nx,y,w,h\n", "line 2: expected 4 numbers"),
        ("1,2,3,4\n1,inf,3,4\n", "line 2: expected 4 numbers"),
        ("1,2,3,4\n1,5;2;3\n", "line 2: expected 4 numbers"),
        ("1,2,3,4\n1,(2),3,4\n", "line 2: expected 4 numbers"),
        ("1,2,3,4\n#N/A,2,3,4\n", "line 2: expected 4 numbers"),
        ("x1,y1,x2,y2\n1,2,3,4\n", "line 1: the header names corners"),
        ("1,2,3,4\n".encode("utf-16"), "UTF-8"),
    ],
)
def test_a_bad_file_is_refused_by_name_and_line(tmp_path, text, message):
    with pytest.raises(InputError, match=rf"boxes\.txt.*{message}"):
        read(tmp_path, text)


def test_an_oversized_file_is_refused_unread(tmp_path):
    with (tmp_path / "boxes.txt").open("wb") as file:
        file.truncate(boxfile.MAX_MEGABYTES * 10**6 + 1)
    with pytest.raises(InputError, match="at most 100 MB"):
        from_file(read_rows(tmp_path / "boxes.txt"), 1)


rows = st.lists(st.floats(-1e6, 1e6) | st.just(np.nan), min_size=4, max_size=4)


@given(st.lists(rows, min_size=1, max_size=8), st.sampled_from([",", "\t", " ", "; "]))
def test_written_boxes_read_back_with_their_checksum(tmp_path_factory, values, separator):
    boxes = np.array(values)
    again = read(tmp_path_factory.mktemp("boxes"), format_rows(to_file(boxes, 1)).replace(",", separator))
    np.testing.assert_allclose(again, boxes, atol=5.1e-5, rtol=0)
    assert checksum(again) == checksum(boxes)
