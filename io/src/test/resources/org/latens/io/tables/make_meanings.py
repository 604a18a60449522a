"""Writes the Parquet files whose footers say what columns mean. Run it here.

It needs pandas, pyarrow, polars and datasets.
"""

import datasets
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq

TIERS = ["iron", "bronze", "sílver", "gold"]
tiers = ["gold", "bronze", "sílver", "gold"]
sizes = [0.5, 1.5, 0.25, 2.0]
pd.DataFrame(
    {
        "size": sizes,
        "tier": pd.Categorical(tiers, TIERS, ordered=True),
        "zone": pd.Categorical([3, 1, 3, 2]),
        "label": [1, 2, 1, 2],
    },
    pd.Index([70, 30, 50, 10], name="sku"),
).to_parquet("pandas.parquet", row_group_size=2)
pl.DataFrame(
    {"size": sizes, "tier": pl.Series(tiers, dtype=pl.Enum(TIERS)), "label": [1, 2, 1, 2]}
).write_parquet("polars.parquet")
codes = pa.array([TIERS.index(tier) for tier in tiers], pa.int8())
ordered = pa.DictionaryArray.from_arrays(codes, TIERS, ordered=True)
pq.write_table(pa.table({"size": sizes, "tier": ordered, "label": [1, 2, 1, 2]}), "arrow.parquet")

features = {
    "size": datasets.Value("float64"),
    "digit": datasets.ClassLabel(names=["0", "1", "2"]),
    "animal": datasets.ClassLabel(names=["tench, Tinca tinca", "[cat]", "dog"]),
    "moods": datasets.List(datasets.ClassLabel(names=["joy", "1", "fear"])),
    "rude": datasets.ClassLabel(names=["polite", "rude"]),
}
rows = {
    "size": sizes,
    "digit": [2, 0, 2, 1],
    "animal": [0, 1, 2, -1],
    "moods": [[0, 2], [1], [], [2]],
    "rude": [0, 1, 1, 0],
}
datasets.Dataset.from_dict(rows, datasets.Features(features)).to_parquet("datasets.parquet")
