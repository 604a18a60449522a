"""Holds the installed package to the command line's results on the examples."""

import sys
from importlib.metadata import version

import pandas as pd

import latens

results, examples = sys.argv[1:]
cleaning = latens.clean(pd.read_csv(f"{examples}/songs.csv"), quiet=True)
net = latens.network(pd.read_csv(f"{examples}/survey.csv"), exclude="id", quiet=True)
for found, file, column in [
    (cleaning.review, "songs/review.csv", "probability"),
    (net.edges, "survey/edges.csv", "weight"),
]:
    expected = pd.read_csv(f"{results}/{file}", float_precision="round_trip")
    assert list(found[column]) == list(expected[column]), file
assert net.summary["version"] == version("latens")
