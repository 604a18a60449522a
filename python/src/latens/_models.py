"""The pretrained models for pictures and text."""

from pathlib import Path

import pandas as pd

from latens import _java
from latens._request import Request


def models() -> pd.DataFrame:
    """The named models, and which of them are on this machine."""
    with Request({}) as request:
        text = _java.run(request.folder, ["models", "list"], quiet=True)
    header, *rows = (line.split(maxsplit=5) for line in text.splitlines())
    return pd.DataFrame(rows, columns=header).astype({"megabytes": int})


def get_model(name: str, *, quiet: bool = False) -> Path:
    """Fetches a named model from the Hugging Face hub, unless it is there, and returns its folder.

    Nothing else in this package uses the network.
    """
    with Request({}) as request:
        return Path(_java.run(request.folder, ["models", "get", name], quiet))
