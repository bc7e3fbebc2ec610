"""Where an encoder's files are: in a user's folder, or in the local cache of the Hugging Face hub.

This module imports neither PyTorch nor Transformers, which take seconds to load.
"""

from pathlib import Path
from typing import NamedTuple

from huggingface_hub import snapshot_download, try_to_load_from_cache
from huggingface_hub.utils import disable_progress_bars

from discrel.errors import DiscrelError

SETTINGS = ["config.json", "tokenizer_config.json", "special_tokens_map.json", "added_tokens.json"]
VOCABULARIES = ["tokenizer.json", "vocab.txt", "vocab.json", "merges.txt", "sentencepiece.bpe.model"]
# In order of preference. Weights may also come in shards, which an index lists.
WEIGHTS = {"model.safetensors": "model-*.safetensors", "pytorch_model.bin": "pytorch_model-*.bin"}


class EncoderFiles(NamedTuple):
    """A local folder that holds an encoder, and its commit on the hub, which a user's own folder lacks."""

    folder: Path
    revision: str | None


def locate_encoder(name: str, revision: str | None = None) -> EncoderFiles:
    """Find an encoder's files, and download them if this machine lacks them.

    `name` is a folder or a name on the hub. `revision` is a commit, a tag or a branch there. The hub is
    never asked about an encoder that is cached, so that one loads at once without a network.
    """
    if revision is None and Path(name).is_dir():
        return EncoderFiles(Path(name).resolve(), None)
    try:
        folder = _cached(name, revision) or _download(name, revision)
    # The hub also lets its HTTP library's errors through, when a download breaks off.
    except Exception as error:
        raise DiscrelError(
            f"Cannot load the encoder {name}: it is no folder, and the Hugging Face hub did not supply it. "
            f"{error}"
        ) from error
    # The cache names each snapshot after its commit.
    return EncoderFiles(folder, folder.name)


def _cached(name: str, revision: str | None) -> Path | None:
    """Return the cached snapshot, unless a download or another program left it incomplete."""
    config = try_to_load_from_cache(name, "config.json", revision=revision)
    if not isinstance(config, str):
        return None
    folder = Path(config).parent
    has_vocabulary = any((folder / file).exists() for file in VOCABULARIES)
    return folder if has_vocabulary and _has_weights(folder) else None


def _download(name: str, revision: str | None) -> Path:
    """Fetch the tokenizer, and one of the formats in which the hub keeps the weights."""
    disable_progress_bars()
    folder = Path(snapshot_download(name, revision=revision, allow_patterns=SETTINGS + VOCABULARIES))
    for whole, shards in WEIGHTS.items():
        # The files that `_has_weights` looks for come last, so they mark a finished download.
        for patterns in ([shards], [whole, f"{whole}.index.json"]):
            # The hub warns unless some file matches, and the configuration always does.
            snapshot_download(name, revision=folder.name, allow_patterns=["config.json", *patterns])
        if _has_weights(folder):
            break
    return folder


def _has_weights(folder: Path) -> bool:
    return any((folder / file).exists() or (folder / f"{file}.index.json").exists() for file in WEIGHTS)
