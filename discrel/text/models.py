"""The pinned spaCy models: an installed copy of that version if there is one, or else conda-forge's build."""

import asyncio
import shlex
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from importlib import metadata, util
from pathlib import Path

from discrel import cache
from discrel.errors import DiscrelError
from discrel.languages import SpacyModel


def model_folder(model: SpacyModel) -> Path:
    """Return the folder that spaCy loads the model from. The first call may download it."""
    versioned_name = f"{model.package}-{model.version}"
    installed = util.find_spec(model.package)
    if installed and installed.origin and metadata.version(model.package) == model.version:
        return Path(installed.origin).parent / versioned_name
    key = model.sha256[:20] if model.sha256 else model.version
    folder = cache.entry(model.package, key, partial(_download, model))
    return folder / "site-packages" / model.package / versioned_name


async def _fetch(model: SpacyModel, folder: Path, index_folder: Path) -> None:
    from rattler import Client, Gateway
    from rattler.package_streaming import download_and_extract

    wanted = f"spacy-model-{model.package}=={model.version}"
    (builds,) = await Gateway(index_folder).query(["conda-forge"], ["noarch"], [wanted], recursive=False)
    if model.sha256:
        builds = [build for build in builds if build.sha256 and build.sha256.hex() == model.sha256]
    if not builds:
        raise LookupError(f"it has no such build of version {model.version}")
    await download_and_extract(Client(), builds[0].url, folder, builds[0].sha256)


def _download(model: SpacyModel, folder: Path) -> None:
    try:
        # A notebook's own event loop is already running, so this one gets a thread.
        with tempfile.TemporaryDirectory() as index_folder, ThreadPoolExecutor(1) as thread:
            thread.submit(asyncio.run, _fetch(model, folder, Path(index_folder))).result()
    except Exception as error:  # rattler's errors share no base class.
        command = f"{shlex.quote(sys.executable)} -m spacy download {model.package}-{model.version} --direct"
        raise DiscrelError(
            f"Cannot download the spaCy model {model.package} from conda-forge: {error}. "
            f"Install it: {command}"
        ) from error
