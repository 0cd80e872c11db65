"""Configures LLVM's lit. `cargo xtask lit` builds the tool and passes the paths."""

# lit defines `config` and `lit_config` before it runs this file.
# ruff: noqa: F821

import os
from pathlib import Path

import lit.formats


def folder(name: str) -> Path:
    """Returns the folder that was passed as --param=NAME=FOLDER."""
    if name not in lit_config.params:
        lit_config.fatal(f"no --param={name}=...; run `cargo xtask lit [TEST...]`")
    return Path(lit_config.params[name])


source = Path(__file__).resolve().parent
build = folder("build")

config.name = "device-post-link"
config.test_format = lit.formats.ShTest(execute_external=False)
config.suffixes = [".ll", ".cpp", ".cu", ".test"]
config.test_source_root = str(source)
config.test_exec_root = str(build / "lit")

# FileCheck, not, split-file, opt, llvm-dis and clang are LLVM 22's.
config.environment["PATH"] = os.pathsep.join(
    [str(folder("llvm22") / "bin"), config.environment["PATH"]]
)

# A name comes before any that is a prefix of it.
for name, path in [
    ("%dpl21", build / "device-post-link-llvm21"),
    ("%dpl22", build / "device-post-link-llvm22"),
    ("%dpl", build / "device-post-link-llvm21"),
    ("%plugin", build / "libdevice_sanitizer_pass.so"),
    ("%llvm19", folder("llvm19") / "lib"),
    ("%llvm21", folder("llvm21") / "bin"),
    ("%inputs", source.parent / "test-inputs"),
    ("%cuda", folder("cuda")),
]:
    config.substitutions.append((name, f'"{path}"'))

# Runs a program on the OpenMP host target.
libraries = folder("llvm22") / "lib"
config.substitutions.append(
    ("%openmp", f'env OMP_TARGET_OFFLOAD=mandatory "LD_LIBRARY_PATH={libraries}"')
)
