"""Which part of which benchmark a score covers."""

from collections.abc import Sequence
from pathlib import Path

from otbrun.files import folder_name
from otbrun.sequences.catalogue import members
from otbrun.sequences.names import ATTRIBUTES, SETS, plain, set_named
from otbrun.sequences.target import Target

FEWEST_TAGGED = 2
"""The official toolkit gives no score for an attribute that fewer targets have."""


class Coverage:
    """Names the set of some targets, and groups them by attribute."""

    def __init__(self, targets: Sequence[Target], root: Path, asked_set: str | None, protocol: str) -> None:
        self.names = [target.name for target in targets]
        self.protocol = protocol
        holding = [key for key in SETS if all(target.belongs_to(key) for target in targets)]
        self.set_key = set_named(asked_set) if asked_set and plain(asked_set) != "ci" else None
        if self.set_key is None and holding:
            # A few TB-50 targets are named as part of TB-100, since nobody asked for TB-50.
            self.set_key = next(key for key in holding if key != "tb50" or len(targets) == len(members(key)))
        self.attribute_year = 2013 if "otb2013" in holding else 2015
        self.tagged = {
            code: [i for i, target in enumerate(targets) if code in target.attributes("otb2013" in holding)]
            for code in ATTRIBUTES
        }
        self.attributes = {code: found for code, found in self.tagged.items() if len(found) >= FEWEST_TAGGED}
        if self.set_key:
            extent = f"{SETS[self.set_key]}, {len(targets)} of {len(members(self.set_key))} targets"
        else:
            own = sum(target.entry is None for target in targets)
            origin = "not OTB" if own == len(targets) else f"{own} not OTB"
            extent = f"{folder_name(root)} ({origin}), {len(targets)} target{'s' * (len(targets) > 1)}"
        self.label = f"{extent}, {protocol.upper()}"

    def would_hold(self, target: Target) -> bool:
        """Tell whether a target belongs to the set that the label names."""
        return self.set_key is None or target.belongs_to(self.set_key)
