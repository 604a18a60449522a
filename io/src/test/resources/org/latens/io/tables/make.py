"""Writes the files of this folder with pandas, pyarrow and openpyxl. Run it here."""

import datetime as dt
import uuid
from decimal import Decimal

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

ROWS = 24
rng = np.random.default_rng(1)
frame = pd.DataFrame(
    {
        "id": [f"{row:03d}" for row in range(ROWS)],
        "size": rng.normal(size=ROWS).round(6),
        "plays": rng.integers(0, 900, ROWS),
        "member": rng.random(ROWS) < 0.5,
        "town": pd.Categorical(rng.choice(["Malmö", "Rio; old", "東京"], ROWS)),
        "seen": pd.date_range("2024-01-01", periods=ROWS, freq="37h"),
        "emb": [list(map(float, row)) for row in rng.normal(size=(ROWS, 3)).round(4)],
        "tags": [["a, b", "café", "😀"][row % 3 : row % 4] for row in range(ROWS)],
    }
)
frame.loc[2, "size"] = frame.loc[3, "town"] = None
frame.to_csv("same.csv", index=False)
frame.to_excel("same.xlsx", index=False)
frame.to_json("same.jsonl", orient="records", lines=True, date_format="iso")
frame.to_json("same.json", orient="records", date_format="iso")
frame.to_parquet("same.parquet")
frame.to_parquet("same-zstd.parquet", compression="zstd", data_page_version="2.0")
frame.to_parquet("same-gzip.parquet", compression="gzip", row_group_size=15)
frame.to_parquet("same-lz4.parquet", compression="lz4", use_dictionary=False)
frame.to_parquet(
    "same-plain.parquet",
    compression=None,
    use_deprecated_int96_timestamps=True,
    use_compliant_nested_type=False,
    write_page_checksum=True,
)
frame[["size"]].to_parquet("brotli.parquet", compression="brotli")

types = {
    "u32": pa.array([4_000_000_000, None], pa.uint32()),
    "u64": pa.array([2**64 - 1, 1], pa.uint64()),
    "f16": pa.array(np.array([0.5, -2], np.float16)),
    "f32": pa.array([0.1, float("nan")], pa.float32()),
    "price": pa.array([Decimal("-4.20"), Decimal("0.05")], pa.decimal128(20, 2)),
    "day": [dt.date(1969, 12, 31), None],
    "time": [dt.time(10, 30), None],
    "stamp": pa.array([1_700_000_000_123, None], pa.timestamp("ms", "UTC")),
    "key": pa.array([uuid.UUID(int=1).bytes, None], pa.uuid()),
    "image": [b"\x89PNG\xff", None],
    "nothing": pa.nulls(2),
    "counts": pa.array([[("k", 1)], []], pa.map_(pa.string(), pa.int8())),
    "meta": [{"source": "NA", "topics": [7, 9]}, None],
    "label": [3, 5],
}
schema = pa.table(types).schema
schema = schema.set(len(types) - 1, pa.field("label", pa.int64(), nullable=False))
pq.write_table(pa.table(types, schema), "types.parquet")
np.save("flags.npy", np.array([[1, 0, 1], [0, 0, 0], [0, 1, 0]], bool))
np.save("classes.npy", np.array([10, 2, 10]))
np.save("vectors.npy", np.array([[0.5, 1], [2, 3], [4, 5]], np.float32))
