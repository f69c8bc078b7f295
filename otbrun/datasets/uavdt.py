"""The single-object part of UAVDT (Du et al., ECCV 2018)."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from otbrun.datasets.base import Dataset
from otbrun.datasets.tables import tags
from otbrun.datasets.target import Target
from otbrun.files import listing


class Uavdt(Dataset):
    key, title = "uavdt", "UAVDT"
    attribute_names: Mapping[str, str] = {
        "BC": "background clutter",
        "CM": "camera motion",
        "OM": "object motion",
        "SO": "small object",
        "IV": "illumination variation",
        "OB": "object blur",
        "SV": "scale variation",
        "LTT": "long-term tracking",
        "LO": "large occlusion",
    }

    def find(self, root: Path) -> Iterator[Target]:
        """The truth comes with the toolkit and the frames apart, so each may lie one folder down."""
        folders = [root, *listing(root)[1]]
        toolkits = [folder / "anno" for folder in folders if (folder / "anno").is_dir()]
        for truths in (root, *toolkits):
            for file in listing(truths)[0]:
                if (name := file.name.removesuffix("_gt.txt")) in self.names:
                    places = (folder / name for folder in folders if (folder / name).is_dir())
                    frames = next(places, root / "data_seq" / name)
                    yield Target(self, name, file, frames, tags(self.key, name))
