"""Draw the pictures of figures.md by running its four commands.

Usage: draw_figures.py RESULTS TRUTH. Needs pdflatex with booktabs, and pdftoppm.
"""

import re
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image, ImageOps

from otbrun.sequences.synthetic import write_benchmark

HERE = Path(__file__).parent
TRACKERS = ["tpt", "cpt", "cvt", "csrt", "kcf"]
SYNTHETIC = "SyntheticOcclusion,SyntheticScale,SyntheticClutter"
ARTICLE = r"\documentclass{article}\usepackage{booktabs,graphicx}\pagestyle{empty}"


def example(language: str) -> str:
    return re.findall(rf"```{language}\n(.*?)```", (HERE.parent / "figures.md").read_text(), re.DOTALL)[0]


def run_example(folder: Path, results: Path, truth: Path) -> None:
    def otbrun(*words: object) -> bytes:
        return subprocess.check_output([sys.executable, "-m", "otbrun", *map(str, words)], cwd=folder)

    (folder / "paper.yaml").write_text(example("yaml"))
    write_benchmark(folder / "synthetic")
    otbrun("track", *TRACKERS, "--data", "synthetic", "--out", "results")
    for line in example("sh").splitlines():
        command, _, file = line.partition(" > ")
        _, name, _, *options = shlex.split(command)
        if name == "render":  # No real frame goes into the manual.
            options[options.index("--seq") + 1] = SYNTHETIC
            otbrun(name, "results", "--data", "synthetic", *options)
        else:
            printed = otbrun(name, results, "--data", truth, "--trackers", ",".join(TRACKERS), *options)
            (folder / (file or "printed.txt")).write_bytes(printed)
    page = ARTICLE + r"\begin{document}\input{main}\end{document}"
    subprocess.check_output(["pdflatex", "-halt-on-error", "-jobname=table", page], cwd=folder / "paper")


def picture(pdf: Path, dpi: int) -> Image.Image:
    subprocess.run(["pdftoppm", "-r", str(dpi), "-png", "-singlefile", pdf, pdf.with_suffix("")], check=True)
    image = Image.open(pdf.with_suffix(".png")).convert("RGB")
    return ImageOps.expand(image.crop(ImageOps.invert(image).getbbox()), 8, "white")


def side_by_side(images: list[Image.Image]) -> Image.Image:
    row = Image.new("RGB", (sum(image.width for image in images), max(i.height for i in images)), "white")
    for number, image in enumerate(images):
        row.paste(image, (sum(before.width for before in images[:number]), 0))
    return row


def main() -> None:
    results, truth = (Path(argument).resolve() for argument in sys.argv[1:])
    with tempfile.TemporaryDirectory() as folder:
        run_example(Path(folder), results, truth)
        paper = Path(folder, "paper")
        overall = side_by_side(
            [picture(paper / f"{name}.pdf", 130) for name in ("success", "precision", "radar")]
        )
        drawn = {
            "overall": overall,
            "grid": picture(paper / "success_grid.pdf", 120),
            "table": picture(paper / "table.pdf", 130),
        }
        for name, image in drawn.items():
            image.quantize(64, Image.Quantize.FASTOCTREE).save(HERE / f"{name}.png", optimize=True)
        picture(paper / "qualitative.pdf", 140).save(HERE / "qualitative.jpg", quality=65, subsampling=0)


if __name__ == "__main__":
    main()
