"""Work is cut up in one way, whatever the number of threads."""

import pytest

from otbrun.maths.threads import in_chunks, set_threads


@pytest.fixture(params=[1, 3], autouse=True)
def threads(request):
    set_threads(request.param)
    yield
    set_threads(1)


@pytest.mark.parametrize(("total", "expected"), [(0, []), (3, [(0, 3)]), (9, [(0, 4), (4, 8), (8, 9)])])
def test_chunks_cover_the_range_once(total, expected):
    seen = []
    in_chunks(lambda start, stop: seen.append((start, stop)), total, 4)
    assert sorted(seen) == expected


def test_an_error_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        in_chunks(lambda start, stop: 1 / (start - 5), 10, 1)
