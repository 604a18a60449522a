import struct
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import latens

TINY = Path(__file__).resolve().parents[2] / "encoder/src/test/resources/tiny/dinov2"
pytestmark = pytest.mark.filterwarnings("ignore:with only 40 rows")


def bitmap(row):
    """A noisy BMP of 8 x 8 pixels, which is blue in even rows and red in odd ones."""
    pixels = np.random.default_rng(row).integers(0, 90, (64, 3), dtype=np.uint8)
    pixels[:, 2 * (row % 2)] += 160
    return struct.pack("<2sI4xIIiiHH24x", b"BM", 246, 54, 40, 8, 8, 1, 24) + pixels.tobytes()


@pytest.fixture
def labels():
    return ["red" if row % 2 or row == 4 else "blue" for row in range(40)]


def test_a_folder_of_classes(tmp_path, labels):
    for row, label in enumerate(labels):
        (tmp_path / label).mkdir(exist_ok=True)
        (tmp_path / label / f"{row}.bmp").write_bytes(bitmap(row))
    result = latens.clean(tmp_path, image_encoder=TINY, quiet=True)
    assert list(result.review[["id", "replacement"]].iloc[0]) == ["red/4.bmp", "blue"]
    assert list(result.corrected) == ["id", "image", "label"]
    paths = pd.DataFrame({"file": [tmp_path / "blue/2.bmp", tmp_path / "red/5.bmp"]})
    assert list(result.model.predict(paths, image_encoder=TINY)) == ["blue", "red"]


@pytest.mark.filterwarnings("ignore:.*row 39 has none")
def test_pictures_in_memory(labels):
    cells = [{"bytes": bitmap(row), "path": None} for row in range(40)]
    frame = pd.DataFrame({"photo": [*cells[:-1], None], "label": labels})
    with pytest.warns(latens.LatensWarning) as heard:
        result = latens.clean(frame, image_encoder=TINY, quiet=True)
    assert any("row 39 has none" in str(warning.message) for warning in heard)
    assert result.review.index[0] == 4
    assert result.corrected["photo"][0] == cells[0]
    again = result.judge(cut=0.9)
    assert list(again.review["probability"]) == list(result.review["probability"])
