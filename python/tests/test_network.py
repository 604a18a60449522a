import re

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
    np.testing.assert_allclose(net.weights.abs().sum(), net.variables["strength"], rtol=1e-4)
    assert list(net.variables.index) == list(survey.columns)
    graph = net.to_networkx()
    assert list(graph) == list(survey.columns)
    assert graph.edges[strongest["from"], strongest["to"]]["weight"] == strongest["weight"]


def test_contrasts_and_bridges_keep_the_callers_names(survey):
    survey.columns = range(survey.shape[1])

    net = latens.network(survey, groups={0: "x", 1: "x", 2: "y"}, resamples=6, quiet=True)

    pairs = net.contrasts[net.contrasts["measure"] == "closeness"]
    closeness = net.variables["closeness"]
    expected = closeness[pairs["a"]].to_numpy() - closeness[pairs["b"]].to_numpy()
    assert len(pairs) == 15
    np.testing.assert_allclose(pairs["difference"], expected, atol=1e-6)
    bridge = net.variables.loc[0, "group_bridge_influence"]
    assert bridge == pytest.approx(net.weights.loc[0, 2], abs=1e-5)


def test_correlations_keep_any_names(survey):
    survey.columns = [7, "NA", " x", "a,b", "=1", ("p", 1)]
    matrix = survey.corr()

    net = latens.network(matrix.iloc[::-1], samples=300, quiet=True)
    plain = latens.network(matrix.to_numpy(), samples=300, quiet=True)

    assert list(net.weights.columns) == list(net.communities["variable"]) == list(survey.columns)
    assert list(net.to_networkx()) == list(survey.columns)
    np.testing.assert_allclose(net.weights, plain.weights, atol=0.01)
    assert net.weights.to_numpy().any()


def test_the_level_of_a_notice_makes_it_a_warning_or_a_message(survey, capsys):
    survey["visit_date"] = pd.date_range("2020-01-01", periods=300)
    survey["ward"] = pd.Categorical([11, 12, 13] * 100)  # Not on the items' scale.
    survey["age, years"] = np.arange(300) % 41
    survey["`kept` --keep"] = 1.5

    with pytest.warns(latens.LatensWarning, match='isolated.*"`kept` --keep"') as caught:
        net = latens.network(
            survey, covariates=["age, years"], types={survey.columns[0]: "gaussian"}
        )

    assert caught[0].filename == __file__
    assert len(caught) == 1
    assert re.search("(?s)visit_date.*`keep`.*300 observations", capsys.readouterr().err)
    assert list(net.variables["type"].iloc[[0, -2]]) == ["gaussian", "categorical"]


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        (["a*", "b*"], [["a*"], ["b*"]]),
        (["a1", "a2", "a3"], [["a1", "a2", "a3"]]),
        ([["a1", "a2", "a3"], "b*"], [["a1", "a2", "a3"], ["b*"]]),
    ],
)
def test_compositions_are_patterns_or_lists_of_names(given, expected):
    counts = np.random.default_rng(1).poisson(40, (60, 6))
    frame = pd.DataFrame(counts, columns=["a1", "a2", "a3", "b1", "b2", "b3"])

    net = latens.network(frame, composition=given, quiet=True)

    assert net.summary["settings"]["compositions"] == expected


def test_groups_are_compared_as_on_the_command_line(survey, command_line):
    survey["arm"] = ["a b", "c/d"] * 150
    expected = command_line(survey, "network", "differ", "--by=arm")("differences.csv")

    found = latens.differ(survey, by="arm", groups={"naps": "day"}, min_weight=0.1, quiet=True)

    assert re.search('Group "(a b|c/d)": .*`communities`', "\n".join(found.summary["notices"]))
    assert found.differences.to_numpy().tolist() == expected.to_numpy().tolist() != []
    assert list(found.groups) == ["a b", "c/d"]
    assert found.groups["c/d"].variables["predictability"].max() > 0.05
    figure = {"min_weight": 0.1, "groups": [{"variable": "naps", "group": "day"}]}
    assert found.groups["c/d"].summary["figure"] == figure
    assert "Differences" in found._repr_html_()


def test_a_diary_with_timestamps_gives_the_command_lines_lags(command_line):
    rng = np.random.default_rng(1)
    values = rng.normal(size=(600, 3))
    values[1:, 1] += 0.5 * values[:-1, 0]
    hours = 24 * (np.arange(600) % 50 // 5) + 3 * (np.arange(600) % 5)
    start = pd.Timestamp("2024-03-25 09:00", tz="Europe/Berlin")
    diary = pd.DataFrame(values, columns=["a", "b", "c"])
    diary = diary.assign(id=np.arange(600) // 50, sent=start + pd.to_timedelta(hours, "h"))
    expected = command_line(diary, "network", "fit", "--subject=id", "--time=sent")("temporal.csv")

    net = latens.network(diary.sample(frac=1, random_state=1), subject="id", time="sent")

    assert net.temporal[["from", "to"]].to_numpy().tolist() == [["a", "b"]]
    np.testing.assert_allclose(net.temporal["weight"], expected["weight"], atol=0.01)
    assert net.summary["time"]["lag"] == "3 hours"
    assert net.variables["out_strength"].idxmax() == "a"
    assert list(net.between.columns) == list(net.edges.columns)
