"""Frames are decoded ahead, in order, and only where that takes no time from the tracker."""

import threading
from itertools import count

import pytest
from hypothesis import given
from hypothesis import strategies as st

from otbrun.runner.worker import ahead


@given(st.integers(0, 30), st.integers(1, 3), st.booleans())
def test_lanes_give_every_frame_once_and_in_order(frames, lanes, has_spare_core):
    sources = [iter(range(lane, frames, lanes)) for lane in range(lanes)]
    images = ahead.images_in_turn(sources, lambda row, frame: (row, frame), has_spare_core)
    assert list(images) == [(row, row) for row in range(frames)]


@pytest.mark.parametrize(
    ("busy", "has_spare_core", "is_ahead"), [(0.005, False, False), (0.005, True, True), (0.0, False, True)]
)
def test_a_busy_tracker_keeps_its_core_to_itself(monkeypatch, busy, has_spare_core, is_ahead):
    monkeypatch.setattr(ahead, "perf_counter", count(0, 0.005).__next__)
    monkeypatch.setattr(ahead, "thread_time", count(0, busy).__next__)
    decoders = list(ahead.images_in_turn([iter(range(9))], lambda *_: threading.get_ident(), has_spare_core))
    assert [decoder != threading.get_ident() for decoder in decoders[2:]] == [is_ahead] * 7
