"""Scores every tag with cleanlab, on tuned out-of-fold logistic regression.

usage: cleanlab_tags.py FILE...
Each FILE is multi-label LIBSVM text, with features and labels numbered from 0. FILE.scores gets
one line for each row, with the quality of each of its tags in ascending order of label.
"""

import sys
import warnings

import numpy as np
from cleanlab.multilabel_classification.rank import get_label_quality_scores_per_class
from sklearn.datasets import load_svmlight_file
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import KFold
from sklearn.preprocessing import MaxAbsScaler, StandardScaler

STRENGTHS = [0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30]


def scaled(features):
    if features.nnz > features.shape[0] * features.shape[1] / 4:
        return StandardScaler().fit_transform(features.toarray())
    return MaxAbsScaler().fit_transform(features)


def predict(features, tags, train, test, strength):
    fitted, unseen = features[train], features[test]
    columns = []
    for column in tags[train].T:
        if column.min() == column.max():
            columns.append(np.full(len(test), column.mean()))
        else:
            model = LogisticRegression(C=strength, max_iter=200).fit(fitted, column)
            columns.append(model.predict_proba(unseen)[:, 1])
    return np.clip(np.column_stack(columns), 1e-6, 1 - 1e-6)


def tuned_strength(features, tags, train, test):
    """Weakens the penalty until the held-out log loss rises."""
    best, least = STRENGTHS[0], np.inf
    for strength in STRENGTHS:
        chances = predict(features, tags, train, test, strength)
        loss = -np.log(np.where(tags[test], chances, 1 - chances)).mean()
        if loss > least:
            break
        best, least = strength, loss
    return best


def score(path):
    features, sets = load_svmlight_file(path, multilabel=True, zero_based=True)
    sets = [[int(label) for label in row] for row in sets]
    tags = np.zeros((len(sets), 1 + max(max(row, default=0) for row in sets)), dtype=bool)
    for row, labels in enumerate(sets):
        tags[row, labels] = True
    features = scaled(features)
    folds = list(KFold(5, shuffle=True, random_state=1).split(tags))
    strength = tuned_strength(features, tags, *folds[0])
    chances = np.zeros(tags.shape)
    for train, test in folds:
        chances[test] = predict(features, tags, train, test, strength)
    quality = get_label_quality_scores_per_class(sets, chances)
    with open(path + ".scores", "w", encoding="utf-8") as out:
        for row, labels in enumerate(sets):
            print(*quality[row, labels], file=out)


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    for name in sys.argv[1:]:
        score(name)
