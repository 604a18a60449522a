"""The commands, as functions."""

from contextlib import suppress
from os import PathLike
from pathlib import Path
from typing import Any

from latens._request import Request
from latens._results import Cleaning, Differences, Network


def clean(data: Any = None, tags: Any = None, **options: Any) -> Cleaning:
    """Says which tags are false and which are missing, and trains a tagger.

    `data` is a frame, an array or a sparse matrix; with `scores` it may be None. It may also be
    Label Studio's export, as a path or a list of tasks. `tags` names a column of lists, classes or
    strings such as "a;b", or is such a column, or a 0/1 matrix.
    `options` are those of `latens labels clean` in snake case, with frames for files. `out`, which
    is optional, keeps the result's files in a folder and uses the verdicts there.
    """
    with Request(options) as request:
        return Cleaning(request.run("labels", "clean", request.tagged(data, tags)), request.names)


def network(data: Any, **options: Any) -> Network:
    """Learns which columns depend on each other directly, and their overlapping communities.

    `data` is a frame, an array or a sparse matrix; with `samples` it holds correlations. `options`
    are those of `latens network fit` in snake case, with frames or dicts for files. With `time`,
    the result also has the tables `temporal` and `between`.
    """
    with Request(options) as request:
        return Network(request.run("network", "fit", request.variables(data)), request.names)


def differ(data: Any, by: Any, **options: Any) -> Differences:
    """Tests whether the groups in the column `by` differ, as `latens network differ` does."""
    with Request({"by": by, **options}) as request:
        return Differences(request.run("network", "differ", request.variables(data)), request.names)


def review(data: Any = None, tags: Any = None, *, out: str | PathLike[str], **options: Any) -> None:
    """Serves the review app, on the arguments of `clean`, until it is interrupted.

    The verdicts are kept in the folder `out`, where `clean` finds them.
    """
    with Request({"out": Path(out), **options}) as request, suppress(KeyboardInterrupt):
        request.run("labels", "review", request.tagged(data, tags))
