"""A linear SVM on the TF-IDF of a table with the columns text and tags.

usage: svm_tags.py FILE TRAINED TESTED
Prints the ranking average precision and the macro F1 on the last TESTED rows, after training on the
first TRAINED.
"""

import sys
import warnings

import pandas as pd
from sklearn import metrics
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.multiclass import OneVsRestClassifier
from sklearn.svm import LinearSVC


def main(path: str, trained: int, tested: int) -> None:
    table = pd.read_csv(path, dtype=str, keep_default_na=False)
    tags = table["tags"].str.get_dummies(";").to_numpy(bool)
    tags = tags[:, tags[:trained].any(axis=0)]
    words = TfidfVectorizer(ngram_range=(1, 2), min_df=2, sublinear_tf=True)
    features = words.fit(table["text"][:trained]).transform(table["text"])
    svm = OneVsRestClassifier(LinearSVC(random_state=1)).fit(features[:trained], tags[:trained])
    margins, truth = svm.decision_function(features[-tested:]), tags[-tested:]
    rows, labels = truth.any(axis=1), truth.any(axis=0)
    print(f"{metrics.label_ranking_average_precision_score(truth[rows], margins[rows]):.3f}")
    print(f"{metrics.f1_score(truth[:, labels], margins[:, labels] > 0, average='macro'):.3f}")


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    main(sys.argv[1], int(sys.argv[2]), int(sys.argv[3]))
