"""A small synthetic benchmark: textured targets with exact ground truth, one difficulty each."""

from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from otbrun.boxes import format_rows, to_file
from otbrun.files import atomic, write_text

DIFFICULTIES = ("Occlusion", "Scale", "Lighting", "Blur", "Clutter")
WIDTH, HEIGHT = 320, 240

type Image = NDArray[np.float32]


def write_benchmark(root: Path, frames: int = 60) -> None:
    """Write one sequence for each difficulty, in the official layout."""
    for seed, difficulty in enumerate(DIFFICULTIES):
        write_sequence(root / f"Synthetic{difficulty}", difficulty, frames, seed)


def write_sequence(folder: Path, difficulty: str, frames: int, seed: int = 0) -> None:
    rng = np.random.default_rng(seed)
    background = 0.6 * _texture(rng, WIDTH, HEIGHT, grain=24) + 40
    target, pole = _texture(rng, 96, 112, grain=14), _texture(rng, 16, HEIGHT, grain=8)
    if difficulty == "Clutter":
        for corner in rng.integers(0, (WIDTH - 48, HEIGHT - 56), (12, 2)):
            _paste(background, _texture(rng, 96, 112, grain=14), (*corner, 48, 56))
    boxes = []
    for index in range(frames):
        phase = index / 60
        zoom = 1 + 0.3 * np.sin(2 * np.pi * phase) if difficulty == "Scale" else 1.0
        size = np.round(np.array([48, 56]) * zoom)
        centre = (WIDTH / 2 - 80 * np.cos(np.pi * phase), HEIGHT / 2 + 35 * np.sin(2 * np.pi * phase))
        boxes.append(np.concatenate([np.round(centre - size / 2), size]))
        frame = background.copy()
        _paste(frame, target, tuple(boxes[-1].astype(int)))
        frame = _degrade(frame, difficulty, np.sin(np.pi * phase) ** 2, pole)
        frame += 2 * rng.standard_normal(frame.shape, np.float32)
        with atomic(folder / "img" / f"{index + 1:04d}.jpg") as partial:
            partial.write_bytes(cv2.imencode(".jpg", frame.clip(0, 255).astype(np.uint8))[1].tobytes())
    write_text(folder / "groundtruth_rect.txt", format_rows(to_file(np.array(boxes), 1)))


def _texture(rng: np.random.Generator, width: int, height: int, grain: int) -> Image:
    """Coloured blobs of about `grain` pixels, with finer detail on top."""
    coarse, fine = (
        cv2.resize(rng.uniform(0, 255, (height // g + 1, width // g + 1, 3)), (width, height))
        for g in (grain, grain // 3)
    )
    return np.asarray(1.1 * coarse + 0.4 * fine - 64, np.float32)


def _paste(frame: Image, patch: Image, box: tuple[int, ...]) -> None:
    x, y, w, h = box
    frame[y : y + h, x : x + w] = cv2.resize(patch, (w, h), interpolation=cv2.INTER_AREA)


def _degrade(frame: Image, difficulty: str, strength: float, pole: Image) -> Image:
    if difficulty == "Occlusion":
        _paste(frame, pole, (WIDTH // 2 - 8, 0, 16, HEIGHT))
    elif difficulty == "Lighting":
        frame *= 1 - strength * np.linspace(0.4, 0.8, WIDTH, dtype=np.float32)[:, None]
    elif difficulty == "Blur":
        frame[:] = cv2.blur(frame, (1 + 2 * round(5 * strength), 1))
    return frame
