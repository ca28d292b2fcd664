"""The CPU time of building a commit from nothing. Usage: build_time.py [dependencies | tests] [COMMIT]"""

import resource
import subprocess
import sys
import tempfile
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent


def cpu_seconds(folder: Path, *arguments: str) -> float:
    def so_far() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = so_far()
    command = ["cargo", *arguments, "--locked", "--quiet", "--target-dir", str(folder / "target")]
    subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)
    return so_far() - before


def dependencies(folder: Path) -> None:
    """What an embedder waits for: with the library's source emptied, nothing else is built."""
    (folder / "src/lib.rs").write_text("//! Empty.\n")
    seconds = cpu_seconds(folder, "build", "--release", "--lib", "--no-default-features")
    print(f"the library's dependencies: {seconds:.0f} s")


def tests(folder: Path) -> None:
    building, running = cpu_seconds(folder, "test", "--no-run"), cpu_seconds(folder, "test")
    print(f"a first cargo test: {building + running:.0f} s, of which {building:.0f} s to build")


def main(part: str = "dependencies", commit: str = "HEAD") -> None:
    measure = {"dependencies": dependencies, "tests": tests}[part]
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.run(["git", "archive", commit], cwd=PROJECT, check=True, capture_output=True).stdout
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        subprocess.run(["cargo", "fetch", "--locked", "--quiet"], cwd=folder, check=True)
        measure(Path(folder))


if __name__ == "__main__":
    main(*sys.argv[1:])
