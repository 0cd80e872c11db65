"""Packs an installation's folder as a Python wheel: wheel.py FOLDER VERSION OUTPUT_FOLDER.

pip puts the programs in the environment's `bin` and the libraries in its `lib`, which
is the tarball's layout. So the wheel needs no Python code, and a call starts none.
"""

import base64
import hashlib
import platform
import re
import subprocess
import sys
import zipfile
from collections.abc import Iterator
from pathlib import Path

NAME = "device_post_link"
SUMMARY = "Finds memory bugs in GPU kernels, and speeds up SYCL links"


def place_of(path: Path) -> str:
    """Where a file of the folder lies in the wheel's data."""
    if path.parts[0] == "bin":
        return f"scripts/{path.name}"
    if path.parts[0] in ("lib", "include", "share"):
        return f"data/{path}"
    return f"data/share/doc/device-post-link/{path}"


def tag(folder: Path) -> str:
    """Names the newest glibc that any program or library asks for."""
    files = [*folder.glob("bin/*"), *folder.glob("lib/*")]
    needs = subprocess.check_output(["readelf", "--version-info", *files], text=True)
    minor = max(int(minor) for minor in re.findall(r"GLIBC_2\.(\d+)", needs))
    return f"py3-none-manylinux_2_{minor}_{platform.machine()}"


def members(folder: Path, stem: str, version: str) -> Iterator[tuple[str, bytes, int]]:
    """The name, content and mode of each file but the record. A wheel holds no links."""
    for file in sorted(folder.rglob("*")):
        if file.is_file() and not file.is_symlink():
            place = place_of(file.relative_to(folder))
            yield f"{stem}.data/{place}", file.read_bytes(), file.stat().st_mode
    metadata = (
        f"Metadata-Version: 2.1\nName: device-post-link\nVersion: {version}\n"
        f"Summary: {SUMMARY}\nLicense: Apache-2.0 WITH LLVM-exception\n"
        "Description-Content-Type: text/markdown\n\n"
    )
    readme = (folder / "README.md").read_bytes()
    yield f"{stem}.dist-info/METADATA", metadata.encode() + readme, 0o100644
    wheel = (
        "Wheel-Version: 1.0\nGenerator: xtask\n"
        f"Root-Is-Purelib: false\nTag: {tag(folder)}\n"
    )
    yield f"{stem}.dist-info/WHEEL", wheel.encode(), 0o100644


def main(folder: Path, version: str, output: Path) -> None:
    stem = f"{NAME}-{version}"
    path = output / f"{stem}-{tag(folder)}.whl"
    unfinished = path.with_suffix(".part")
    with zipfile.ZipFile(unfinished, "w") as wheel:

        def add(name: str, content: bytes, mode: int) -> None:
            entry = zipfile.ZipInfo(name)
            entry.external_attr = mode << 16
            wheel.writestr(entry, content, zipfile.ZIP_DEFLATED)

        record = ""
        for name, content, mode in members(folder, stem, version):
            add(name, content, mode)
            digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest())
            record += f"{name},sha256={digest.decode().rstrip('=')},{len(content)}\n"
        name = f"{stem}.dist-info/RECORD"
        add(name, f"{record}{name},,\n".encode(), 0o100644)
    unfinished.replace(path)
    print(path)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2], Path(sys.argv[3]))
