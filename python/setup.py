"""Puts the jar into the package: the one that LATENS_JAR names, or else one that Maven builds."""

import os
import shutil
import subprocess
from pathlib import Path

from setuptools import setup
from setuptools.command.build_py import build_py

ROOT = Path(__file__).resolve().parent.parent


def built_jar() -> Path:
    maven = shutil.which("mvn")
    if maven is None or not (ROOT / "pom.xml").exists():
        raise SystemExit(
            "Building latens needs its whole repository, a JDK (17 or later) and Maven's mvn on "
            "the PATH. A released wheel needs none of them."
        )
    goal = ["-B", "-q", "-pl", "cli", "-am", "-Dmaven.test.skip", "package"]
    subprocess.run([maven, *goal], cwd=ROOT, check=True)
    return ROOT / "cli" / "target" / "latens.jar"


class BuildWithJar(build_py):
    def run(self) -> None:
        super().run()
        package = Path("src" if self.editable_mode else self.build_lib, "latens")
        shutil.copyfile(os.environ.get("LATENS_JAR") or built_jar(), package / "latens.jar")
        for name in ("LICENSE", "NOTICE"):
            shutil.copyfile(ROOT / name, package / name)


setup(cmdclass={"build_py": BuildWithJar})
