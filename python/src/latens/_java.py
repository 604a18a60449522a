"""Runs one command in Java, and relays what it says. cli's Hosted.java has the protocol."""

import json
import os
import shutil
import sys
import warnings
import zlib
from collections.abc import Iterable
from pathlib import Path
from subprocess import DEVNULL, PIPE, STDOUT, Popen

_NEEDS_JAVA = (
    "Latens needs Java 17 or later. Install it (for example Temurin, or conda-forge's openjdk) "
    "and put it on the PATH, or set JAVA_HOME."
)


class InputError(ValueError):
    """The data or an argument cannot be used; the message says which, and why."""


class LatensWarning(UserWarning):
    """The result may be wrong, or something that was given or asked for could not be used."""


def run(scratch: Path, arguments: list[str], quiet: bool) -> str:
    """Returns a command's output. An exception here, such as an interrupt, stops the command."""
    home, heap = os.environ.get("JAVA_HOME"), os.environ.get("LATENS_HEAP")
    program = shutil.which("java", path=os.path.join(home, "bin") if home else None)
    if program is None:
        raise RuntimeError(_NEEDS_JAVA)
    bar = sys.stderr.isatty() or "ipykernel" in sys.modules
    (scratch / "request").write_text(json.dumps({"arguments": arguments, "bar": bar}))
    jar = os.environ.get("LATENS_JAR") or str(Path(__file__).with_name("latens.jar"))
    cache = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    archive = os.path.join(cache, "latens", f"{zlib.crc32(os.fsencode(program + jar))}.jsa")
    command = [program, f"@{Path(__file__).with_name('jvm.options')}"]
    command += [f"-Djava.io.tmpdir={scratch}", f"-Dlatens.archive={archive}"]
    command += [f"-XX:SharedArchiveFile={archive}"] if os.path.isfile(archive) else []
    command += os.environ.get("JAVA_OPTS", "").split() + ([f"-Xmx{heap}"] if heap else [])
    command += ["-jar", jar, "--hosted", str(scratch / "request")]
    with Popen(command, stdin=DEVNULL, stdout=PIPE, stderr=STDOUT) as java:
        try:
            output, failure = _relay(java.stdout or (), quiet, serves=arguments[1] == "review")
            code = java.wait()
        finally:
            java.terminate()
            java.wait()
    if code != 0:
        raise (InputError if code == 2 else RuntimeError)(failure or f"Java ended with {code}")
    return output


def _relay(lines: Iterable[bytes], quiet: bool, serves: bool) -> tuple[str, str]:
    """Shows the events, and returns the last output and what would explain a failure."""
    output = ""
    failure = _NEEDS_JAVA + " The one that was found did not start:\n"
    for line in lines:
        match json.loads(line) if line.startswith(b"{") else None:
            case None:
                failure += line.decode(errors="replace")
            case {"kind": "start" | "error", "text": text}:
                failure = text
            case {"kind": "warning", "text": text}:
                warnings.warn(text, LatensWarning, stacklevel=5)
            case {"kind": "message", "text": text} if not quiet:
                print(text, end="", file=sys.stderr, flush=True)
            case {"kind": "output", "text": text} if serves:
                print(text, flush=True)
            case {"kind": "output", "text": text}:
                output = text
    return output, failure
