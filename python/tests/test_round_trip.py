"""Seeded tables of every column type, with tags in every form, come back as they went in."""

import datetime as dt
from decimal import Decimal

import datasets
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import latens

ROWS, FALSE_ROWS = 60, [3, 17, 41]
NAMES = ["NA x", "é猫", "=1+1"]
START = dt.datetime(2024, 3, 25)
COLUMNS = {
    "int8": (pa.int8(), lambda k: k - 3),
    "int64": (pa.int64(), lambda k: 2**62 + k),
    "uint64": (pa.uint64(), lambda k: 2**64 - 1 - k),
    "float32": (pa.float32(), lambda k: k / 10),
    "float64": (pa.float64(), lambda k: k / 3),
    "decimal": (pa.decimal128(20, 2), lambda k: Decimal(k) / 4),
    "boolean": (pa.bool_(), lambda k: k > 2),
    "text": (pa.string(), lambda k: ["007", " a", "NA", "", 'q"\\\n', "e\u0301"][k]),
    "category": (pa.dictionary(pa.int8(), pa.string()), lambda k: "zyxwvu"[k]),
    "date": (pa.date32(), lambda k: START.date() + dt.timedelta(k)),
    "time": (pa.time64("us"), lambda k: dt.time(k, 30)),
    "instant": (pa.timestamp("ns", "Europe/Berlin"), lambda k: START + dt.timedelta(k, 5)),
    "duration": (pa.duration("us"), lambda k: dt.timedelta(seconds=k + 0.5)),
    "vector": (pa.list_(pa.float32()), lambda k: [k / 10, 1 / (k + 1)]),
    "record": (
        pa.struct({"n": pa.int64(), "s": pa.string()}),
        lambda k: {"n": k, "s": "ab"[k % 2]},
    ),
}


def in_column(kind, value):
    return lambda classes: {"tags": pa.array([value(k) for k in classes], kind)}


def in_flags(kind, values):
    return lambda classes: {
        f"tag_{j}": pa.array([values[k == j] for k in classes], kind) for j in range(3)
    }


FORMS = {
    "names": in_column(pa.string(), lambda k: NAMES[k]),
    "joined": in_column(pa.string(), lambda k: f"{'abc'[k]}1; {'abc'[k]}2"),
    "categories": in_column(pa.dictionary(pa.int8(), pa.string()), lambda k: NAMES[k]),
    "wide numbers": in_column(pa.int64(), lambda k: 2**60 + k),
    "floats": in_column(pa.float32(), float),
    "lists": in_column(pa.list_(pa.string()), lambda k: [f"{k};x", NAMES[k]]),
    "numbered lists": in_column(pa.list_(pa.int16()), lambda k: [k + 10, k + 20]),
    "multi-hot": in_column(pa.list_(pa.bool_()), lambda k: [k == j for j in range(3)]),
    "flags": in_flags(pa.bool_(), [False, True]),
    "signs": in_flags(pa.int8(), [-1, 1]),
    "decimal flags": in_flags(pa.decimal128(3, 1), [Decimal("0.0"), Decimal("1.0")]),
    "worded flags": in_flags(pa.string(), ["no", "yes"]),
}
KINDS = {
    "pandas": lambda table: table.to_pandas(types_mapper={pa.uint64(): pd.UInt64Dtype()}.get),
    "pandas on Arrow": lambda table: table.to_pandas(types_mapper=pd.ArrowDtype),
    "polars": pl.from_arrow,
    "Arrow": lambda table: table,
    "datasets": lambda table: datasets.Dataset(without_dictionaries(table)),
    "Parquet": lambda table: table,
}


def without_dictionaries(table):
    kinds = [pa.string() if pa.types.is_dictionary(kind) else kind for kind in table.schema.types]
    return table.cast(pa.schema(zip(table.column_names, kinds, strict=True)))


def tables(form, seed):
    """A table whose tags are false in a few rows, and the same without those faults."""
    rng = np.random.default_rng(seed)
    truth = np.arange(ROWS) % 3
    given = np.where(np.isin(np.arange(ROWS), FALSE_ROWS), (truth + 1) % 3, truth)
    columns = {f"x{j}": (truth == j) * 9 + rng.normal(size=ROWS) for j in range(3)}
    columns["id"] = 2**53 + np.arange(ROWS)
    for name in map(str, rng.choice(list(COLUMNS), 8, replace=False)):
        kind, value = COLUMNS[name]
        columns[name] = pa.array(
            [value(k) if k < 6 else None for k in rng.integers(7, size=ROWS).tolist()], kind
        )
    return (pa.table(columns | FORMS[form](classes.tolist())) for classes in (given, truth))


def as_arrow(table):
    if isinstance(table, pd.DataFrame):
        return pa.Table.from_pandas(table)
    return table.to_arrow() if isinstance(table, pl.DataFrame) else getattr(table, "data", table)


@pytest.mark.filterwarnings("ignore::latens.LatensWarning")
@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("form", FORMS)
def test_only_the_false_tags_change(form, kind, tmp_path):
    seed = [list(FORMS).index(form), list(KINDS).index(kind)]
    given, right = tables(form, seed)
    tags = right["tags"] if "tags" in right.column_names else [f"tag_{k % 3}" for k in range(ROWS)]
    gold = pa.table({"id": right["id"], "tags": tags})
    given, right = KINDS[kind](given), KINDS[kind](right)
    options = {"gold": gold, "method": "ridge", "no_model": True, "quiet": True}

    if kind == "Parquet":
        pq.write_table(given, tmp_path / "data.parquet")
        latens.clean(tmp_path / "data.parquet", out=tmp_path, **options)
        found = pq.read_table(tmp_path / "corrected.parquet")
        given = pq.read_table(tmp_path / "data.parquet")
    else:
        found = latens.clean(given, **options).corrected

    assert type(found) is type(given)
    assert as_arrow(found).schema.equals(as_arrow(given).schema)
    if isinstance(given, pd.DataFrame):
        assert list(found.dtypes) == list(given.dtypes)
    rows = zip(as_arrow(found).to_pylist(), as_arrow(right).to_pylist(), strict=True)
    for number, (row, expected) in enumerate(rows):
        if number in FALSE_ROWS and form == "lists":  # New tags come in the order of the labels.
            row["tags"], expected["tags"] = sorted(row["tags"]), sorted(expected["tags"])
        assert row == expected
