"""The quick way to find false tags in Python: untuned 5-fold logistic regression, then cleanlab.

usage: clean_csv.py TABLE.csv OUT.csv
The table has numeric features and a column "tags", joined by semicolons.
"""

import sys
import warnings

import numpy as np
import pandas as pd
from cleanlab.multilabel_classification.filter import find_multilabel_issues_per_class
from cleanlab.multilabel_classification.rank import get_label_quality_scores_per_class
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_predict
from sklearn.multiclass import OneVsRestClassifier
from sklearn.preprocessing import StandardScaler

warnings.simplefilter("ignore")
table = pd.read_csv(sys.argv[1])
tags = table.pop("tags").fillna("").str.get_dummies(";")
features = StandardScaler().fit_transform(table)
learner = OneVsRestClassifier(LogisticRegression())
chances = cross_val_predict(learner, features, tags, cv=5, method="predict_proba")
sets = [np.flatnonzero(row).tolist() for row in tags.to_numpy()]
issues = find_multilabel_issues_per_class(sets, chances, n_jobs=1)
quality = get_label_quality_scores_per_class(sets, chances)
pd.DataFrame(np.hstack([quality, issues])).to_csv(sys.argv[2])
