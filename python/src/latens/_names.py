"""Takes the caller's column names, ids and tags to the command line's text, and back."""

import json
import re
import unicodedata
from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

# The command line trims and composes text, and takes spreadsheets' quoting off it.
_FRAGILE = re.compile(r"""^$|[\x00-\x1f]|^[\s\u200b\ufeff]|[\s\u200b\ufeff]$|^="|^'[' ]*[-=+@]""")


def spell(name: object) -> str:
    """A text that the command line keeps as it is."""
    text = str(int(name) if isinstance(name, float) and name.is_integer() else name)
    is_kept = unicodedata.is_normalized("NFC", text) and not _FRAGILE.search(text)
    return text if is_kept else json.dumps(text)


@dataclass
class Names:
    """What the texts of one call stand for."""

    values: dict[str, Hashable] = field(default_factory=dict)  # Columns and tags, by text.
    ids: Any = None  # Each row's id, indexed by its text.
    layout: Any = None  # The caller's frame that holds the tags,
    tag_column: Hashable = None  # and where; None if each label has a column,
    rated: list[Hashable] = field(default_factory=list)  # or each annotator has one of these.

    def text(self, name: Hashable) -> str:
        self.values[text := spell(name)] = name
        return text

    def value(self, text: str) -> Hashable:
        return self.values.get(text, text or None)

    def cell(self, tags: Any) -> str | list[str] | None:
        """One row's tags to hand over. A string stays one, for the command line to split."""
        if pd.api.types.is_list_like(tags):
            return [self.text(tag) for tag in tags if pd.notna(tag)]
        return tags if isinstance(tags, str) else None if pd.isna(tags) else [self.text(tags)]

    def tags(self, cell: str) -> list[Hashable]:
        """One row's tags in a result."""
        texts = json.loads(cell) if re.match(r'\[(".*")?]$', cell) else cell.split(";")
        return [self.value(text) for text in texts if text]
