"""The tagger as a scikit-learn estimator."""

from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype, is_list_like
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_is_fitted

from latens._files import read_cells
from latens._names import Names, spell
from latens._request import Request, as_table, as_tags


class Tagger(ClassifierMixin, BaseEstimator):
    """Learns from tags of which some are false. `options` are those of `latens labels train`.

    `y` is a 0/1 matrix, one class for each row, or each row's tags as a list or a string such as
    "a;b". `predict` answers with a matrix, classes or lists accordingly.
    """

    def __init__(self, **options: Any) -> None:
        self._options = options

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return dict(self._options)

    def set_params(self, **params: Any) -> "Tagger":
        self._options.update(params)
        return self

    def fit(self, X: Any, y: Any) -> "Tagger":
        rows, y = as_table(X), as_tags(y).reset_index(drop=True)
        if isinstance(rows, pd.DataFrame):  # Resampling repeats ids, and training needs none.
            rows = rows.drop(columns="id", errors="ignore").reset_index(drop=True)
        with Request({"quiet": True, **self._options}) as request:
            self.model_ = request.run("labels", "train", request.tagged(rows, y)).read_bytes()
        self.n_features_in_ = np.shape(X if hasattr(X, "toarray") else as_table(X))[1]
        if request.names.tag_column is None:
            return self._adopt(self.model_, request.names, list(y.columns), single=False)
        labels, cells = sorted(set(y["tags"].explode().dropna())), y["tags"].dropna()
        is_text = infer_dtype(cells.astype(object)) == "string"
        if is_text or any(spell(label).startswith("-") for label in labels):
            # The command line splits texts, and may take -1 for no label.
            labels = list(map(request.names.value, list(self._predict(rows[:1]))[1:]))
        known = set(labels)
        single = self._options.get("task") != "multi" and all(
            not is_list_like(cell) and (not is_text or cell in known or not cell) for cell in cells
        )
        return self._adopt(self.model_, request.names, labels, single)

    def predict_proba(self, X: Any, **options: Any) -> Any:
        """Each row's score for each of `classes_`. With one class to a row, they sum to 1."""
        cells = self._predict(X, **options)
        nothing = [0] * len(cells["id"])
        scores = np.array([cells.get(spell(k), nothing) for k in self.classes_], dtype=float).T
        return scores / scores.sum(axis=1, keepdims=True) if self._form == "classes" else scores

    def predict(self, X: Any, **options: Any) -> Any:
        """The tags that reach their thresholds, or each row's best class."""
        check_is_fitted(self)
        if self._form == "classes":
            return self.classes_[self.predict_proba(X, **options).argmax(axis=1)]
        sets = list(map(self._names.tags, self._predict(X, sets=True, **options)["tags"]))
        if self._form == "lists":
            return sets
        return np.array([[label in tags for label in self.classes_] for tags in sets], dtype=int)

    def save(self, path: str | PathLike[str]) -> None:
        """Writes the model file that the command line, Java and Spark read."""
        Path(path).write_bytes(self.model_)

    def _adopt(self, model: bytes, names: Names, labels: list[Any], single: bool) -> "Tagger":
        self.model_, self._names, self._form = model, Names(names.values), "matrix"
        if names.tag_column is not None or names.rated:
            cells = names.layout[names.rated or [names.tag_column]].to_numpy().flat
            single = single and not any(map(is_list_like, cells))
            self._form, labels = "classes" if single else "lists", sorted(labels)
        elif names.layout is None:  # The rows came from a file or a folder.
            self._form = "classes" if single else "lists"
        self.classes_ = pd.Index(labels, tupleize_cols=False).to_numpy()
        return self

    def _predict(self, X: Any, **options: Any) -> dict[str, list[str]]:
        check_is_fitted(self)
        if isinstance(X, pd.DataFrame):
            X = X.drop(columns="id", errors="ignore")
        shared = {name: self._options.get(name) for name in ("threads", "image_encoder")}
        with (
            Request({"quiet": True, **shared, **options}) as request,
            request.java.model(self.model_) as model,
        ):
            return read_cells(request.run("labels", "predict", model, request.features(X)))
