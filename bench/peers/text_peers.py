"""cleanlab and a linear SVM on the TF-IDF of a tagged table. Prints one figure on each line.

usage: text_peers.py FILE TAG_COLUMN TEXT_COLUMNS [TRAINED TESTED]
With a column "truth": the AUC of false tags for cleanlab and the SVM, their average precision of
missing tags, and the F1 of the tags once cleanlab's issues are flipped. With two numbers: the SVM's
ranking average precision and macro F1 on the last TESTED rows, trained on the first TRAINED.
"""

import sys
import warnings

import numpy as np
import pandas as pd
from cleanlab.multilabel_classification.filter import find_multilabel_issues_per_class
from cleanlab.multilabel_classification.rank import get_label_quality_scores_per_class
from cleanlab_tags import predict, tuned_strength
from numpy.typing import NDArray
from scipy import sparse
from sklearn import metrics
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.model_selection import KFold
from sklearn.multiclass import OneVsRestClassifier
from sklearn.svm import LinearSVC

Flags = NDArray[np.bool_]


def tf_idf(table: pd.DataFrame, columns: list[str], fitted: int) -> sparse.csr_matrix:
    blocks = []
    for column in columns:
        words = TfidfVectorizer(ngram_range=(1, 2), min_df=2, sublinear_tf=True)
        blocks.append(words.fit(table[column][:fitted]).transform(table[column]))
    return sparse.hstack(blocks).tocsr()


def svm() -> OneVsRestClassifier:
    return OneVsRestClassifier(LinearSVC(random_state=1))


def judge(features: sparse.csr_matrix, tags: Flags, truth: Flags) -> list[float]:
    folds = list(KFold(5, shuffle=True, random_state=1).split(tags))
    strength = tuned_strength(features, tags, *folds[0])
    chances, margins = np.zeros(tags.shape), np.zeros(tags.shape)
    for train, test in folds:
        chances[test] = predict(features, tags, train, test, strength)
        margins[test] = svm().fit(features[train], tags[train]).decision_function(features[test])
    sets = [np.flatnonzero(row).tolist() for row in tags]
    quality = get_label_quality_scores_per_class(sets, chances)
    issues = find_multilabel_issues_per_class(sets, chances, n_jobs=1)
    return [
        metrics.roc_auc_score(truth[tags], quality[tags]),
        metrics.roc_auc_score(truth[tags], margins[tags]),
        metrics.average_precision_score(truth[~tags], -quality[~tags]),
        metrics.average_precision_score(truth[~tags], margins[~tags]),
        metrics.f1_score(truth, tags ^ issues, average="micro"),
    ]


def rank(features: sparse.csr_matrix, tags: Flags, trained: int, tested: int) -> list[float]:
    tags = tags[:, tags[:trained].any(axis=0)]
    margins = svm().fit(features[:trained], tags[:trained]).decision_function(features[-tested:])
    truth = tags[-tested:]
    rows, labels = truth.any(axis=1), truth.any(axis=0)
    return [
        metrics.label_ranking_average_precision_score(truth[rows], margins[rows]),
        metrics.f1_score(truth[:, labels], margins[:, labels] > 0, average="macro"),
    ]


def main(path: str, column: str, texts: str, *split: str) -> list[float]:
    table = pd.read_csv(path, dtype=str, keep_default_na=False)
    given = table[column].str.get_dummies(";").astype(bool)
    if split:
        trained, tested = map(int, split)
        return rank(tf_idf(table, texts.split(","), trained), given.to_numpy(), trained, tested)
    truth = table["truth"].str.get_dummies(";").astype(bool)[given.columns]
    return judge(tf_idf(table, texts.split(","), len(table)), given.to_numpy(), truth.to_numpy())


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    print(*main(*sys.argv[1:]), sep="\n")
