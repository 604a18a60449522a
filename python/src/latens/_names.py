"""Takes the caller's column names, ids and tags to the command line's text, and back."""

import json
import re
import unicodedata
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import is_list_like

# The command line trims and composes text, and takes spreadsheets' quoting off it.
_FRAGILE = re.compile(r"""^$|[\x00-\x1f]|^[\s\u200b\ufeff]|[\s\u200b\ufeff]$|^="|^'[' ]*[-=+@]""")
_FLAG_TYPES = int | float | np.number | np.bool_ | Decimal


def spell(name: Any) -> str:
    """A text that the command line keeps as it is."""
    is_whole = isinstance(name, float | np.floating | Decimal) and float(name).is_integer()
    text = str(int(name) if is_whole else name)
    is_kept = unicodedata.is_normalized("NFC", text) and not _FRAGILE.search(text)
    return text if is_kept else json.dumps(text)


def is_multi_hot(cells: Iterable[Any]) -> bool:
    """Whether each list has a 0 or 1 for every label, and so names none."""
    lengths = set()
    for cell in cells:
        if is_list_like(cell, allow_sets=False):
            if not all(isinstance(k, _FLAG_TYPES) and k in (0, 1) for k in cell):
                return False
            lengths.add(len(cell))
        elif is_list_like(cell) or pd.notna(cell):
            return False
    return len(lengths - {0}) == 1 and max(lengths) > 1


def holds_objects(cells: Iterable[Any]) -> bool:
    """Whether the tags are inside dicts, as labelling tools keep them."""
    items = (
        next(iter(cell), None) if isinstance(cell, list | np.ndarray) else cell for cell in cells
    )
    return any(isinstance(item, Mapping) for item in items)


@dataclass
class Names:
    """What the texts of one call stand for."""

    values: dict[str, Hashable] = field(default_factory=dict)  # Columns and tags, by text.
    ids: Any = None  # Each row's id, indexed by its text.
    original: Any = None  # The caller's table that holds the tags,
    layout: Any = None  # the same as a pandas frame,
    tag_column: Hashable = None  # and where; None if each label has a column,
    rated: list[Hashable] = field(default_factory=list)  # or each annotator has one of these.
    are_classes: bool = False  # Whether a string among the tags is one name, never to be split.

    def text(self, name: Hashable) -> str:
        self.values[text := spell(name)] = name
        return text

    def value(self, text: str) -> Hashable:
        return self.values.get(text, text or None)

    def cells(self, column: pd.Series) -> list[Any]:
        """Each row's tags to hand over. A string stays one, for the command line to split."""
        cells = column.tolist()
        if is_multi_hot(cells):
            flags = [[int(k) for k in cell] if is_list_like(cell) else [] for cell in cells]
            self.values.update({str(k): k for k in range(max(map(len, flags)))})
            return [row or None for row in flags]
        if holds_objects(cells):
            return [cell if is_list_like(cell) else None for cell in cells]
        return [self._cell(cell) for cell in cells]

    def _cell(self, tags: Any) -> str | list[str] | None:
        if is_list_like(tags):
            return [self.text(tag) for tag in tags if pd.notna(tag)]
        if isinstance(tags, str) and not (self.are_classes and tags):
            return tags
        return None if pd.isna(tags) else [self.text(tags)]

    def tags(self, cell: str) -> list[Hashable]:
        """One row's tags in a result."""
        texts = json.loads(cell) if re.match(r'\[(".*")?]$', cell) else cell.split(";")
        return [self.value(text) for text in texts if text]
