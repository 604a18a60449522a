import os
import subprocess
import tempfile
from pathlib import Path

import pandas as pd
import pytest

ROOT = Path(__file__).resolve().parents[2]
os.environ.setdefault("LATENS_JAR", str(ROOT / "cli/target/latens.jar"))
os.environ["LATENS_MODELS"] = str(ROOT / "target/no-models")
# The jobs are too short for the optimising compiler to pay.
os.environ["JAVA_OPTS"] = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"


@pytest.fixture(autouse=True)
def scratch(tmp_path_factory, monkeypatch):
    """The folder for temporary files, which every test must leave empty."""
    folder = tmp_path_factory.mktemp("scratch")
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    yield folder
    assert not [path for path in folder.iterdir() if not path.name.startswith("sklearn")]


@pytest.fixture
def songs():
    return pd.read_csv(ROOT / "examples/songs.csv").head(120)


@pytest.fixture
def survey():
    return pd.read_csv(ROOT / "examples/survey.csv").iloc[:300, 1:7]


@pytest.fixture
def points():
    """Two features and a class k, which is false in a few rows."""
    return pd.read_csv(ROOT / "testing/cases/packages/classes.csv")


@pytest.fixture
def command_line(tmp_path):
    """Runs a command on a frame saved as CSV, and returns a reader of its tables."""

    def run(frame, *arguments):
        frame.to_csv(tmp_path / "data.csv", index=False)
        launcher = ROOT / "cli/src/dist/bin/latens"
        command = [launcher, *arguments, "data.csv", "--out=out", "--quiet"]
        subprocess.run(command, cwd=tmp_path, check=True)
        return lambda name: pd.read_csv(tmp_path / "out" / name, float_precision="round_trip")

    return run
