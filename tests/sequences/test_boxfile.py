import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from otbrun import InputError
from otbrun.boxes import checksum, format_rows, from_file, to_file
from otbrun.sequences.boxfile import read_rows, read_tables
from otbrun.sequences.clean_text import MAX_MEGABYTES, clean_tables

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
        "# x, y, w, h\n10.5,-3,30,40\n11,21,31,41\n",
        "# w h x y\n30 40 10.5 -3\n31 41 11 21\n",
        "# columns: frame,x,y,w,h\n1,10.5,-3,30,40\n2,11,21,31,41\n",
        "# one box per frame: x, y, w, h\n10.5,-3,30,40\n11,21,31,41\n",
        "# x,y,w,h (1-based)\n10.5,-3,30,40\n11,21,31,41\n",
        "# the top left pixel is 1,1\n# Kite, seed 1, run 2, final\n10.5,-3,30,40\n11,21,31,41\n",
        "Results of run 3\nMy great tracker output\n10.5 -3 30 40\n11 21 31 41\n",
        "Results,,,\nx,y,w,h\npx,px,px,px\n10.5,-3,30,40\n11,21,31,41\n",
        "bbox_x,bbox_y,bbox_width,bbox_height\n10.5\t-3\t30\t40\n11\t21\t31\t41\n",
        "x_min,y_min,x_max,y_max,w,h\n10.5,-3,0,0,30,40\n11,21,0,0,31,41\n",
        'image,label,x,y,w,h,note\n9.jpg,red car,10.5,-3,30,40,\n10.jpg,,11,21,31,41,"a, b"\n',
        ",10.5,-3,30,40\n,11,21,31,41\n",
        "Ground truth (x, y, w, h)\nKite, run 1, seed 0, 2024-05-01\n10.5,-3,30,40\n11,21,31,41\n",
        "# camera: left, width=640, height=480\n10.5,-3,30,40\n11,21,31,41\n",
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
        ("1,2,3,4\n1,,2,3,4\n", "line 2: expected 4 numbers"),
        ("1,2,3\n1,2,3,4,5\n", "line 1: expected 4 numbers"),
        ("1,2,3,4\n1,2,3,nan5\n", "line 2: expected 4 numbers"),
        ("1,2,3,4\n1,2,3,1e999\n", "line 2: expected 4 numbers"),
        ("999\t2\t3\t4\n1,002\t2\t3\t4\n", "line 2: 1,002 may be thousands"),
        ("frame,x,y,w,h\n1,20,20,16,\n", "line 2: expected the header's 5 columns"),
        ("frame,x,y,w,h\n1,20,20,16\n", "line 2: expected the header's 5 columns"),
        ("# frame x y w h\n1 20 20 16\n", "line 2: expected the header's 5 columns"),
        ("x,y,w,h,score\n20,,16,16,1\n", "line 2: expected the header's 5 columns"),
        ("frame,x,y,w,h\n2,1,1,5,5\n1,1,1,5,5\n", "line 3: frame 1 follows frame 2"),
        ("x,y,w,h,Frame ID\n1,1,5,5,1\n1,1,5,5,2\n\n1,1,5,5,4\n", "line 5: frame 4 follows frame 2"),
        ("image,x,y,w,h\n1.jpg,1,1,5,5\n10.jpg,1,1,5,5\n2.jpg,1,1,5,5\n", "line 4: frame 2 follows frame 10"),
        ("1,2,3,4\n".encode("utf-16"), "UTF-8"),
    ],
)
def test_a_bad_file_is_refused_by_name_and_line(tmp_path, text, message):
    with pytest.raises(InputError, match=rf"boxes\.txt.*{message}"):
        read(tmp_path, text)


