"""Clips without a box, and `--show`, on a virtual screen and on none."""

import os
import shutil
import subprocess

import cv2
import numpy as np
import pytest
from helpers import otbrun, start_otbrun, succeed, wait_for, walk, write_sequence, write_video

from otbrun.runner.window import Window


@pytest.fixture(scope="module")
def display():
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        pytest.skip("needs Xvfb and xdotool")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1024x768x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        yield f":{server.stdout.readline().strip()}"
        server.terminate()


def xdotool(words):
    return subprocess.run(["xdotool", *words.split()], capture_output=True, text=True).stdout


def test_a_dragged_box_is_tracked(display, finder, out, tmp_path, monkeypatch):
    monkeypatch.setenv("DISPLAY", display)
    with start_otbrun(
        "track", finder, "--video", write_video(tmp_path / "clip.avi", 4), "--out", out
    ) as process:
        wait_for(lambda: "640x480" in xdotool("search --onlyvisible --name drag getwindowgeometry"))
        xdotool("mousemove 301 299 mousedown 1 mousemove 99 102 mouseup 1 key Return")  # Enlarged ten times.
        messages = process.communicate(timeout=60)[1]
    assert "pass --box 11,11,20,20" in messages
    np.testing.assert_array_equal(np.loadtxt(out / "Finder" / "clip.txt", delimiter=","), walk(4))


def test_show_draws_each_box_on_its_frame(display, finder, out, tmp_path, monkeypatch):
    drawn, draw = [], Window.draw

    def draw_and_look(window, box):
        draw(window, box)
        left, top = window.canvas.coords(window._outline)[:2]
        drawn.append((left, top, *(window._photo.get(int(left) + dx, 150)[0] for dx in (-1, 1))))

    monkeypatch.setenv("DISPLAY", display)
    monkeypatch.setattr(Window, "draw", draw_and_look)
    command = ["track", finder, "--data", write_sequence(tmp_path / "Square", 4), "--out", out, "--show"]
    if (child := os.fork()) == 0:  # Tk would end this process when the screen goes.
        os._exit(int(succeed(*command).status or drawn != [(100 + 10 * n, 100, 0, 255) for n in range(4)]))
    assert os.waitpid(child, 0)[1] == 0
    np.testing.assert_array_equal(np.loadtxt(out / "Finder" / "Square.txt", delimiter=","), walk(4))


def test_without_a_screen_the_first_frame_is_ruled_and_a_folder_is_a_clip(finder, out, tmp_path, monkeypatch):
    monkeypatch.delenv("DISPLAY", raising=False)
    command = ["track", finder, "--video", write_sequence(tmp_path / "shots", 4) / "img", "--out", out]
    refusal = otbrun(*command).refusal()
    assert all(words in refusal for words in ("no screen", "img-first-frame.png", "--box X,Y,W,H"))
    picture = cv2.imread(str(out / "img-first-frame.png"))
    assert np.flatnonzero(picture[-1, :, 1])[:3].tolist() == [4 * 15, 9 * 15, 14 * 15]  # x = 5, 10, 15
    assert "--show: there is no screen" in otbrun(*command, "--box", "11,11,20,20", "--show").refusal()
    succeed(*command, "--box", "11,11,20,20")
    np.testing.assert_array_equal(np.loadtxt(out / "Finder" / "img.txt", delimiter=","), walk(4))
