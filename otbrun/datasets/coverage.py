"""Which part of which data set a score covers."""

from collections.abc import Sequence

from otbrun.datasets.base import Subset
from otbrun.datasets.data import Data
from otbrun.datasets.target import Target
from otbrun.errors import counted
from otbrun.files import folder_name

FEWEST_TAGGED = 2
"""The official toolkits give no score for an attribute that fewer targets have."""


class Coverage:
    """Names the set of some targets, and groups them by attribute."""

    def __init__(self, data: Data, targets: Sequence[Target], asked: Subset | None, protocol: str) -> None:
        dataset = data.dataset
        self.names = [target.name for target in targets]
        self.protocol = protocol
        self.subset = dataset.subset_holding(targets, asked)
        """None if these are not all official targets of one list."""
        keys = {dataset.key_of(target) for target in targets}
        self.dataset_key = next(iter(keys - {dataset.key}), dataset.key)
        if self.subset:
            self.title, extent = self.subset.title, f"{len(targets)} of {len(self.subset.names)} targets"
        else:
            self.title = dataset.title_outside_subsets(targets, folder_name(data.root))
            extent = counted(len(targets), "target")
        self.label = f"{self.title}, {extent}, {protocol.upper()}"
        """As in "LaSOT, 280 of 280 targets, OPE". Every table and figure bears it."""
        tags, self.attribute_year = dataset.attributes_of(targets)
        self.tagged = {
            code: [index for index, codes in enumerate(tags) if code in codes]
            for code in dataset.attribute_names
        }
        """The indices of the targets that have each attribute."""
        self.attributes = {code: found for code, found in self.tagged.items() if len(found) >= FEWEST_TAGGED}
        """The same for the attributes that are scored."""

    @property
    def is_whole(self) -> bool:
        return self.subset is not None and len(self.names) == len(self.subset.names)
