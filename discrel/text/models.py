"""The pinned spaCy models: an installed copy of that version if there is one, or else conda-forge's build."""

import asyncio
import shlex
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from importlib import metadata, util
from pathlib import Path

from discrel import cache
from discrel.errors import DiscrelError
from discrel.languages import SpacyModel


def model_folder(model: SpacyModel) -> Path:
    package, version, sha256, _ = model
    installed = util.find_spec(package)
    if installed and installed.origin and metadata.version(package) == version:
        return Path(installed.origin).parent / f"{package}-{version}"
    folder = cache.entry(
        package, sha256[:20] or version, lambda draft: _download(package, version, sha256, draft)
    )
    return folder / "site-packages" / package / f"{package}-{version}"


def _download(package: str, version: str, sha256: str, folder: Path) -> None:
    from rattler import Client, Gateway
    from rattler.package_streaming import download_and_extract

    async def fetch(index_folder: str) -> None:
        wanted = f"spacy-model-{package}=={version}"
        (builds,) = await Gateway(Path(index_folder)).query(
            ["conda-forge"], ["noarch"], [wanted], recursive=False
        )
        if not (fitting := [each for each in builds if sha256 in ("", (each.sha256 or b"").hex())]):
            raise LookupError(f"it has no such build of version {version}")
        await download_and_extract(Client(), fitting[0].url, folder, fitting[0].sha256)

    try:
        # A notebook's own event loop is already running, so this one gets a thread.
        with tempfile.TemporaryDirectory() as index_folder, ThreadPoolExecutor(1) as thread:
            thread.submit(asyncio.run, fetch(index_folder)).result()
    except Exception as error:  # rattler's errors share no base class.
        raise DiscrelError(
            f"Cannot download the spaCy model {package} from conda-forge: {error}. "
            f"Install it: {shlex.quote(sys.executable)} -m spacy download {package}-{version} --direct"
        ) from error
