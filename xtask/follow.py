"""Follows pages of the manual word for word, each in an empty folder.

A fenced block with `title="NAME"` is saved as that file. In a `console` block, each
line after `$ ` is run by bash, and must print the lines below it, in their order. There,
`...` stands for any text, and numbers that differ between runs are not compared.
A `console gpu` block is run only with --gpu.
"""

import argparse
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

BLOCK = re.compile(r"^```([^\n]*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
VARYING = re.compile(r"(?<===)\d+(?===)|0x[0-9a-f]+|\d+\.\d+ ?[kMGm]?[sB]\b")
# What the pages call the folder that the user works in.
HOME = "/src"


def steps(block: str) -> Iterator[tuple[str, list[str]]]:
    """Each command, and the lines that it is to print."""
    for step in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
        command, *lines = re.split(r"(?<!\\)\n", step)
        yield command, [line for line in lines if line.strip() not in ("", "...")]


def steady(line: str) -> str:
    return " ".join(VARYING.sub("N", line).split())


def first_missing(expected: list[str], output: str) -> str | None:
    printed = map(steady, output.splitlines())
    for line in expected:
        pattern = ".*".join(map(re.escape, steady(line).split("...")))
        if not any(re.fullmatch(pattern, one) for one in printed):
            return line
    return None


def run(command: str, expected: list[str], folder: Path) -> bool:
    ran = subprocess.run(
        ["bash", "-c", command],
        cwd=folder,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        check=False,
    )
    output = ran.stdout.replace(str(folder), HOME)
    print(f"$ {command}\n{output}", end="")
    if missing := first_missing(expected, output):
        print(f"WRONG: it did not print: {missing}")
        return False
    should_fail = any(re.search("ERROR|error:|FAILED", line) for line in expected)
    if should_fail != (ran.returncode != 0):
        print(f"WRONG: its exit status is {ran.returncode}")
        return False
    return True


def follow(page: Path, folder: Path, has_gpu: bool) -> bool:
    results = []
    for info, body in BLOCK.findall(page.read_text()):
        if title := re.search(r'title="(.+)"', info):
            (folder / title[1]).write_text(body)
        elif info == "console" or (has_gpu and info == "console gpu"):
            results += [run(command, lines, folder) for command, lines in steps(body)]
    print(f"{page.name}: {sum(results)} of {len(results)} commands did as it says")
    return bool(results) and all(results)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--gpu", action="store_true", help="there is an NVIDIA GPU")
    parser.add_argument("pages", nargs="+", type=Path)
    options = parser.parse_args()
    results = []
    for page in options.pages:
        with tempfile.TemporaryDirectory() as folder:
            results.append(follow(page, Path(folder).resolve(), options.gpu))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
