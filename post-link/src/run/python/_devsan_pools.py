"""Tells the sanitizer of the blocks that PyTorch's and CuPy's pools hand out."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from importlib.machinery import ModuleSpec
    from typing import Any

HERE = os.path.dirname(os.path.abspath(__file__))


def attempt(name: str, module: Any, hook: Callable[[Any], None]) -> None:
    """Runs a hook, and says what is missed if it does not fit."""
    try:
        hook(module)
    except Exception as error:  # noqa: BLE001
        sys.stderr.write(
            f"DeviceSanitizer: warning: cannot follow the pool of {name} "
            f"{getattr(module, '__version__', '')}: {error}\n"
            "  An access that stays within the pool's memory is missed, "
            "and so is a use after free.\n"
        )


def cuda_headers(torch: Any) -> list[str]:
    """The folders that may hold CUDA's headers, from wheels and from a toolkit."""
    import glob

    packages = glob.escape(os.path.dirname(torch.__path__[0]))
    toolkits = [os.environ.get("CUDA_HOME"), "/usr/local/cuda", sys.prefix]
    return [
        *sorted(glob.glob(f"{packages}/nvidia/*/include")),
        f"{packages}/triton/backends/nvidia/include",
        *(f"{toolkit}/include" for toolkit in toolkits if toolkit),
    ]


def build_torch_hook(torch: Any) -> str:
    """Compiles the hook once for each PyTorch, whose C++ types change with each."""
    import hashlib
    import shlex
    import subprocess

    root = torch.__path__[0]
    version = f"{root} {torch.__version__} {torch.version.git_version}"
    library = f"{HERE}/torch-{hashlib.sha256(version.encode()).hexdigest()[:16]}.so"
    if not os.path.exists(library):
        draft = f"{library}.{os.getpid()}"
        command = [
            *shlex.split(os.environ.get("CXX", "c++")),
            *("-std=c++20", "-O1", "-w", "-shared", "-fPIC", "-o", draft),
            f"-D_GLIBCXX_USE_CXX11_ABI={int(torch.compiled_with_cxx11_abi())}",
            *(f"-I{folder}" for folder in [f"{root}/include", *cuda_headers(torch)]),
            *(f"{HERE}/torch_pool.cpp", f"-L{root}/lib", "-lc10_cuda", "-lc10"),
        ]
        result = subprocess.run(command, capture_output=True, check=False)
        if result.returncode:
            lines = result.stderr.decode(errors="replace").splitlines()
            cause = next((line for line in lines if "error" in line), "")
            raise RuntimeError(f"its hook does not compile: {cause}")
        os.replace(draft, library)
    return library


def attach_to_torch(torch: Any) -> None:
    import ctypes

    backend = torch.cuda.get_allocator_backend()
    # The blocks of that one are the driver's own.
    if backend != "cudaMallocAsync":
        if backend != "native":
            raise RuntimeError(f"its allocator is {backend!r}")
        if ctypes.CDLL(build_torch_hook(torch)).devsan_attach():
            raise RuntimeError("its allocator takes no tracker")


def follow_torch(torch: Any) -> None:
    """The allocator of a device exists only once CUDA has started."""
    if torch.version.cuda:
        torch.cuda._lazy_call(lambda: attempt("PyTorch", torch, attach_to_torch))


def follow_cupy(cupy: Any) -> None:
    import ctypes
    import threading

    process = ctypes.PyDLL(None)
    made, freed = process["__devsan_pool_alloc"], process["__devsan_pool_free"]
    word = ctypes.c_size_t

    class Hook(cupy.cuda.MemoryHook):  # type: ignore[misc]
        name = "DeviceSanitizer"

        def malloc_postprocess(self, size: int, mem_ptr: int, **_: int) -> None:
            made(word(mem_ptr), word(size))

        def free_preprocess(self, mem_ptr: int, **_: int) -> None:
            freed(word(mem_ptr))

    # CuPy keeps its hooks for each thread. One that lacked ours would get blocks
    # that the sanitizer takes for freed.
    def start(thread: Any) -> None:
        run = thread.run

        def run_with_hook() -> None:
            Hook().__enter__()
            run()

        thread.run = run_with_hook
        start_plainly(thread)

    if threading.active_count() > 1:
        sys.stderr.write(
            "DeviceSanitizer: warning: CuPy's pool is not followed in the threads "
            "that already run, so any arrays that they make may get false reports; "
            "import CuPy first\n"
        )
    Hook().__enter__()
    start_plainly = threading.Thread.start
    threading.Thread.start = start  # type: ignore[assignment,method-assign]


HOOKS = {"torch": ("PyTorch", follow_torch), "cupy": ("CuPy", follow_cupy)}


class Finder:
    """Runs a package's hook right after its import."""

    def find_spec(self, name: str, path: Any, target: Any = None) -> ModuleSpec | None:
        if name not in HOOKS:
            return None
        others = (finder for finder in sys.meta_path if finder is not self)
        found = (finder.find_spec(name, path, target) for finder in others)
        spec = next(filter(None, found), None)
        loader: Any = spec and spec.origin and spec.loader
        if loader:
            execute = loader.exec_module

            def execute_and_hook(module: Any) -> None:
                execute(module)
                if module.__name__ == name:
                    attempt(HOOKS[name][0], module, HOOKS[name][1])

            loader.exec_module = execute_and_hook
        return spec


def watch_imports() -> None:
    sys.meta_path.insert(0, Finder())
