import pickle

import pandas as pd
import pytest

import latens

QUICK = {"method": "ridge", "quiet": True}


def verdicts(result):
    marked = result.review.dropna(subset="verdict")
    return {*zip(marked["id"], marked["label"], marked["verdict"], strict=True)}


def test_another_cut_is_what_cleaning_with_it_gives(songs):
    expected = latens.clean(songs, cut=0.9, **QUICK)
    first = latens.clean(songs, **QUICK)
    songs.loc[:, "tags"] = "changed;since"

    again = pickle.loads(pickle.dumps(first)).judge(cut=0.9)

    assert again.summary["tags_dropped"] > first.summary["tags_dropped"]
    for table in ("review", "cleaned", "corrected", "labels"):
        pd.testing.assert_frame_equal(getattr(again, table), getattr(expected, table))
    assert again.summary["notices"] == expected.summary["notices"]
    assert again.judge().summary["cut"] == 0.9


def test_checks_add_up_and_the_later_one_wins_without_training(songs):
    first = latens.clean(songs, **QUICK)
    a, b, c = first.review[["id", "label"]].head(3).itertuples(index=False, name=None)
    sheet = first.review.assign(verdict=["no", "no"] + [None] * (len(first.review) - 2))
    later = pd.DataFrame([(*b, "yes"), (*c, "no")], columns=["id", "label", "verdict"])

    second = first.judge(verified=sheet)
    third = second.judge(verified=later)

    assert verdicts(second) == {(*a, "no"), (*b, "no")}
    assert (
        verdicts(third) == verdicts(third.judge(cut=0.4)) == {(*a, "no"), (*b, "yes"), (*c, "no")}
    )
    assert verdicts(first.judge()) == set()
    assert third.files["model.latens"] == first.files["model.latens"]
    retrained = latens.clean(songs, verified=sheet, **QUICK)
    assert retrained.files["model.latens"] != first.files["model.latens"]
    with pytest.raises(latens.InputError, match="no verdict names"):
        first.judge(verified=later.assign(id=["x", "y"]))


def test_the_folders_sheet_and_gold_rows_count(songs, tmp_path):
    first = latens.clean(songs, out=tmp_path, **QUICK)
    sheet = pd.read_csv(tmp_path / "review.csv", dtype=str)
    sheet.loc[0, "verdict"] = "yes"
    sheet.to_csv(tmp_path / "review.csv", index=False)

    again = first.judge(gold=songs.loc[songs["id"] != sheet["id"][0], ["id", "tags"]].head(20))

    assert (sheet["id"][0], sheet["label"][0], "yes") in verdicts(again)
    assert again.summary["quality"]["checked_rows"] == 20
    assert (tmp_path / "model.latens").read_bytes() == first.files["model.latens"]
    assert verdicts(latens.clean(songs, out=tmp_path, **QUICK)) == verdicts(again)
