"""The data sets that otbrun knows."""

import runpy

from otbrun.datasets.base import Dataset
from otbrun.datasets.custom import Custom
from otbrun.datasets.dtb70 import Dtb70
from otbrun.datasets.got10k import Got10k
from otbrun.datasets.lasot import Lasot, LasotExtension
from otbrun.datasets.nfs import Nfs, NfsAt240Fps
from otbrun.datasets.otb.dataset import Otb
from otbrun.datasets.tc128 import Tc128
from otbrun.datasets.trackingnet import TrackingNet
from otbrun.datasets.uav123 import Uav20L, Uav123, Uav123At10Fps
from otbrun.datasets.uavdt import Uavdt
from otbrun.errors import InputError, suggestion
from otbrun.files import as_path
from otbrun.sequences.names import plain

DEFAULT = Otb()
"""It also reads a folder that no data set recognises, and scores what is not its own as `CUSTOM` does."""
CUSTOM = Custom()
DATASETS: tuple[Dataset, ...] = (
    DEFAULT,
    Lasot(),
    LasotExtension(),
    Uav123(),
    Uav123At10Fps(),
    Uav20L(),
    Got10k(),
    Tc128(),
    Nfs(),
    NfsAt240Fps(),
    TrackingNet(),
    Dtb70(),
    Uavdt(),
    CUSTOM,
)


def dataset_named(name: str) -> Dataset:
    """Return the data set of a key, or build the one that `file.py:Class` defines."""
    file, _, class_name = str(name).rpartition(":")
    if file.endswith(".py"):
        try:
            found = runpy.run_path(str(as_path(file)))[class_name]()
        except Exception as error:
            raise InputError(f"--dataset {name}: {type(error).__name__}: {error}") from error
        if not isinstance(found, Dataset):
            raise InputError(f"--dataset {name}: expected a subclass of otbrun.datasets.base.Dataset")
        return found
    for dataset in DATASETS:
        if plain(str(name)) in (plain(dataset.key), plain(dataset.title)):
            return dataset
    keys = [dataset.key for dataset in DATASETS]
    raise InputError(f"unknown data set {name}{suggestion(str(name), keys)}: expected {', '.join(keys)}")
