"""Times the installed Python and R packages beside the command, on the examples.

Run it in a built checkout: python3 packages/overhead.py [TURNS]
"""

import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from statistics import median

import pandas as pd

import latens

R_CALL = """
data <- read.csv("{file}"); job <- latens::{job}
cat(system.time(suppressWarnings(job(data, quiet = TRUE)))[["elapsed"]])
"""


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def turn(job: str, command: list[str], file: str) -> tuple[float, float, float]:
    with tempfile.TemporaryDirectory() as out:
        line = ["./latens", *command, file, "--out", out, "--quiet"]
        alone = seconds(partial(subprocess.check_call, line))
    python = seconds(partial(getattr(latens, job), pd.read_csv(file), quiet=True))
    r = subprocess.check_output(["Rscript", "-e", R_CALL.format(file=file, job=job)])
    return alone, python, float(r)


print("| Job | Command, s | Python, s | R, s |\n|---|---|---|---|")
for case in [
    ("clean", ["labels", "clean"], "examples/songs.csv"),
    ("network", ["network", "fit"], "examples/survey.csv"),
]:
    turns = [turn(*case) for _ in range(int(sys.argv[1]) if sys.argv[1:] else 5)]
    print("|", " | ".join([case[0], *(f"{median(s):.2f}" for s in zip(*turns, strict=True))]), "|")
