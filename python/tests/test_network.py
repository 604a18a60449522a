import numpy as np
import pandas as pd
import pytest

import latens

WORDS = ["zero", "b;c", "NA", "10", "2", "a\\", "high"]


def test_the_numbers_are_the_command_lines_with_ordered_levels(survey, command_line):
    edges = command_line(survey, "network", "fit")("edges.csv")
    first = survey.columns[0]
    survey[first] = pd.Categorical.from_codes(survey[first].fillna(0).astype(int) - 1, WORDS, True)

    net = latens.network(survey.assign(spare=survey[first]), exclude="spa*", quiet=True)

    assert net.edges.to_numpy().tolist() == edges.to_numpy().tolist() != []
    strongest = net.edges.iloc[0]
    assert net.weights.loc[strongest["to"], strongest["from"]] == strongest["weight"]
    assert list(net.variables.index) == list(survey.columns)
    graph = net.to_networkx()
    assert list(graph) == list(survey.columns)
    assert graph.edges[strongest["from"], strongest["to"]]["weight"] == strongest["weight"]


def test_correlations_keep_any_names(survey):
    survey.columns = [7, "NA", " x", "a,b", "=1", ("p", 1)]
    matrix = survey.corr()

    net = latens.network(matrix.iloc[::-1], samples=300, quiet=True)
    plain = latens.network(matrix.to_numpy(), samples=300, quiet=True)

    assert list(net.weights.columns) == list(net.communities["variable"]) == list(survey.columns)
    assert list(net.to_networkx()) == list(survey.columns)
    np.testing.assert_allclose(net.weights, plain.weights, atol=0.01)
    assert net.weights.to_numpy().any()


def test_notices_are_messages_or_warnings_that_name_arguments(survey, capsys):
    survey["visit_date"] = pd.date_range("2020-01-01", periods=300)
    survey["ward"] = pd.Categorical([1, 2, 3] * 100)
    survey["age, years"] = np.arange(300) % 41

    with pytest.warns(latens.LatensWarning, match="visit_date.*`keep`") as caught:
        net = latens.network(
            survey, covariates=["age, years"], types={survey.columns[0]: "gaussian"}
        )

    assert caught[0].filename == __file__
    assert "300 observations" in capsys.readouterr().err
    assert list(net.variables["type"].iloc[[0, -1]]) == ["gaussian", "categorical"]


def test_groups_are_compared_as_on_the_command_line(survey, command_line):
    survey["arm"] = ["a b", "c/d"] * 150
    expected = command_line(survey, "network", "differ", "--by=arm")("differences.csv")

    with pytest.warns(latens.LatensWarning, match='Group "a b"'):
        found = latens.differ(survey, by="arm", groups={"naps": "day"}, min_weight=0.1, quiet=True)

    assert found.differences.to_numpy().tolist() == expected.to_numpy().tolist() != []
    assert list(found.groups) == ["a b", "c/d"]
    assert found.groups["c/d"].variables["predictability"].max() > 0.05
    figure = {"min_weight": 0.1, "groups": [{"variable": "naps", "group": "day"}]}
    assert found.groups["c/d"].summary["figure"] == figure
    assert "Differences" in found._repr_html_()
