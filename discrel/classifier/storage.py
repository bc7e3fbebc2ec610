"""A model's file: a zip archive of one JSON description and its numeric arrays. Opening it runs no code."""

import io
import json
import zipfile
from pathlib import Path
from typing import Any

import numpy as np

from discrel.drafts import draft_folder
from discrel.errors import DiscrelError

KIND, FORMAT = "discrel model", 1
DESCRIPTION = "model.json"
# In bytes, once unpacked.
LARGEST_MODEL = 2_000_000_000


def write_model(content: dict[str, Any], path: Path) -> None:
    """The file is replaced only once all is written. The same content gives the same bytes."""
    files: dict[str, bytes] = {}

    def stored(value: np.ndarray | np.generic) -> Any:
        if isinstance(value, np.generic):
            return value.item()
        np.save(buffer := io.BytesIO(), value, allow_pickle=False)
        files[name := f"arrays/{len(files)}.npy"] = buffer.getvalue()
        return {"$array": name}

    text = json.dumps(
        {"kind": KIND, "format": FORMAT} | content, default=stored, indent=1, ensure_ascii=False
    )
    with draft_folder(path.parent) as draft:
        with zipfile.ZipFile(draft / "model", "w") as archive:
            for name, data in {DESCRIPTION: text.encode(), **files}.items():
                archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
        (draft / "model").replace(path)


def read_model(path: Path) -> dict[str, Any]:
    """What `write_model` was given. The archive's checksums catch any damage."""
    if not path.is_file():
        raise DiscrelError(f"Not a file: {path}. `discrel train` makes a model.")
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(each.file_size for each in archive.infolist()) > LARGEST_MODEL:
                raise ValueError(f"it unpacks to over {LARGEST_MODEL // 10**9} GB")

            def loaded(entry: dict[str, Any]) -> Any:
                is_array = entry.keys() == {"$array"}
                return (
                    np.load(io.BytesIO(archive.read(entry["$array"])), allow_pickle=False)
                    if is_array
                    else entry
                )

            text = archive.read(DESCRIPTION)
            if (head := json.loads(text))["kind"] != KIND:
                raise ValueError("it describes something else")
            if head["format"] > FORMAT:
                raise DiscrelError(
                    f"{path} is a model of format {head['format']}, from a newer discrel. This one reads "
                    f"format {FORMAT}. Upgrade discrel."
                )
            return json.loads(text, object_hook=loaded)
    except DiscrelError:
        raise
    except Exception as error:  # Those of zipfile, zlib, json and NumPy share no narrower class.
        raise DiscrelError(f"{path} is damaged, or is no discrel model: {error}") from error


def is_model(path: Path) -> bool:
    try:
        return bool(read_model(path))
    except DiscrelError:
        return False
