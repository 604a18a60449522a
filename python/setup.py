"""Puts the jar into the package: the one that LATENS_JAR names, or else one that Maven builds.

With LATENS_RUNTIME, the folder of a Java runtime, the wheel carries that too and is for this
platform alone.
"""

import os
import shutil
import subprocess
import sysconfig
from pathlib import Path

from setuptools import setup
from setuptools.command.build_py import build_py

ROOT = Path(__file__).resolve().parent.parent
RUNTIME = os.environ.get("LATENS_RUNTIME")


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
        shutil.rmtree(package / "runtime", ignore_errors=True)
        if RUNTIME:
            shutil.copytree(RUNTIME, package / "runtime")


wheel = {"plat_name": sysconfig.get_platform()} if RUNTIME else {}
setup(cmdclass={"build_py": BuildWithJar}, options={"bdist_wheel": wheel})
