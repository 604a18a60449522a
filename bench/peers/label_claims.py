"""cleanlab on tuned, cross-validated logistic regression, or on outside scores.

Each line of input names a request in JSON and, after a tab, the file for its answer: a line of
beliefs in the labels for each row, and then a line of corrected labels, as 0 and 1, for each row.
"""

import json
import sys
import warnings
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from cleanlab.filter import find_label_issues
from cleanlab.multiannotator import get_label_quality_multiannotator
from cleanlab.multilabel_classification.filter import find_multilabel_issues_per_class
from numpy.typing import NDArray
from scipy import sparse
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import KFold
from sklearn.preprocessing import MaxAbsScaler, StandardScaler

Array = NDArray[Any]
Features = Array | sparse.csr_matrix
Request = dict[str, Any]
STRENGTHS = [0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30]
LEAST = 1e-6


def features_of(request: Request) -> Features:
    if request["texts"]:
        words = TfidfVectorizer(ngram_range=(1, 2), min_df=2, sublinear_tf=True)
        texts = [[text or "" for text in column] for column in request["texts"]]
        return sparse.hstack([words.fit_transform(column) for column in texts]).tocsr()
    row, column, value = np.array(request["numbers"], dtype=float).T
    shape = len(request["given"]), request["columns"]
    numbers = sparse.csr_matrix(
        (np.nan_to_num(value), (row.astype(int), column.astype(int))), shape
    )
    if numbers.nnz > shape[0] * shape[1] / 4:
        return StandardScaler().fit_transform(numbers.toarray())
    return MaxAbsScaler().fit_transform(numbers)


def predict(seen: Features, tags: Array, unseen: Features, strength: float, one: bool) -> Array:
    model = LogisticRegression(C=strength, max_iter=200)
    chances = np.tile(tags.mean(axis=0), (unseen.shape[0], 1))
    if one:
        labelled = tags.any(axis=1)
        model.fit(seen[labelled], tags[labelled].argmax(axis=1))
        chances[:, model.classes_] = model.predict_proba(unseen)
    else:
        for label in np.flatnonzero(tags.any(axis=0) & ~tags.all(axis=0)):
            chances[:, label] = model.fit(seen, tags[:, label]).predict_proba(unseen)[:, 1]
    return np.clip(chances, LEAST, 1 - LEAST)


def held_out(features: Features, tags: Array, one: bool) -> Array:
    """The penalty is weakened until the first fold's log loss rises."""
    folds = list(KFold(5, shuffle=True, random_state=1).split(tags))
    chances = np.zeros(tags.shape)
    train, test = folds[0]
    best, least = STRENGTHS[0], np.inf
    for strength in STRENGTHS:
        tried = predict(features[train], tags[train], features[test], strength, one)
        loss = -np.log(np.where(tags[test], tried, 1 if one else 1 - tried)).mean()
        if loss > least:
            break
        best, least, chances[test] = strength, loss, tried
    for train, test in folds[1:]:
        chances[test] = predict(features[train], tags[train], features[test], best, one)
    return chances


def corrected_tags(tags: Array, chances: Array) -> Array:
    used = tags.any(axis=0)
    sets = [np.flatnonzero(row).tolist() for row in tags[:, used]]
    corrected = tags.copy()
    corrected[:, used] ^= find_multilabel_issues_per_class(sets, chances[:, used], n_jobs=1)
    return corrected


def corrected_classes(tags: Array, chances: Array, ratings: list[Any]) -> Array:
    """A flagged row gets the model's class. Ratings get CROWDLAB's consensus."""
    rows = np.flatnonzero(tags.any(axis=1))
    known = chances[rows] / chances[rows].sum(axis=1, keepdims=True)
    if ratings:
        votes = pd.DataFrame([{who: tag[0] for who, tag in ratings[row] if tag} for row in rows])
        result = get_label_quality_multiannotator(
            votes, known, return_detailed_quality=False, return_annotator_stats=False, verbose=False
        )
        classes = result["label_quality"]["consensus_label"].to_numpy(int)
    else:
        given = tags[rows].argmax(axis=1)
        classes = np.where(find_label_issues(given, known, n_jobs=1), known.argmax(axis=1), given)
    corrected = np.zeros_like(tags)
    corrected[rows, classes] = True
    return corrected


def flags(sets: list[list[int]], labels: int) -> Array:
    return np.array([np.isin(np.arange(labels), row) for row in sets]).reshape(-1, labels)


def answer(request: Request) -> Array:
    labels, one, ratings = request["labels"], request["one_class"], request["ratings"]
    tags = flags(request["given"], labels)
    scores = request["scores"]
    chances = np.array(scores) if scores else held_out(features_of(request), tags, one)
    corrected = corrected_classes(tags, chances, ratings) if one else corrected_tags(tags, chances)
    # cleanlab's quality of a label is this probability. Among ratings, it counts as one more vote.
    for row, given in enumerate(ratings):
        votes = flags([tag for _, tag in given if tag or not one], labels)
        chances[row] = (chances[row] + votes.sum(axis=0)) / (1 + len(votes))
    return np.vstack([chances, corrected])


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    pipe, sys.stdout = sys.stdout, sys.stderr
    for line in sys.stdin:
        source, target = line.rstrip("\n").split("\t")
        np.savetxt(target, answer(json.loads(Path(source).read_text("utf-8"))), "%.7g")
        print(file=pipe, flush=True)
