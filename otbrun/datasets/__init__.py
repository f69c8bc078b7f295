"""The data sets. Each is a `Dataset` in a file of its own, listed in `registry`; see docs/new-dataset.md.

This module loads no numerical library, so that the help can use it.
"""

DATASET_HELP = (
    "otb, lasot, lasot-ext, uav123, uav123-10fps, uav20l, got10k, tc128, nfs, nfs-240, trackingnet, dtb70, "
    "uavdt, custom or file.py:Class.  [default: recognised from the folder]"
)
SET_HELP = "For OTB: otb2013 (or otb50), tb50, tb100 or ci. For GOT-10k: val or test."
FETCH_HELP = (
    "Download and unpack OTB sequences.\n\n"
    "Repeating the command resumes it. The built-in addresses are as others report them, and untested."
)
