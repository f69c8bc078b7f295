"""Draw tpt.png, lattice.png and cvt.png beside this script, from the trackers' own work on a synthetic clip.

python docs/pictures/draw_papers.py
"""

import io
import tempfile
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.patches import Rectangle
from PIL import Image

from otbrun.boxes import from_file
from otbrun.maths.motion import SCALE, box_from_state, shifted
from otbrun.maths.patches import extract_patches, unit_length
from otbrun.maths.warp import to_gray, warp
from otbrun.sequences.boxfile import read_rows
from otbrun.sequences.frames import read_image
from otbrun.sequences.synthetic import write_sequence
from otbrun.trackers.cvt.tracker import CollaborativeVotingTracker
from otbrun.trackers.cvt.voting import elect, max_votes, sum_votes
from otbrun.trackers.tpt.sampling import ContinuousSampler
from otbrun.trackers.tpt.tracker import TensorPoolingTracker

BLUE, ORANGE, RED = "#0072b2", "#e69f00", "#d5280a"


def follow(tracker):
    """Track a clip up to its last frame, and return that frame."""
    with tempfile.TemporaryDirectory() as folder:
        write_sequence(Path(folder), "Clutter", 22)
        first, *middle, last = map(read_image, sorted(Path(folder).glob("img/*")))
        tracker.init(first, tuple(from_file(read_rows(Path(folder) / "groundtruth_rect.txt"), 1)[0]))
    for frame in middle:
        tracker.update(frame)
    return last


def panels(*titles):
    figure, axes = plt.subplots(1, len(titles), figsize=(2.9 * len(titles), 3.3), layout="constrained")
    for ax, title in zip(axes, titles, strict=True):
        ax.set(xticks=[], yticks=[], aspect=1, anchor="N")
        ax.set_title(title, fontsize=10)
    return figure, axes


def outline(ax, box, colour):
    ax.add_patch(Rectangle((box[0] - 0.5, box[1] - 0.5), *box[2:], fill=False, color=colour, lw=1.6))


def look_at(ax, centre, reach):
    ax.set(xlim=(centre[0] - reach, centre[0] + reach), ylim=(centre[1] + reach, centre[1] - reach))


def mosaic(images, columns, gap=1):
    framed = np.pad(images.astype(float), ((0, 0), (0, gap), (0, gap)), constant_values=np.nan)
    return np.block([list(row) for row in framed.reshape(-1, columns, *framed.shape[1:])])[:-gap, :-gap]


def save(figure, name):
    figure.savefig(buffer := io.BytesIO(), dpi=85, bbox_inches="tight")
    image = Image.open(buffer).convert("RGB").quantize(128, Image.Quantize.FASTOCTREE)
    image.save(Path(__file__).with_name(name), optimize=True)


def draw_tpt(tracker, gray):
    figure, (scene, template, tensor, scores) = panels(
        "1. Particles (blue) and\nbackground samples (orange)",
        "2. A particle's 14 x 14 patches, each\ncoded on 50 atoms (below)",
        "3. The codes keep their places:\n9 of the tensor's 50 slices",
        "4. Error on the background model\nless error on the target's",
    )
    state = tracker.state
    scene.imshow(gray, cmap="gray", vmin=-150)
    scene.scatter(*tracker.sampler.negatives(state).T[:2], 7, ORANGE, lw=0)
    scene.scatter(*tracker.sampler.particles(state, gray.shape).T[:2], 3, BLUE, lw=0)
    outline(scene, box_from_state(state, 32), RED)
    look_at(scene, state, 80)

    template.imshow(warp(gray, state[None], 32)[0], cmap="gray")
    for left in (2, 4, 6):
        outline(template, (left, left, 6, 6), RED)
    atoms = mosaic(tracker.dictionary.reshape(-1, 6, 6), 10)
    template.imshow(atoms, cmap="gray", extent=(-0.5, 31.5, 49.5, 33.5))
    template.set(xlim=(-0.5, 31.5), ylim=(49.5, -0.5), frame_on=False)

    slices = tracker.encode(gray, state[None]).dense()[0].transpose(2, 0, 1)
    tensor.imshow(mosaic(slices[np.argsort(-slices.sum(axis=(1, 2)))[:9]], 3), cmap="magma", vmax=0.6)
    tensor.set(xlabel="one atom's weight in each patch", frame_on=False)

    states = shifted(state, [(x, y) for y in range(-24, 25) for x in range(-24, 25)])
    found = tracker.appearance.scores(tracker.encode(gray, states), np.zeros(len(states)), len(states))
    shown = scores.imshow(found.reshape(49, 49), cmap="RdBu_r", vmin=-found.max(), vmax=found.max())
    scores.set(xlabel="the score by position; the peak wins")
    figure.colorbar(shown, cax=scores.inset_axes((1.03, 0, 0.05, 1)))
    save(figure, "tpt.png")


