"""Pictures and sounds that a frame holds in memory: bytes, Hugging Face's dicts, or PIL images."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any


def holds_files(column: Any) -> bool:
    cell = next(iter(column.dropna()), None) if column.dtype == object else None
    is_pair = isinstance(cell, Mapping) and set(cell) == {"bytes", "path"}
    return is_pair or isinstance(cell, bytes) or hasattr(cell, "getbands")


def write_files(column: Any, folder: Path, name: str) -> list[str | None]:
    """Returns each row's path, relative to the folder unless it had a file of its own."""
    (folder / name).mkdir()
    return [_write(cell, folder, f"{name}/{row + 1}") for row, cell in enumerate(column)]


def _write(cell: Any, folder: Path, path: str) -> str | None:
    if isinstance(cell, Mapping):
        if cell["bytes"] is None:
            return cell["path"] and str(Path(cell["path"]).absolute())
        cell = cell["bytes"]
    if isinstance(cell, bytes):
        (folder / path).write_bytes(cell)
    elif hasattr(cell, "getbands"):
        plain = cell.convert("RGB") if cell.mode in ("CMYK", "YCbCr", "HSV", "F") else cell
        plain.save(folder / path, "PNG", exif=cell.getexif(), compress_level=1)
    else:
        return None
    return path
