"""The pinned spaCy models: an installed copy if there is one, or else conda-forge's build."""

import asyncio
import tempfile
from concurrent.futures import ThreadPoolExecutor
from importlib import metadata, util
from pathlib import Path

from discrel import cache
from discrel.errors import DiscrelError, require_choice

VERSION = "3.8.0"
# The package, and the SHA-256 of its conda-forge build.
MODELS = {
    "en": ("en_core_web_sm", "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121"),
    "fr": ("fr_core_news_md", "39a8d255a1a028cd8e29317a53837d66669e72609676aedfe171bcf4229d5cab"),
}


def model_version(language: str) -> str:
    """What a parse depends on besides the text, for cache keys."""
    return f"{model_folder(language).name}, spaCy {metadata.version('spacy')}"


def model_folder(language: str) -> Path:
    require_choice("language", language, MODELS)
    package, sha256 = MODELS[language]
    installed = util.find_spec(package)
    if installed and installed.origin:
        return Path(installed.origin).parent / f"{package}-{metadata.version(package)}"
    folder = cache.entry(package, sha256[:20], lambda draft: _download(package, sha256, draft))
    return folder / "site-packages" / package / f"{package}-{VERSION}"


def _download(package: str, sha256: str, folder: Path) -> None:
    from rattler import Client, Gateway
    from rattler.package_streaming import download_and_extract

    async def fetch(index_folder: str) -> None:
        wanted = f"spacy-model-{package}=={VERSION}"
        (builds,) = await Gateway(Path(index_folder)).query(
            ["conda-forge"], ["noarch"], [wanted], recursive=False
        )
        url = {build.sha256: build.url for build in builds}[bytes.fromhex(sha256)]
        await download_and_extract(Client(), url, folder, bytes.fromhex(sha256))

    try:
        # A notebook's own event loop is already running, so this one gets a thread.
        with tempfile.TemporaryDirectory() as index_folder, ThreadPoolExecutor(1) as thread:
            thread.submit(asyncio.run, fetch(index_folder)).result()
    except Exception as error:  # rattler's errors share no base class.
        raise DiscrelError(
            f"Cannot download the spaCy model {package} from conda-forge: {error}. "
            f"Install it yourself with `python -m spacy download {package}`."
        ) from error