@pytest.mark.parametrize(
    "header",
    [
        "x1,y1,x2,y2",
        "x_min,y_min,x_max,y_max",
        "xtl,ytl,xbr,ybr",
        "x0,y0,x1,y1",
        "# x1,y1,x2,y2",
        "% left top right bottom",
        "x_center,y_center,width,height",
        "x (centre),y (centre),w,h",
        "# centre: x,y,w,h",
        "# x, y, w, h where x, y is the center",
        "# format: xyxy",
        "# cxcywh",
        "top left x,top left y,bottom right x,bottom right y",
        "links;oben;rechts;unten",
        "# a,b,c,d",
        "l t r b",
        "# l t r b",
        "# row col height width",
        "links oben rechts unten",
        "x [%],y [%],w [%],h [%]",
        "# centre and size",
        "None,None,None,None",
    ],
)
def test_a_header_that_is_not_understood_is_refused(tmp_path, header):
    with pytest.raises(InputError, match=r"boxes\.txt, line 2: the header .* is not understood"):
        read(tmp_path, f"Kite\n{header}\n20 20 36 36\n")


def test_an_oversized_file_is_refused_unread(tmp_path):
    with (tmp_path / "boxes.txt").open("wb") as file:
        file.truncate(MAX_MEGABYTES * 10**6 + 1)
    with pytest.raises(InputError, match="at most 100 MB"):
        from_file(read_rows(tmp_path / "boxes.txt"), 1)


rows = st.lists(st.floats(-1e6, 1e6) | st.just(np.nan), min_size=4, max_size=4)


@given(st.lists(rows, min_size=1, max_size=8), st.sampled_from([",", "\t", " ", "; "]))
def test_written_boxes_read_back_with_their_checksum(tmp_path_factory, values, separator):
    boxes = np.array(values)
    again = read(tmp_path_factory.mktemp("boxes"), format_rows(to_file(boxes, 1)).replace(",", separator))
    np.testing.assert_allclose(again, boxes, atol=5.1e-5, rtol=0)
    assert checksum(again) == checksum(boxes)


@given(
    st.lists(st.lists(st.floats(-1e300, 1e300) | st.just(np.nan), min_size=4, max_size=4), min_size=1),
    st.sampled_from(["{!r}", "{:.3f}", "{:.18e}", "{:.7E}", "{:9.2f}"]),
    st.sampled_from([",", "\t", " ", ", ", "   "]),
    st.sampled_from(["\n", "\r\n", " \n"]),
)
def test_the_fast_path_takes_clean_files_and_rounds_as_float_does(values, form, separator, end):
    cells = [[form.format(value) for value in row] for row in values]
    [table] = clean_tables(["".join(separator.join(row) + end for row in cells).encode()])
    np.testing.assert_array_equal(table, [[float(cell) for cell in row] for row in cells])


@pytest.mark.parametrize("second", ["5,6,7,8", "5\t6\t7\t8\r\n", "h,w,y,x\n8,7,6,5\n", "0,1,2,3\n5,6,7,8\n"])
def test_files_that_are_read_together_keep_their_own_rows(tmp_path, second):
    paths = [tmp_path / name for name in "abc"]
    for path, text in zip(paths, ["1,2,3,4\n2,3,4,5\n", second, "9,9,9,9\n"], strict=True):
        path.write_text(text)
    expected = [[[1, 2, 3, 4], [2, 3, 4, 5]], [[5, 6, 7, 8]], [[9, 9, 9, 9]]]
    assert [rows.tolist() for rows in read_tables(paths)] == expected


@pytest.mark.parametrize(
    ("second", "line"), [("1,2,3,4\n1,2,3\n4,1,2,3,4\n", 2), ("1,2,3,4\n1,2,3,e\n", 2), ("", 1)]
)
def test_among_files_that_are_read_together_the_bad_one_is_named(tmp_path, second, line):
    (tmp_path / "good.txt").write_text("1,2,3,4\n")
    (tmp_path / "bad.txt").write_text(second)
    with pytest.raises(InputError, match=rf"bad\.txt, line {line}: "):
        read_tables([tmp_path / "good.txt", tmp_path / "bad.txt"])
