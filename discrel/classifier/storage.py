"""A model's file: a zip archive of one JSON description and its numeric arrays. Opening it runs no code."""

import io
import json
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np

from discrel.errors import DiscrelError
from discrel.files.ownership import replacing

KIND = "discrel model"
FORMAT = 2
DESCRIPTION = "model.json"
# In the description, an array is replaced by a table with this one key, which names its file.
ARRAY = "$array"
# In bytes, once unpacked.
LARGEST_MODEL = 2_000_000_000

# Parsed JSON, whose values may also be arrays.
Stored: TypeAlias = dict[str, Any]


def write_model(content: Mapping[str, object], path: Path, *, force: bool = False) -> None:
    """Write a model's description and arrays. The same content always gives the same bytes."""
    arrays: dict[str, bytes] = {}

    def set_aside(value: np.ndarray | np.generic) -> object:
        if isinstance(value, np.generic):
            return value.item()
        buffer = io.BytesIO()
        np.save(buffer, value, allow_pickle=False)
        name = f"arrays/{len(arrays)}.npy"
        arrays[name] = buffer.getvalue()
        return {ARRAY: name}

    description = {"kind": KIND, "format": FORMAT, **content}
    text = json.dumps(description, default=set_aside, indent=1, ensure_ascii=False)
    members = {DESCRIPTION: text.encode(), **arrays}
    with replacing(path, force=force) as draft, zipfile.ZipFile(draft, "w") as archive:
        for name, data in members.items():
            # A plain name would give the member today's date.
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)


def read_model(path: Path) -> Stored:
    """Read what `write_model` was given, in the present format. The archive's checksums catch damage."""
    if not path.is_file():
        raise DiscrelError(f"Not a file: {path}. `discrel train` makes a model.")
    try:
        with zipfile.ZipFile(path) as archive:
            content = _read_description(archive, path)
        if content["format"] == 1:
            content["features"] = _features_from_format_1(content["features"])
    except DiscrelError:
        raise
    except Exception as error:  # Those of zipfile, zlib, json and NumPy share no narrower class.
        raise DiscrelError(f"{path} is damaged, or is no discrel model: {error}") from error
    return content


def _read_description(archive: zipfile.ZipFile, path: Path) -> Stored:
    if sum(member.file_size for member in archive.infolist()) > LARGEST_MODEL:
        raise ValueError(f"it unpacks to over {LARGEST_MODEL // 10**9} GB")

    # The format is checked first, since a newer one may store its arrays in another way.
    text = archive.read(DESCRIPTION)
    head = json.loads(text)
    if head["kind"] != KIND:
        raise ValueError("it describes something else")
    if head["format"] > FORMAT:
        raise DiscrelError(
            f"{path} is a model of format {head['format']}, from a newer discrel. This one reads "
            f"formats up to {FORMAT}. Upgrade discrel."
        )

    def with_array(entry: dict[str, str]) -> object:
        if entry.keys() != {ARRAY}:
            return entry
        return np.load(io.BytesIO(archive.read(entry[ARRAY])), allow_pickle=False)

    return json.loads(text, object_hook=with_array)


def _features_from_format_1(features: Stored) -> Stored:
    """Keep the fields of the features' own kind. Format 1 stored those of every kind."""
    kind = features["kind"]
    if kind == "braud-denis":
        return {"kind": kind, "columns": features["columns"]}
    if kind == "encoder":
        return {
            "kind": kind,
            "encoder": features["encoder"],
            "layer_norm_digest": features["weights_digest"],
            "cloze_words": features["cloze_words"],
        }
    return {"kind": kind}
