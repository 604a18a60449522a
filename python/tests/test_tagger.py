import pickle

import numpy as np
import polars as pl
import pytest
from sklearn.base import clone
from sklearn.exceptions import DataConversionWarning, NotFittedError
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import parametrize_with_checks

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


@pytest.mark.filterwarnings("ignore::latens.LatensWarning")
@parametrize_with_checks([latens.Tagger(method="ridge")])
def test_scikit_learns_checks(estimator, check):
    check(estimator)


@pytest.mark.filterwarnings('ignore:.*"NA" in column')
@pytest.mark.parametrize(
    "names",
    [["Lyon, France", "Paris, France", "Paris, Texas"], [" a", "[b]", "c|d"], ["1.0", "2.0", "NA"]],
)
def test_the_classes_are_the_values_of_y(points, names):
    rows, y = points[["a", "b"]].to_numpy(), np.array(names)[points["k"]]
    tagger = latens.Tagger(method="ridge").fit(rows, y)
    assert list(tagger.classes_) == names
    assert tagger.score(rows, y) > 0.9


def test_strings_with_semicolons_are_lists(points):
    y = np.array(["a;b", "b", "c"])[points["k"]]
    tagger = latens.Tagger(method="ridge").fit(points[["a", "b"]], y)
    assert list(tagger.classes_) == ["a", "b", "c"]
    assert ["a", "b"] in tagger.predict(points)


def test_a_single_column_is_flattened(points):
    for y, classes in [((points[["k"]] == 1).to_numpy(int), [0, 1]), (points[["k"]], [0, 1, 2])]:
        with pytest.warns(DataConversionWarning):
            assert (
                list(latens.Tagger(method="ridge").fit(points[["a", "b"]], y).classes_) == classes
            )


def test_any_frames_columns_are_matched_by_name(points):
    frame = pl.from_pandas(points)
    tagger = latens.Tagger(method="ridge").fit(frame.drop("k"), frame["k"])
    expected = tagger.predict_proba(points).tolist()
    assert list(tagger.feature_names_in_) == ["a", "b"]
    for rows in (swapped := frame.select("b", "a"), swapped.to_arrow()):
        assert tagger.predict_proba(rows).tolist() == expected
