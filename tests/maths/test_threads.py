"""Work is cut up in one way, whatever the number of threads."""

import threading

import pytest

from otbrun.maths.compiled.threads import in_chunks, set_threads, together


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


@pytest.mark.parametrize("calls", [(lambda: 1 / 0, list), (list, lambda: 1 / 0)])
def test_an_error_in_either_call_reaches_the_caller(calls):
    with pytest.raises(ZeroDivisionError):
        together(*calls)


def test_calls_nested_deeper_than_there_are_threads_all_finish():
    def leaves(depth):
        return sum(together(lambda: leaves(depth - 1), lambda: leaves(depth - 1))) if depth else 1

    assert leaves(6) == 64


def test_a_spare_thread_works_beside_the_caller():
    set_threads(2)
    meeting = threading.Barrier(2, timeout=60)
    assert sorted(together(meeting.wait, meeting.wait)) == [0, 1]
