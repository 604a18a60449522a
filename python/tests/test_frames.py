import datasets
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import latens

QUICK = {"method": "ridge", "quiet": True}


@pytest.mark.parametrize("kind", [float, int, bool])
def test_multi_hot_lists_have_numbered_labels_and_come_back(points, kind):
    points["labels"] = [[kind(k == j) for j in range(3)] for k in points.pop("k")]

    result = latens.clean(points, **QUICK)

    assert [repr(label) for label in result.labels["label"]] == ["0", "1", "2"]
    assert list(result.corrected["labels"]) != list(points["labels"])
    for flags in result.corrected["labels"]:
        assert sorted(map(repr, flags)) == [repr(kind(k)) for k in (0, 0, 1)]
    assert result.model.predict(points).shape == (len(points), 3)


@pytest.mark.filterwarnings("ignore:.*did not converge")
def test_arrows_dtypes_durations_and_ordered_booleans_keep_their_meaning(points):
    levels = ["bronze", "silver", "gold"]
    tier = pa.DictionaryArray.from_arrays(pa.array(points["k"], pa.int8()), levels, ordered=True)
    seconds = (points["b"] * points["a"] * 100 + 500).round()
    plain = points[["a", "b"]].assign(tier=points["k"], wait=seconds, high=(points["a"] > 1) * 1)
    typed = plain.assign(
        tier=pd.arrays.ArrowExtensionArray(tier),
        wait=pd.to_timedelta(seconds, unit="s"),
        high=pd.Categorical(points["a"] > 1, ordered=True),
    )

    found, expected = (latens.network(frame, quiet=True) for frame in (typed, plain))

    assert list(found.variables["type"]) == list(expected.variables["type"])
    np.testing.assert_allclose(found.weights, expected.weights, atol=1e-9)
    corrected = latens.clean(typed[["a", "b", "tier"]], tags="tier", **QUICK).corrected
    assert corrected["tier"].dtype == typed["tier"].dtype


@pytest.mark.filterwarnings("ignore:.*taken as missing")
def test_dont_know_at_the_end_of_an_order_is_missing(survey):
    answers = survey.iloc[:, 0].mask(survey.index % 9 == 0)
    levels = ["Refused", *"tuvwxyz", "Don't know"]
    coded = pd.Categorical.from_codes(answers.fillna(8).astype(int), levels, ordered=True)

    found, expected = (
        latens.network(survey.assign(**{answers.name: column}), quiet=True)
        for column in (coded, answers)
    )

    pd.testing.assert_frame_equal(found.edges, expected.edges)


@pytest.mark.parametrize(
    "convert", [pl.from_pandas, pa.Table.from_pandas, datasets.Dataset.from_pandas]
)
def test_another_librarys_table_gives_the_results_of_pandas(points, convert):
    points["respondent_id"] = np.random.default_rng(1).permutation(len(points))
    verdicts = pd.DataFrame({"id": [7], "label": [points["k"][7]], "verdict": ["no"]})
    expected = latens.clean(points, "k", verified=verdicts, **QUICK)
    table = convert(points)

    result = latens.clean(table, "k", verified=convert(verdicts), **QUICK)
    apart = latens.clean(convert(points.drop(columns="k")), table["k"], verified=verdicts, **QUICK)

    pd.testing.assert_frame_equal(result.review, expected.review)
    pd.testing.assert_frame_equal(apart.review, expected.review)
    assert type(result.corrected) is type(result.judge(cut=0.9).cleaned) is type(table)
    assert list(result.corrected.to_pandas()["k"]) == list(expected.corrected["k"])
    assert list(latens.network(table, quiet=True).variables.index) == ["a", "b", "k"]


def test_scores_without_an_index_go_by_position(points):
    points = points.sample(frac=1, random_state=1)
    scores = pd.DataFrame(np.eye(3)[points["k"]] * 0.7 + 0.1, points.index, ["0", "1", "2"])
    found, expected = (
        latens.clean(points, "k", scores=table, **QUICK).review
        for table in (pl.from_pandas(scores), scores)
    )
    pd.testing.assert_frame_equal(found, expected)


def test_a_datasets_class_labels_have_names_and_come_back_as_codes(points):
    names = ["plum, red", "fig", "kiwi"]
    dataset = datasets.Dataset.from_pandas(
        points.assign(k=points["k"].mask(points.index > 139, -1))
    )
    dataset = dataset.cast_column("k", datasets.ClassLabel(names=names)).shuffle(seed=1)
    expected = latens.clean(dataset.to_pandas(), "k", **QUICK)

    result = latens.clean(dataset, "k", **QUICK)

    assert set(result.labels["label"]) == set(names)
    for table in ("cleaned", "corrected"):
        assert getattr(result, table).features == dataset.features
        assert list(getattr(result, table)["k"]) == list(getattr(expected, table)["k"])
    with pytest.raises(latens.InputError, match="train"):
        latens.clean(datasets.DatasetDict(train=dataset), "k")


def test_a_lone_column_of_classes_and_a_column_of_embeddings(points):
    rows = points[["a", "b"]]
    expected = latens.clean(rows, points["k"], **QUICK)
    for column in (points[["k"]], points[["k"]].to_numpy()):
        found = latens.clean(rows, column, **QUICK)
        assert list(found.corrected.iloc[:, 0]) == list(expected.corrected["tags"])

    found, expected = (
        latens.clean(points[["a", "k"]], "k", embeddings=vectors, **QUICK).review
        for vectors in (pl.Series(rows.to_numpy()), rows.to_numpy())
    )
    pd.testing.assert_frame_equal(found, expected)


def test_subjects_that_differ_in_the_last_bits_stay_apart(survey):
    found, expected = (
        latens.network(survey.assign(who=first + survey.index // 10), subject="who", quiet=True)
        for first in (2**60, 100)
    )
    pd.testing.assert_frame_equal(found.edges, expected.edges)
