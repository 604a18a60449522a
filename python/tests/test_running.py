import subprocess
import sys
import urllib.request

import pytest

import latens
from latens import _java


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"top_labels": -1}, "`top_labels`"),
        ({"no_such": 1}, "`no_such`"),
        ({"tags": [1]}, "`tags`"),
    ],
)
def test_bad_input_names_the_argument(songs, options, message):
    with pytest.raises(latens.InputError, match=message) as caught:
        latens.clean(songs, **options)
    assert "--" not in str(caught.value)


def test_one_message_says_what_to_install(survey, tmp_path, monkeypatch):
    monkeypatch.setenv("JAVA_HOME", str(tmp_path))
    with pytest.raises(RuntimeError, match="needs Java 17"):
        latens.network(survey)
    (old := tmp_path / "bin/java").parent.mkdir()
    old.write_text("#!/bin/sh\necho UnsupportedClassVersionError >&2; exit 1")
    old.chmod(0o755)
    with pytest.raises(RuntimeError, match=r"(?s)needs Java 17.*UnsupportedClassVersionError"):
        latens.network(survey)


class Interrupter:
    """A console at which Ctrl-C is pressed as soon as it shows something."""

    def __init__(self, before=lambda text: None):
        self.before = before

    def write(self, text):
        self.before(text)
        raise KeyboardInterrupt

    def isatty(self):
        return False


@pytest.fixture
def processes(monkeypatch):
    started = []

    def start(*arguments, **options):
        started.append(subprocess.Popen(*arguments, **options))
        return started[-1]

    monkeypatch.setattr(_java, "Popen", start)
    return started


def test_an_interrupt_stops_java(survey, processes, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(sys, "stderr", Interrupter())
        latens.network(survey, resamples=1000)
    assert processes[0].returncode not in (None, 0)


def test_review_serves_until_it_is_interrupted(songs, processes, tmp_path, monkeypatch):
    pages = []
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", Interrupter(lambda url: pages.append(direct.open(url).read())))
        latens.review(songs, out=tmp_path, no_open=True, method="ridge", quiet=True)
    assert b"<html" in pages[0]
    assert processes[0].returncode is not None
    assert (tmp_path / "review.csv").exists()
