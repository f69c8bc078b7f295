"""Where the network's weights come from: the Hugging Face hub, or a folder of the user's."""

import hashlib
import logging
from pathlib import Path

from otbrun.errors import InputError

log = logging.getLogger(__name__)

MODEL = "timm/mobilenetv3_large_100.ra_in1k"
REVISION = "96f46a1c52932f27492dff66c72378eb99b443a7"
FILE = "model.safetensors"
_SHA256 = "f425af34cc1cead2b5d6211f789a1f30b94835dc32f9c0fcc5a916e4fd2dde85"


def weights_file(folder: str) -> Path:
    """The checked file in `folder`; if that is empty, in the hub's cache, after a download if need be."""
    path = Path(folder).expanduser() / FILE if folder else _from_hub()
    if not path.is_file():
        raise InputError(f"parameter weights={folder}: expected a folder that holds {FILE} of {MODEL}")
    with path.open("rb") as file:
        if hashlib.file_digest(file, "sha256").hexdigest() != _SHA256:
            raise InputError(f"{path}: wrong checksum; expected {FILE} of {MODEL}, so delete or replace it")
    return path


def _from_hub() -> Path:
    import huggingface_hub.constants

    # The cache's documented layout spares each process the import of the client proper.
    snapshots = Path(
        huggingface_hub.constants.HF_HUB_CACHE, f"models--{MODEL.replace('/', '--')}", "snapshots"
    )
    if (snapshots / REVISION / FILE).is_file():
        return snapshots / REVISION / FILE
    log.info("Downloading tpnet's weights, once: %s (22 MB) from the Hugging Face hub", MODEL)
    try:
        return Path(huggingface_hub.hf_hub_download(MODEL, FILE, revision=REVISION))
    except Exception as error:  # The client passes on the errors of whichever HTTP library it uses.
        raise InputError(
            f"tpnet's weights could not be downloaded ({type(error).__name__}); "
            f"put {FILE} of {MODEL} in a folder, and name it with --param weights=FOLDER"
        ) from error
