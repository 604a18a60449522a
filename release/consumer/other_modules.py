"""Uses what a linked Java runtime could lack: vectors, the encoder, an old encoding, a server."""

import sys
import tempfile
import urllib.request
from pathlib import Path

import latens

ROWS = [f"{word} {k},{word}" for k in range(60) for word in ("猫が寝る", "rain")]


class Visitor:
    """Opens the address that the review app prints, and then stops the app."""

    page = b""

    def write(self, address: str) -> None:
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        self.page = direct.open(address).read()
        raise KeyboardInterrupt


with tempfile.TemporaryDirectory() as folder:
    (data := Path(folder, "data.csv")).write_text("\n".join(["text,tags", *ROWS]), "euc_jp")
    options = {"text": "text", "encoding": "EUC-JP", "method": "ridge", "quiet": True}
    result = latens.clean(data, out=Path(folder, "out"), encoder="bundled", **options)
    assert set(result.labels["label"]) == {"猫が寝る", "rain"}
    assert not any("--add-modules" in notice for notice in result.summary["notices"])
    sys.stdout = visitor = Visitor()
    latens.review(data, out=Path(folder, "out"), no_open=True, **options)
    sys.stdout = sys.__stdout__
    assert b"<html" in visitor.page
