"""DTB70 (Li and Yeung, AAAI 2017)."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from otbrun.datasets.base import Dataset
from otbrun.datasets.tables import table, tags
from otbrun.datasets.target import Target
from otbrun.errors import InputError
from otbrun.files import folder_name, listing


class Dtb70(Dataset):
    key, title = "dtb70", "DTB70"
    folder_names = r"dtb(70)?"
    attribute_names: Mapping[str, str] = {
        "SV": "scale variation",
        "ARV": "aspect ratio variation",
        "OCC": "occlusion",
        "DEF": "deformation",
        "FCM": "fast camera motion",
        "IPR": "in-plane rotation",
        "OPR": "out-of-plane rotation",
        "OV": "out of view",
        "BC": "background clutter",
        "SOA": "similar objects around",
        "MB": "motion blur",
    }

    def find(self, root: Path) -> Iterator[Target]:
        for folder in (root, *listing(root)[1]):
            if (name := folder_name(folder)) in self.names:
                yield Target(self, name, folder / "groundtruth_rect.txt", folder, tags(self.key, name))

    def recognises(self, targets: Sequence[Target]) -> bool:
        """OTB and one's own sequences have the same layout and some of the names, but other lengths."""
        for target in targets:
            with suppress(InputError, OSError):
                if target.length == int(table(self.key)[target.name]["frames"]):
                    return True
        return False
