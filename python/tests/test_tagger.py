import pickle

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import latens

X = np.random.default_rng(1).normal(size=(150, 3))


def test_it_works_in_a_pipeline_under_cross_validation():
    pipeline = make_pipeline(StandardScaler(), latens.Tagger()).set_params(tagger__method="ridge")
    assert clone(pipeline).get_params()["tagger__method"] == "ridge"
    assert cross_val_score(pipeline, X, (X > 0).astype(int), cv=2, scoring="f1_micro").min() > 0.85


def test_classes_survive_a_pickle():
    y = np.where(X[:, 0] > 0, 10, 9)
    tagger = pickle.loads(pickle.dumps(latens.Tagger(method="ridge").fit(X, y)))
    assert list(tagger.classes_) == [9, 10]
    assert tagger.score(X, y) > 0.9


def test_it_must_be_fitted():
    with pytest.raises(NotFittedError):
        latens.Tagger().predict(X)
