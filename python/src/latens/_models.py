"""The pretrained models for pictures and text."""

from pathlib import Path

import pandas as pd

from latens import _java


def models() -> pd.DataFrame:
    """The named models, and which of them are on this machine."""
    with _java.call() as java:
        text = java.run(["models", "list"], quiet=True)
    header, *rows = (line.split(maxsplit=5) for line in text.splitlines())
    return pd.DataFrame(rows, columns=header).astype({"megabytes": int})


def get_model(name: str, *, quiet: bool = False) -> Path:
    """Fetches a named model from the Hugging Face hub, unless it is there, and returns its folder.

    Nothing else in this package uses the network.
    """
    with _java.call() as java:
        return Path(java.run(["models", "get", name], quiet))
