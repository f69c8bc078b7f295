"""UAV123, UAV123@10fps and UAV20L (Mueller, Smith and Ghanem, ECCV 2016)."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from otbrun.datasets.base import Dataset
from otbrun.datasets.tables import table, tags
from otbrun.datasets.target import Target
from otbrun.files import folder_name, listing


class Uav123(Dataset):
    """A sequence is a range of the images in a folder, which other sequences may share."""

    key, title = "uav123", "UAV123"
    result_prefix = "uav_"
    folder_names = r"uav(123)?"
    attribute_names: Mapping[str, str] = {
        "SV": "scale variation",
        "ARC": "aspect ratio change",
        "LR": "low resolution",
        "FM": "fast motion",
        "FOC": "full occlusion",
        "POC": "partial occlusion",
        "OV": "out of view",
        "BC": "background clutter",
        "IV": "illumination variation",
        "VC": "viewpoint change",
        "CM": "camera motion",
        "SOB": "similar object",
    }
    truth_folder = frames_folder = "UAV123"

    def find(self, root: Path) -> Iterator[Target]:
        truths = root if folder_name(root) == self.truth_folder else root / self.truth_folder
        if (root / "anno" / self.truth_folder).is_dir():
            truths = root / "anno" / self.truth_folder
        frames = truths.absolute().parent.parent / "data_seq" / self.frames_folder
        for file in listing(truths)[0] if truths.is_dir() else ():
            if file.suffix == ".txt" and (row := table(self.key).get(file.stem)):
                name, first = file.stem, int(row["first_frame"])
                yield Target(self, name, file, frames / row["folder"], tags(self.key, name), first)


class Uav123At10Fps(Uav123):
    key, title = "uav123-10fps", "UAV123@10fps"
    folder_names = r"uav(123)?[-_@]?10(fps)?"
    truth_folder = frames_folder = "UAV123_10fps"


class Uav20L(Uav123):
    key, title = "uav20l", "UAV20L"
    folder_names = r"uav(123)?[-_]?20l"
    truth_folder = "UAV20L"
