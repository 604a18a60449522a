"""`cleaned` and `corrected`: the caller's table, in which only the tags that changed differ."""

import json
import unicodedata
from collections.abc import Hashable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype, is_list_like

from latens._files import read_cells
from latens._frames import with_columns
from latens._names import Names, holds_objects, is_multi_hot, spell


def retagged(path: Path, names: Names, single: bool) -> Any:
    """`single` says that a row has one class."""
    if names.layout is None:
        return pd.DataFrame(read_cells(path))
    column, labels = names.tag_column, read_cells(path.with_name("labels.csv"))["label"]
    cells = read_cells(path, {"tags", *labels} if column is None else {spell(column)})
    count = len(next(iter(cells.values())))  # Ratings may have become one row for each id.
    rows = np.flatnonzero(~names.ids.index.duplicated() | (count == len(names.ids)))
    frame = names.layout if count == len(names.ids) else names.layout.iloc[rows]
    sets = [names.tags(cell) for cell in cells.get("tags", [])] if column is None else []
    columns: dict[Hashable, list[Any]] = {}
    if column is not None:
        columns[column] = _tags_like(frame[column], cells[spell(column)], names, single)
    elif not names.rated and all(names.value(label) in frame for label in labels):
        for text, label in zip(labels, map(names.value, labels), strict=True):
            flags = cells.get(text) or _flag_texts(frame[label], [label in tags for tags in sets])
            columns[label] = _flags_like(frame[label], flags)
    elif names.rated and single and all(len(tags) <= 1 for tags in sets):
        columns["tags"] = [tags[0] if tags else None for tags in sets]
    else:
        columns["tags"] = sets
    return with_columns(names.original, rows, columns)


def _tags_like(given: pd.Series, cells: list[str], names: Names, single: bool) -> list[Any]:
    """Tags in the form in which they were given: delimited strings, lists, flags or classes."""
    pairs = list(zip(given.tolist(), cells, strict=True))
    if infer_dtype(given.astype(object)) == "string" and not names.are_classes:
        nothing = None if single or given.dtype == "category" else ""
        return [old if _text(old) == new else new or nothing for old, new in pairs]
    if holds_objects(given):
        return [json.loads(new) if new else old for old, new in pairs]
    sample = next((old for old, _ in pairs if is_list_like(old) and len(old)), None)
    if sample is not None and is_multi_hot(given):
        kind = type(next(iter(sample)))
        return [
            _sequence_like(sample, list(map(kind, json.loads(new)))) if new else old
            for old, new in pairs
        ]
    sets = [names.tags(cell) for cell in cells]
    if sample is None and any(len(tags) > 1 for tags in sets):
        return sets
    news = ((*tags, None)[0] if sample is None else _sequence_like(sample, tags) for tags in sets)
    return [
        old if _set(old) == _set(new) else new for (old, _), new in zip(pairs, news, strict=True)
    ]


def _text(cell: Any) -> str:
    """As the command line repeats it."""
    return "" if pd.isna(cell) else unicodedata.normalize("NFC", cell).strip()


def _set(cell: Any) -> set[Hashable]:
    return {tag for tag in (cell if is_list_like(cell) else [cell]) if pd.notna(tag)}


def _sequence_like(sample: Any, items: list[Any]) -> Any:
    if isinstance(sample, np.ndarray):
        return np.array(items, sample.dtype.type)
    return type(sample)(items) if isinstance(sample, tuple | set | frozenset) else items


def _flag_texts(given: pd.Series, flags: list[bool]) -> list[str]:
    """A label's column as the command line would rewrite it: 1, and its own 0 or -1."""
    values = set(given.dropna())
    low = "-1" if -1 in values and 0 not in values else "0"
    return [
        "1" if flag else "" if pd.isna(old) else "-1" if old == -1 else low
        for old, flag in zip(given.tolist(), flags, strict=True)
    ]


def _flags_like(given: pd.Series, cells: list[str]) -> list[Any]:
    values = given.dropna().drop_duplicates().tolist()
    pairs = zip(given.tolist(), cells, strict=True)
    if any(isinstance(value, str) for value in values):
        return [old if _text(old) == new else new or None for old, new in pairs]
    kind = type(values[0]) if values else int
    flags = {float(value): value for value in (kind(0), kind(1), *values)}
    return [flags[float(new)] if new else old if pd.isna(old) else None for old, new in pairs]