def draw_lattice(tracker, gray):
    figure, (drawn, nodes, sheet, refined) = panels(
        "The paper: 600 independent draws,\nwhich share no patch",
        "Here: even draws, moved to nodes\na patch stride apart",
        "Templates on one lattice are\nwindows on one sheet of codes",
        "The search then closes in\non the best three nodes",
    )
    last, rounds = tracker.state, []

    def score(states, priors, leaders):
        rounds.append(states)
        tensors = tracker.encode(gray, states)
        return tracker.appearance.scores(tensors, priors, leaders), tensors

    winner = tracker.sampler.search(last, gray.shape, score).state
    independent = ContinuousSampler(tracker.params, np.random.default_rng(0)).particles(last, gray.shape)
    same = rounds[0][:, SCALE] == last[SCALE]
    drawn.scatter(*independent.T[:2], 6, BLUE, lw=0)
    nodes.scatter(*rounds[0][~same].T[:2], 6, "0.7", lw=0, label="other scales")
    nodes.scatter(*rounds[0][same].T[:2], 8, BLUE, lw=0, label="the last scale")
    for ax in (drawn, nodes):
        look_at(ax, last, 36)

    sheet.hlines(np.arange(18) - 0.5, -0.5, 17.5, "0.8", lw=0.5)
    sheet.vlines(np.arange(19) - 0.5, -0.5, 16.5, "0.8", lw=0.5)
    sheet.add_patch(Rectangle((2.5, 1.5), 12, 13, color="#fff2b3", zorder=0))
    outline(sheet, (1, 1, 14, 14), BLUE)
    outline(sheet, (3, 2, 14, 14), ORANGE)
    sheet.set(xlabel="the shaded patches are coded once", ylim=(17, -1), xlim=(-0.5, 17.5))

    styles = [("nodes", BLUE, 30), ("½ stride", ORANGE, 16), ("¼", "#009e73", 10), ("⅛", "k", 5)]
    for states, (label, colour, size) in zip([rounds[0][same], *rounds[1:]], styles, strict=False):
        refined.scatter(*states.T[:2], size, colour, lw=0, label=label)
    refined.scatter(*winner[:2], 90, "none", edgecolors=RED)
    look_at(refined, winner, 7)
    for ax in (nodes, refined):
        ax.legend(
            loc="upper center",
            bbox_to_anchor=(0.5, 0),
            ncols=4,
            frameon=False,
            handletextpad=0,
            columnspacing=0.4,
        )
    save(figure, "lattice.png")


def draw_cvt(tracker, gray):
    figure, (scene, templates, code, votes) = panels(
        "1. 200 candidates, whose 1,800\npatches are the dictionary",
        "2. Ten templates, whose 90\npatches are the signals",
        "3. Each signal (red) is a sparse\nsum of candidates' patches",
        "4. Large weights at matching\npositions are votes",
    )
    states = tracker.sampler.draw(tracker.state, gray.shape)
    images = tracker.templates.vectors.reshape(-1, 32, 32)
    signals, atoms = (
        unit_length(extract_patches(each, 16, 8)).reshape(-1, 256)
        for each in (images, warp(gray, states, 32))
    )
    codes = tracker.lasso(signals, atoms, tracker.params.sparsity)
    responses = codes.reshape(10, 9, 200, 9)
    tally, winner = sum_votes(responses) + max_votes(responses), elect(responses)

    scene.imshow(gray, cmap="gray", vmin=-150)
    scene.scatter(*states.T[:2], 4, BLUE, lw=0)
    outline(scene, box_from_state(states[winner], 32), RED)
    look_at(scene, tracker.state, 50)

    templates.imshow(mosaic(np.vstack([images, np.full((2, 32, 32), np.nan)]), 4, 2), cmap="gray")
    outline(templates, (8, 8, 16, 16), RED)

    largest = np.argsort(-codes[4])[:5]
    code.imshow(mosaic(np.vstack([signals[4], atoms[largest]]).reshape(6, 16, 16), 3, 5), cmap="gray")
    outline(code, (0, 0, 16, 16), RED)
    for place, atom in enumerate(largest, 1):
        label = f"{'≈' if place == 1 else '+'} {codes[4, atom]:.3f} x"
        code.text(place % 3 * 21 + 7.5, place // 3 * 21 - 1.5, label, ha="center", fontsize=9)
    code.set(ylim=(38, -6), xlim=(-1, 58), xlabel="the five largest terms")
    for ax in (templates, code):
        ax.set(frame_on=False)

    votes.scatter(*states.T[:2], 4, "0.7", lw=0)
    votes.scatter(*states.T[:2], 9 * tally, np.where(np.arange(200) == winner, RED, BLUE), lw=0, alpha=0.8)
    votes.set(xlabel=f"the winner has {tally[winner]} of {tally.sum()} votes")
    look_at(votes, states[winner], 10)
    save(figure, "cvt.png")


if __name__ == "__main__":
    for kind, draw in [
        (TensorPoolingTracker, draw_tpt),
        (TensorPoolingTracker, draw_lattice),
        (CollaborativeVotingTracker, draw_cvt),
    ]:
        tracker = kind()
        draw(tracker, to_gray(follow(tracker)))
